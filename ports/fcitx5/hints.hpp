// The one-line texts that explain the keys in the candidate window. All functions are thread-safe.
#pragma once

#include <string>
#include <string_view>

#include "core/text/input_method.hpp"
#include "core/text/layout.hpp"
#include "ninekey/session.hpp"
#include "settings.hpp"

namespace ninekey::fcitx5 {

/// What the keys are called on the user's device. The views are of string literals.
struct KeyNames {
    std::string_view mode;
    std::string_view soft;
    std::string_view clear;
    std::string_view accept;
    std::string_view hold;  ///< Precedes the name of a key for its long press.
};

[[nodiscard]] KeyNames select_key_names(bool uses_number_pad, const Settings& settings);

/// The status area's label for compose mode.
[[nodiscard]] std::string_view get_method_label(InputMethod method);

/// Names compose mode after `method`, which here and below is that of the session's compose mode.
[[nodiscard]] std::string_view get_mode_name(Session::Mode mode, InputMethod method);

/// The kana, jamo, Indic or Thai letters of each digit key; empty for another script.
[[nodiscard]] std::string format_key_legend(Session::Mode mode, InputMethod method,
                                            const Layout& layout);

/// The most useful keys in the session's state.
[[nodiscard]] std::string format_hint(const Session& session, InputMethod method,
                                      const KeyNames& keys);

/// For the candidates of the word that the cursor has moved to.
[[nodiscard]] std::string format_preview_hint(const KeyNames& keys);

/// For the key that makes the next key a long press.
[[nodiscard]] std::string format_long_press_hint(const KeyNames& keys);

/// For the key that makes the digit keys arrows.
[[nodiscard]] std::string format_arrow_hint();

/// Says what Action::kForget did, and how to undo it. Empty if it changed nothing.
[[nodiscard]] std::string format_forget_notice(Session::WordChange change, Session::Mode mode,
                                               const KeyNames& keys);

}  // namespace ninekey::fcitx5
