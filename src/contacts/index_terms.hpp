// The terms by which the indexes select candidates. A contact that matches a query has a term of
// that kind of match whose n-gram starts with the query's, and whose tag includes the query's.
// For kTypo, that holds for one of the query's edits. Thread-safe.
#pragma once

#include <string>

#include "contacts/matching.hpp"
#include "contacts/ngram_index.hpp"

namespace ninekey {

/// Changes with the keystroke encoding, the weights, the terms, or the layout of an index.
inline constexpr std::uint32_t kIndexFormatVersion = 5;
/// The exact kinds, which are all but kTypo.
inline constexpr std::size_t kMatchKindCount = 5;

struct IndexTerm {
    static constexpr unsigned kTagBits = 8;

    KeyNgram ngram;
    unsigned tag;  ///< one bit for each key that can follow the n-gram, modulo kTagBits
};

[[nodiscard]] constexpr unsigned get_tag_bit(char key) {
    return 1U << (key & keystroke::kKeyMask) % IndexTerm::kTagBits;
}

[[nodiscard]] constexpr IndexTerm make_prefix_term(std::string_view keystrokes) {
    return {encode_ngram(keystrokes),
            keystrokes.size() > kNgramLength ? get_tag_bit(keystrokes[kNgramLength]) : 0};
}

/// For kWhole, the n-gram and the tag are parts of a hash of all keys. Keys 0 and 1 hash equally,
/// because both match punctuation.
[[nodiscard]] constexpr IndexTerm make_hash_term(std::string_view keystrokes,
                                                 bool includes_separators) {
    std::uint32_t hash = 0;
    for (const char stroke : keystrokes) {
        const auto key = static_cast<unsigned>(std::max(stroke & keystroke::kKeyMask, 1));
        if (includes_separators || (stroke & keystroke::kSeparator) == 0)
            hash = (hash + key) * 0x9E3779B1U;
    }
    return {static_cast<KeyNgram>((hash >> 8) % kNgramSpans[0]), 1U << (hash >> 29)};
}

[[nodiscard]] constexpr IndexTerm make_query_term(std::string_view keys, MatchKind kind) {
    return kind == MatchKind::kWhole ? make_hash_term(keys, true) : make_prefix_term(keys);
}

/// The kTypo terms of each query that is at most one edit from `keys`. They may repeat. Requires
/// `allows_typo`.
[[nodiscard]] std::vector<IndexTerm> list_typo_query_terms(std::string_view keys);

/// Replaces `terms` with those of one contact for one kind of match. They may repeat.
void extract_terms(std::string_view encoded_contact, MatchKind kind, std::vector<IndexTerm>& terms);

}  // namespace ninekey
