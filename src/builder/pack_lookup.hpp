#pragma once

#include <optional>
#include <string_view>

#include "core/pack/pack_view.hpp"

namespace ninekey {

/// Returns the lowest cost of `word` in `pack`, in any letter case, or `nullopt` if it is absent.
[[nodiscard]] inline std::optional<Cost> find_word_cost(const PackView& pack,
                                                        std::string_view word) {
    const std::optional<Spelling> spelling = pack.layout->spell(word);
    std::optional<Cost> cost;
    if (!spelling) return cost;
    pack.words.for_each_match(pack.layout->get_keys(*spelling), [&](const Lexicon::Cursor& entry) {
        if (fold_case(entry.spelling()) == fold_case(*spelling)) cost = pack.words.cost(entry.id());
        return !cost;
    });
    return cost;
}

}  // namespace ninekey
