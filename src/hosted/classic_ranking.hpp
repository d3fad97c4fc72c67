// The word order of the first T9 phones: by frequency alone, adapting with use.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/decoder/ranking_policy.hpp"

namespace ninekey {

/// Applies the rule of ClassicTyping to a vocabulary. It looks words up as they are typed, so it
/// follows the pack's layout and the user's changes. Use it with one session, from that session's
/// thread. Only allocation can fail.
class ClassicRanking final : public RankingPolicy {
public:
    std::size_t rank(const Vocabulary& vocabulary, const Keys& keys) override;
    [[nodiscard]] Spelling get_word(std::size_t index) const override { return words_[index]; }
    void count_use(const Vocabulary& vocabulary, const Spelling& word) override;

private:
    struct Usage {
        std::uint64_t count = 0;
        std::uint64_t last_use = 0;

        auto operator<=>(const Usage&) const = default;
    };

    /// A word's occurrences in the history, in fewer bytes than Usage.
    struct HistoryUsage {
        std::uint16_t count;
        std::uint16_t last_use;
    };
    /// Indexed by UserWordId, including kNoUserWord.
    using HistoryUsages = std::array<HistoryUsage, UINT16_MAX + 1>;

    Usage& find_usage(const UserHistory& history, const std::string& word);
    void count_history(const UserHistory& history);
    void rank_words(const Vocabulary& vocabulary, const Keys& keys);

    std::unordered_map<std::string, Usage> usages_;  // of the words that have been looked up
    std::unique_ptr<HistoryUsages> history_usages_;  // null if the history was empty
    std::uint64_t use_count_ = 0;
    std::optional<std::uint32_t> generation_;  // of the history, when it was last counted
    std::vector<Spelling> words_;
};

}  // namespace ninekey
