// Builds the reading that is converted, from pinyin keys, kana toggling or Cheonjiin.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/static_vector.hpp"
#include "core/conversion/converter.hpp"
#include "core/text/input_method.hpp"

namespace ninekey {

/// The units that repeated presses of `key`, from 1 to kZeroKey, cycle through. Requires kKana or
/// kHangul.
[[nodiscard]] std::u16string_view get_key_units(InputMethod method, KeyId key);

/// The next of a kana's plain, small and voiced forms; `kana` if it has only one.
[[nodiscard]] char16_t get_next_form(char16_t kana);

/// Holds the units that Converter specifies. A value type; no call fails.
class Composer {
public:
    [[nodiscard]] std::u16string_view units() const { return {units_.begin(), units_.size()}; }
    [[nodiscard]] bool empty() const { return units_.empty(); }
    [[nodiscard]] bool full() const { return units_.full(); }

    /// Appends a unit, or replaces the last one if `is_tapping` and it is on `key`. Returns whether
    /// the same key would replace it. Requires `!full()`. For pinyin, key 1 is the separator.
    bool press_key(InputMethod method, KeyId key, bool is_tapping);

    /// Returns false unless the last unit is a kana that has another form.
    bool cycle_kana_form();

    /// The offset of the first pinyin key that is not part of a fixed syllable, or the size.
    [[nodiscard]] std::size_t find_unfixed_offset() const;

    /// Replaces the keys at that offset, which `letters` must match. Requires `!full()`.
    void fix_syllable(std::string_view letters);

    void remove_prefix(std::size_t count);
    /// Requires `!empty()`.
    void erase_last();

private:
    StaticVector<char16_t, Converter::kMaxInputLength> units_;
};

}  // namespace ninekey
