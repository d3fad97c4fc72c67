// Records each failure of the C interface for the calling thread. Thread-safe; nothing allocates.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <type_traits>

#include "base/bytes.hpp"
#include "ninekey/ninekey.h"

namespace ninekey {

/// An argument or a limit, for an error message.
struct NamedValue {
    enum class Type : std::uint8_t { kUnsigned, kSigned, kString };

    /// `value` may be null. It is quoted, escaped and truncated.
    NamedValue(const char* value_name, const char* value)
        : name(value_name), type(Type::kString), string(value) {}

    template <class Integer>
        requires std::is_integral_v<Integer>
    NamedValue(const char* value_name, Integer value)
        : name(value_name),
          type(std::is_signed_v<Integer> ? Type::kSigned : Type::kUnsigned),
          integer(static_cast<std::uint64_t>(value)) {}

    const char* name;
    Type type;
    const char* string = nullptr;
    std::uint64_t integer = 0;
};

using NamedValues = std::initializer_list<NamedValue>;

/// Returns `status`. The error message becomes its text, followed by `values`. Keeps errno.
ninekey_status report_failure(ninekey_status status, NamedValues values = {});

/// As `report_failure` of NINEKEY_BAD_ARGUMENT, whose text becomes `constraint`, a string literal.
ninekey_status reject_argument(const char* constraint, NamedValues values = {});

/// Fails if the argument `name` is null, with `null_message`, or if it is not UTF-8. The message
/// has only the invalid byte and its offset, because typed text is private.
ninekey_status check_string(const char* text, const char* name, const char* null_message);

/// Reads an enumeration as an integer, since C may pass a value that it cannot hold in C++. Fails
/// with `constraint` unless that is 0 to `last`.
template <class Enum>
ninekey_status check_enum(const Enum& value, Enum last, const char* name, const char* constraint) {
    if (load<unsigned>(&value) <= static_cast<unsigned>(last)) return NINEKEY_OK;
    return reject_argument(constraint, {{name, load<int>(&value)}});
}

/// The arguments must be validated first, so that an exception can only be an allocation failure.
template <class Function>
ninekey_status translate_exceptions(Function function) noexcept {
    try {
        return function();
    } catch (const std::exception&) {
        return report_failure(NINEKEY_NO_MEMORY);
    }
}

}  // namespace ninekey

/// These return from the calling function if the argument is invalid. They are macros, so that the
/// messages are literals that have the argument's name.
#define NINEKEY_REQUIRE_POINTER(pointer) \
    if ((pointer) == nullptr) return ::ninekey::reject_argument(#pointer " is null")

#define NINEKEY_REQUIRE_STRING(text)                                \
    if (const ninekey_status string_status =                        \
            ::ninekey::check_string(text, #text, #text " is null"); \
        string_status != NINEKEY_OK)                                \
    return string_status

#define NINEKEY_REQUIRE_ENUM(value, type, last)                                    \
    if (const ninekey_status enum_status =                                         \
            ::ninekey::check_enum(value, last, #value, #value " is not a " #type); \
        enum_status != NINEKEY_OK)                                                 \
    return enum_status
