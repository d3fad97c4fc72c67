#include "core/user/contact_names.hpp"

#include <algorithm>
#include <cstdint>

#include "core/model/lexicon.hpp"
#include "core/text/spelling.hpp"
#include "core/text/word_identity.hpp"
#include "core/user/entries.hpp"

namespace ninekey {

ContactNames::ContactNames(Alphabets alphabets, std::span<const PackView> packs,
                           std::string_view lines, Arena& arena)
    : words_(alphabets, kCapacity, arena), packs_(packs) {
    while (!lines.empty() && words_.all().size() < kCapacity) {
        const std::size_t size = std::min(lines.find('\n'), lines.size());
        const NormalizedWord name({lines.data(), size});
        lines.remove_prefix(std::min(size + 1, lines.size()));
        const std::uint32_t hash = hash_word(name.view());
        if (!is_word(name.view()) || words_.find(name.view(), hash) != kNoUserWord ||
            !is_entry_text(name.view()))
            continue;
        // The pool has capacity for kCapacity words of any size, so this cannot fail.
        words_[words_.append(name.view(), hash, true)].flags = UserWord::kAdded;
    }
    words_.sort();
}

bool ContactNames::is_listed(std::string_view word) const {
    return std::any_of(packs_.begin(), packs_.end(), [&](const PackView& pack) {
        const Spelling query = fold_case(pack.layout->spell(word).value_or(Spelling()));
        bool is_found = false;
        if (query.empty()) return is_found;
        pack.words.for_each_match(pack.layout->get_keys(query), [&](const Lexicon::Cursor& cursor) {
            is_found = fold_case(cursor.spelling()) == query;
            return !is_found;
        });
        return is_found;
    });
}

bool ContactNames::is_unlisted_name(std::string_view word) const {
    const std::string_view stem(word.data(), std::min(word.rfind('\''), word.size()));
    if (words_.find(word) != kNoUserWord) return !is_listed(word);
    return words_.find(stem) != kNoUserWord && !is_listed(stem) && !is_listed(word);
}

}  // namespace ninekey
