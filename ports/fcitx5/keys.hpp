#pragma once

#include <fcitx-utils/key.h>

#include <optional>
#include <string>

#include "settings.hpp"

namespace ninekey::fcitx5 {

/// Whether a modifier other than Shift, such as Ctrl or Alt, is pressed.
[[nodiscard]] bool is_shortcut(const fcitx::Key& key);

/// Whether `key` is a modifier or lock key, such as Shift or Num Lock.
[[nodiscard]] bool is_modifier(const fcitx::Key& key);

/// The label of the number pad's period, which makes the digit keys arrows while it is pressed.
inline constexpr char kArrowModifier = '.';
/// The label of a key that makes the next key a long press.
inline constexpr char kHoldPrefix = '_';

/// Maps a keyboard or remote control key to an argument of Session::press, to one of the two labels
/// above, or to 0. Backspace, Up and Down map to 0, because they keep their auto-repeat.
[[nodiscard]] char get_keypad_label(const fcitx::Key& key, const Settings& settings);

/// The arrow that is printed on a digit key of the number pad.
[[nodiscard]] std::optional<fcitx::Key> find_printed_arrow(const fcitx::Key& key);

[[nodiscard]] bool is_on_number_pad(const fcitx::Key& key);

/// The printable text that `key` inserts, or an empty string.
[[nodiscard]] std::string get_typed_text(const fcitx::Key& key);

/// The typical effect of a key on a client's text.
enum class KeyEffect {
    kInsert,
    kBackspace,
    kDelete,   ///< Deletes an unknown range, and leaves no selection.
    kReplace,  ///< May change any text.
    kSelectAll,
    kEnter,
    kMove,  ///< Left or Right, which leaves no selection.
    kOther
};

[[nodiscard]] KeyEffect get_key_effect(const fcitx::Key& key);

}  // namespace ninekey::fcitx5
