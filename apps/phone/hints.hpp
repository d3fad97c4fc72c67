// The texts that explain the keys of the message screen. All functions are thread-safe, and return
// views of constants.
#pragma once

#include <span>
#include <string_view>

#include "core/text/input_method.hpp"
#include "engine/text_buffer.hpp"

namespace ninekey::phone {

struct KeyHelp {
    std::string_view key;
    std::string_view action;
};

/// The keys that the keypad does not show. `method` is that of the session's compose mode.
[[nodiscard]] std::span<const KeyHelp> get_message_help(const Session& session, InputMethod method);

/// One line of help for the current state.
[[nodiscard]] std::string_view get_message_hint(const TextBuffer& buffer, Session::Field field,
                                                InputMethod method);

}  // namespace ninekey::phone
