#pragma once

#include <utility>

namespace ninekey {

template <class Signature>
class FunctionRef;

/// A non-owning reference to a callable, as C++26's std::function_ref, which the cross compilers
/// lack. The callable must outlive it.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), invoke_([](const void* object, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(object))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const {
        return invoke_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Result (*invoke_)(const void*, Arguments...);
};

}  // namespace ninekey
