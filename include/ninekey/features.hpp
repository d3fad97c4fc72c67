// Compile-time switches for the typing core. Define a macro as 0 or 1, with the same value for the
// library and its callers. docs/firmware.md lists what each one saves.
#pragma once

#ifdef NINEKEY_SMALL
#define NINEKEY_FULL_PROFILE 0
#else
#define NINEKEY_FULL_PROFILE 1
#endif

#ifndef NINEKEY_NETWORK
#define NINEKEY_NETWORK NINEKEY_FULL_PROFILE
#endif
#ifndef NINEKEY_CONVERSION
#define NINEKEY_CONVERSION NINEKEY_FULL_PROFILE
#endif
#ifndef NINEKEY_KEYMAPS
#define NINEKEY_KEYMAPS NINEKEY_FULL_PROFILE
#endif
#ifndef NINEKEY_SENTENCE_MODE
#define NINEKEY_SENTENCE_MODE 1
#endif
#ifndef NINEKEY_ELISIONS
#define NINEKEY_ELISIONS 1
#endif
#ifndef NINEKEY_SPACING
#define NINEKEY_SPACING 1
#endif

namespace ninekey {

/// Defining NINEKEY_SMALL, as any value, selects the firmware profile: one language, fewer
/// candidates, no context cache, no Unicode normalization or grapheme clusters, no filter on
/// guesses, no emoji or entries, and one writer at a time. A cursor move starts a new message.
inline constexpr bool kIsSmall = NINEKEY_FULL_PROFILE == 0;

/// If false, a pack's neural network is ignored.
inline constexpr bool kHasNetwork = NINEKEY_NETWORK != 0;
/// If false, a Chinese, Japanese or Korean pack is rejected as Pack::Status::kNewer.
inline constexpr bool kHasConversion = NINEKEY_CONVERSION != 0;
/// If false, a pack from `pack build --keymap` is rejected as Pack::Status::kNewer.
inline constexpr bool kHasKeymaps = NINEKEY_KEYMAPS != 0;
/// If false, `Session::create` rejects `Options::sentence`.
inline constexpr bool kHasSentenceMode = NINEKEY_SENTENCE_MODE != 0;
/// If false, `Session::create` rejects a pack whose layout has elisions, such as French.
inline constexpr bool kHasElisions = NINEKEY_ELISIONS != 0;
/// If false, a layout's rules for spaces around punctuation are ignored.
inline constexpr bool kHasSpacing = NINEKEY_SPACING != 0;

}  // namespace ninekey
