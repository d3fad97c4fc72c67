#pragma once

#include <string_view>
#include <unordered_map>

#include "core/text/spelling.hpp"

namespace ninekey {

struct SpellingHash {
    std::size_t operator()(const Spelling& spelling) const {
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(spelling.begin()), spelling.size});
    }
};

template <class Value>
using SpellingMap = std::unordered_map<Spelling, Value, SpellingHash>;

}  // namespace ninekey
