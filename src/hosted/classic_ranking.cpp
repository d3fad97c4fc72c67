#include "hosted/classic_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

/// The corpus size that is assumed for a pack without counts: small enough that a few uses of a
/// word change its rank.
constexpr double kAssumedCorpusSize = 10'000;

std::uint64_t get_pack_count(const Vocabulary& vocabulary, const Word& word) {
    std::uint64_t count = 0;
    vocabulary.for_each_language([&](Language language) {
        const PackView& pack = vocabulary.pack(language);
        const Token token = word.entries[language].token;
        if (token >= pack.words.size()) return;
        const double estimate =
            std::ceil(kAssumedCorpusSize * std::exp2(-pack.words.cost(token) / double{kBit}));
        count = std::max(count, pack.counts.size() != 0 ? std::uint64_t{pack.counts[token]}
                                                        : static_cast<std::uint64_t>(estimate));
    });
    return count;
}

}  // namespace

std::size_t ClassicRanking::rank(const Vocabulary& vocabulary, const Keys& keys) {
    count_history(vocabulary.user());
    words_.clear();
    if (keys[0] != kPunctuationKey) {
        rank_words(vocabulary, keys);
        return words_.size();
    }
    for (const char* punctuation : {".", ",", "?"}) {
        if (const auto word = vocabulary.alphabets().spell(punctuation)) words_.push_back(*word);
    }
    // A layout that lacks any of them has its script's equivalents first.
    if (words_.size() < 3) {
        words_.clear();
        const auto& first = vocabulary.layout().first;
        for (Letter letter = vocabulary.layout().get_first_punctuation();
             letter < first[kPunctuationKey + 1] && words_.size() < 3; ++letter)
            words_.push_back({{letter}, 1});
    }
    return words_.size();
}

void ClassicRanking::rank_words(const Vocabulary& vocabulary, const Keys& keys) {
    struct Match {
        Usage usage;
        std::string text;
        Spelling spelling;
    };
    std::vector<Match> matches;
    vocabulary.for_each_match(keys, {}, SIZE_MAX, [&](const Word& word) {
        // This ranking holds only spellings, and an entry's spelling is not its text.
        if (word.is_blocked || !vocabulary.get_entry_text(word).empty()) return;
        std::string text(vocabulary.write(word.spelling).view());
        Usage usage = find_usage(vocabulary.user(), text);
        usage.count += get_pack_count(vocabulary, word);
        matches.push_back({usage, std::move(text), word.spelling});
    });
    std::sort(matches.begin(), matches.end(), [](const Match& left, const Match& right) {
        return left.usage != right.usage ? left.usage > right.usage
                                         : alphabetical(left.text, right.text);
    });
    for (const Match& match : matches) {
        if (words_.empty() || words_.back() != match.spelling) words_.push_back(match.spelling);
    }
}

void ClassicRanking::count_use(const Vocabulary& vocabulary, const Spelling& word) {
    count_history(vocabulary.user());
    Usage& usage = find_usage(vocabulary.user(), std::string(vocabulary.write(word).view()));
    usage = {usage.count + 1, ++use_count_};
}

ClassicRanking::Usage& ClassicRanking::find_usage(const UserHistory& history,
                                                  const std::string& word) {
    const auto [entry, is_new] = usages_.try_emplace(word);
    if (!is_new || !history_usages_) return entry->second;
    const UserWordId id = history.words().find(word);
    const HistoryUsage usage = (*history_usages_)[id];
    if (usage.count != 0 && history.words().text(id) == word)
        entry->second = {usage.count, usage.last_use};
    return entry->second;
}

/// Replaces the counts with those of the history, if that has a new generation.
void ClassicRanking::count_history(const UserHistory& history) {
    if (std::exchange(generation_, history.get_generation()) == history.get_generation()) return;
    usages_.clear();
    const bool is_empty = history.oldest() == history.now();
    history_usages_ = is_empty ? nullptr : std::make_unique<HistoryUsages>();
    use_count_ = 0;
    for (auto position = history.oldest(); position != history.now(); ++position) {
        HistoryUsage& usage = (*history_usages_)[history.at(position)];
        ++usage.count;
        usage.last_use = static_cast<std::uint16_t>(++use_count_);
    }
}

}  // namespace ninekey
