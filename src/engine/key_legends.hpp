// The texts that a front end prints on keys and candidates. All functions are thread-safe, and only
// allocation can fail.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/text/input_method.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

struct Layout;

/// Gives a leading combining mark a dotted circle as its base, and replaces a lone space or line
/// feed with a symbol.
[[nodiscard]] std::string make_visible(std::string_view text);

struct KeyLegend {
    std::string primary;
    std::string secondary = {};
};

/// The letters of `key`, from 1 to 9, in multi-tap order. The secondary ones are the accented
/// letters that follow ASCII, or the ASCII that follows another script.
[[nodiscard]] KeyLegend format_key_letters(const Layout& layout, std::size_t key);

/// What phones print on a digit key: its first kana, or its jamo without the doubled consonant.
/// Requires kKana or kHangul, and `digit <= 9`.
[[nodiscard]] std::string format_key_units(InputMethod method, std::size_t digit);

}  // namespace ninekey
