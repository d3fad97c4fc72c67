// Makes native methods of C++ functions, and Java exceptions of their failures. Thread-safe.
#pragma once

#include <exception>

#include "conversions.hpp"
#include "ninekey/ninekey.h"

namespace ninekey::jni {

/// A failure of the C library, which becomes a NinekeyException.
struct Failure {
    ninekey_status status;
};

inline void check_status(ninekey_status status) {
    if (status != NINEKEY_OK) throw Failure{status};
}

inline void raise_ninekey_exception(JNIEnv* env, ninekey_status status) {
    using Exception = Object<"NinekeyException", ninekey_status, const char*>;
    jobject exception =
        Converter<Exception>::to_java(env, Exception(status, ninekey_get_error_message()));
    env->Throw(static_cast<jthrowable>(exception));
}

/// A function that returns a status becomes a void method that throws.
template <class Return>
using MethodReturn = std::conditional_t<std::is_same_v<Return, ninekey_status>, void, Return>;

template <auto kFunction>
struct EntryPoint;

template <class Return, class... Parameters, Return (*kFunction)(Parameters...)>
struct EntryPoint<kFunction> {
    template <class T>
    using Parameter = Converter<std::remove_cvref_t<T>>;
    using JavaReturn = Converter<MethodReturn<Return>>::Type;

    static std::string get_descriptor() {
        return get_method_descriptor<MethodReturn<Return>, std::remove_cvref_t<Parameters>...>();
    }

    static JavaReturn JNICALL call(JNIEnv* env, jclass /*type*/,
                                   Parameter<Parameters>::Type... arguments) noexcept {
        try {
            try {
                return convert_and_call(env, arguments...);
            } catch (const Failure& failure) {
                raise_ninekey_exception(env, failure.status);
            }
        } catch (const PendingException&) {
            // The JVM throws it when this method returns.
        } catch (const std::exception& error) {
            if (jclass type = env->FindClass("java/lang/OutOfMemoryError"))
                env->ThrowNew(type, error.what());
        }
        return JavaReturn();
    }

private:
    static JavaReturn convert_and_call([[maybe_unused]] JNIEnv* env,
                                       Parameter<Parameters>::Type... arguments) {
        const auto invoke = [&] {
            return kFunction(Parameter<Parameters>::from_java(env, arguments)...);
        };
        if constexpr (std::is_same_v<Return, ninekey_status>)
            return check_status(invoke());
        else if constexpr (std::is_void_v<Return>)
            return invoke();
        else
            return Converter<Return>::to_java(env, invoke());
    }
};

/// A Java class with static native methods. Each call throws PendingException if it fails.
class NativeClass {
public:
    NativeClass(JNIEnv* env, const char* name)
        : env_(env), type_(check_exception(env, env->FindClass(name))) {}

    /// Implements the method that has this name and the types of `kFunction`.
    template <auto kFunction>
    void add(std::string name) const {
        std::string descriptor = EntryPoint<kFunction>::get_descriptor();
        const JNINativeMethod method = {name.data(), descriptor.data(),
                                        reinterpret_cast<void*>(&EntryPoint<kFunction>::call)};
        check_exception(env_, env_->RegisterNatives(type_, &method, 1));
    }

private:
    JNIEnv* env_;
    jclass type_;
};

}  // namespace ninekey::jni
