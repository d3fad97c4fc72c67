// The typed events of a Session, and the table that maps a device's keys to them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace ninekey {

/// A key of a pack's layout: 1 has the punctuation, and 2 to 9 the letters. If the pack has a
/// keymap, a letter key's id is its label, as in `KeyId{'q'}`, and 2 to 9 type their digits.
enum class KeyId : std::uint8_t { kNone };

/// Only compose mode has these three, and only for some languages.
inline constexpr KeyId kZeroKey{10};
inline constexpr KeyId kStarKey{11};
inline constexpr KeyId kHashKey{12};

/// docs/typing.md specifies each action.
enum class Action : std::uint8_t {
    kNone,
    kSpace,
    kNextCandidate,
    kNextMode,
    kBackspace,
    kLockLetter,  ///< With no pending word, acts as kSymbols.
    kPreviousCandidate,
    kAccept,
    kLeft,   ///< Commits a side candidate. If there is none, the application moves the cursor.
    kRight,  ///< Likewise.
    kSymbols,
    kSpell,
    kForget,
    kEraseWord,
    kNewline,
    kPreviousPage,  ///< Of a conversion's candidates. Otherwise not consumed.
    kNextPage,      ///< Likewise.
};

/// `action` applies if `key` is not consumed. In digits mode, a label that is a digit types itself.
struct KeyBinding {
    char label;
    KeyId key = KeyId::kNone;
    Action action = Action::kNone;
    Action hold_action = Action::kNone;  ///< For a long press. A held digit types the digit.
};

/// A view of bindings that the caller owns.
using Keymap = std::span<const KeyBinding>;

inline constexpr std::array<KeyBinding, 19> kPhoneKeymap = {{
    {'1', KeyId{1}},
    {'2', KeyId{2}},
    {'3', KeyId{3}},
    {'4', KeyId{4}},
    {'5', KeyId{5}},
    {'6', KeyId{6}},
    {'7', KeyId{7}},
    {'8', KeyId{8}},
    {'9', KeyId{9}},
    {'0', kZeroKey, Action::kSpace},
    {' ', KeyId::kNone, Action::kSpace},
    {'*', kStarKey, Action::kNextCandidate, Action::kSymbols},
    {'#', kHashKey, Action::kNextMode, Action::kSpell},
    {'<', KeyId::kNone, Action::kBackspace, Action::kEraseWord},
    {'>', KeyId::kNone, Action::kLockLetter, Action::kForget},
    {'^', KeyId::kNone, Action::kPreviousCandidate},
    {'=', KeyId::kNone, Action::kAccept, Action::kNewline},
    {'[', KeyId::kNone, Action::kLeft, Action::kPreviousPage},
    {']', KeyId::kNone, Action::kRight, Action::kNextPage},
}};

}  // namespace ninekey
