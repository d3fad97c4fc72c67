#include "contacts/index_terms.hpp"

#include "contacts/typos.hpp"

namespace ninekey {
namespace {

/// The interface of NameMatcher, for the text that matches with a typo.
struct ConsecutiveMatcher {
    [[nodiscard]] PositionMask get_successors(PositionMask state) const {
        return skip_separators(name, state << 1);
    }
    [[nodiscard]] PositionMask get_positions(char key) const {
        return name.by_key[static_cast<unsigned char>(key)];
    }

    const NameMasks& name;
};

/// Enumerates the n-grams that a matcher accepts.
template <class Matcher>
class TermEnumerator {
public:
    TermEnumerator(const Matcher& matcher, std::vector<IndexTerm>& terms)
        : matcher_(matcher), terms_(terms) {
        for (std::size_t key = 0; key < positions_.size(); ++key)
            positions_[key] = matcher.get_positions(static_cast<char>(key));
    }

    /// `ngram` has `length` keys, after which the positions of `reachable` can be typed.
    // NOLINTNEXTLINE(misc-no-recursion): the depth is at most kNgramLength.
    void add_terms(PositionMask reachable, KeyNgram ngram, std::size_t length) const {
        unsigned keys = 0;
        for (unsigned key = 0; key < positions_.size(); ++key)
            keys |= ((reachable & positions_[key]) != 0 ? 1U : 0U) << key;
        if (length == kNgramLength || keys == 0) {
            constexpr unsigned kTagMask = (1U << IndexTerm::kTagBits) - 1;
            terms_.push_back({ngram, (keys | keys >> IndexTerm::kTagBits) & kTagMask});
            return;
        }
        for (; keys != 0; keys &= keys - 1) {
            const auto key = static_cast<unsigned>(std::countr_zero(keys));
            add_terms(matcher_.get_successors(reachable & positions_[key]),
                      append_key(ngram, length, static_cast<char>(key)), length + 1);
        }
    }

private:
    const Matcher& matcher_;
    std::vector<IndexTerm>& terms_;
    std::array<PositionMask, 10> positions_;  // of each digit
};

void add_name_terms(std::string_view keystrokes, MatchKind kind, std::vector<IndexTerm>& terms) {
    const NameMasks name(keystrokes);
    if (kind == MatchKind::kWhole) {
        for_each_whole_span(keystrokes, name, [&](std::string_view span, bool includes_separators) {
            terms.push_back(make_hash_term(span, includes_separators));
        });
    } else if (kind == MatchKind::kStart) {
        for_each_set_bit(name.word_starts, [&](unsigned start) {
            const NameMatcher matcher(name, start);
            TermEnumerator<NameMatcher>(matcher, terms)
                .add_terms(matcher.get_successors(1), append_key(0, 0, keystrokes[start]), 1);
        });
    } else if (kind == MatchKind::kTypo) {
        TermEnumerator<ConsecutiveMatcher>({name}, terms).add_terms(name.word_starts, 0, 0);
    } else {
        const PositionMask interior =
            make_low_mask(name.length) & ~name.word_starts & ~name.separators;
        for_each_set_bit(interior, [&](unsigned offset) {
            const auto length = static_cast<std::size_t>(std::countr_one(interior >> offset));
            terms.push_back(make_prefix_term(keystrokes.substr(offset, length)));
        });
    }
}

}  // namespace

std::vector<IndexTerm> list_typo_query_terms(std::string_view keys) {
    static_assert(kMinTypoQueryLength > kNgramLength);
    // A term covers kNgramLength + 1 keys, and a deletion moves one more into it.
    const std::string prefix(keys.substr(0, kNgramLength + 2));
    std::vector<IndexTerm> terms;
    for (std::size_t index = 0; index <= kNgramLength; ++index) {
        const auto add_edit = [&](std::size_t erased_count, std::string_view inserted) {
            terms.push_back(
                make_prefix_term(std::string(prefix).replace(index, erased_count, inserted)));
        };
        add_edit(1, "");
        if (index + 1 < prefix.size()) add_edit(2, std::string{prefix[index + 1], prefix[index]});
        for (char key = 0; key <= 9; ++key) {
            add_edit(0, {&key, 1});
            add_edit(1, {&key, 1});
        }
    }
    return terms;
}

void extract_terms(std::string_view encoded_contact, MatchKind kind,
                   std::vector<IndexTerm>& terms) {
    terms.clear();
    if (kind == MatchKind::kNumberStart) {
        for_each_number_form(encoded_contact,
                             [&](std::string_view prefix, std::string_view suffix) {
                                 std::string keys(prefix.substr(0, kNgramLength + 1));
                                 keys += suffix.substr(0, kNgramLength + 1);
                                 terms.push_back(make_prefix_term(keys));
                             });
        return;
    }
    for_each_run(encoded_contact, [&](RunKind run_kind, std::string_view keystrokes) {
        if ((run_kind == RunKind::kName && kind != MatchKind::kNumberMiddle) ||
            (is_name(run_kind) && kind == MatchKind::kTypo)) {
            add_name_terms(keystrokes, kind, terms);
        } else if (run_kind == RunKind::kGuessedName && kind == MatchKind::kMiddle) {
            add_name_terms(keystrokes, MatchKind::kStart, terms);
            add_name_terms(keystrokes, MatchKind::kMiddle, terms);
        } else if (run_kind == RunKind::kNameHash && kind == MatchKind::kWhole) {
            terms.push_back(make_hash_term(keystrokes, true));
        } else if (run_kind == RunKind::kNumber && kind == MatchKind::kNumberMiddle) {
            for (std::size_t offset = 1; offset < keystrokes.size(); ++offset)
                terms.push_back(make_prefix_term(keystrokes.substr(offset)));
        }
    });
}

}  // namespace ninekey
