// The candidates of one input: a ranked head, followed by every other word that starts the input.
// Not thread-safe; no call fails.
#pragma once

#include <bitset>

#include "core/conversion/lattice.hpp"

namespace ninekey::conversion {

/// `word`, unless `word_end` is kNoWord, followed by the words of a hypothesis of column `end` that
/// start at or after `word_end`.
struct Path {
    static constexpr std::uint8_t kNoWord = UINT8_MAX;

    static Path from_word(WordHandle word, std::size_t end, Candidate::Kind kind) {
        return {word, static_cast<std::uint8_t>(end), static_cast<std::uint8_t>(end), 0, kind};
    }
    static Path from_hypothesis(std::size_t end, std::size_t hypothesis) {
        return {{},
                kNoWord,
                static_cast<std::uint8_t>(end),
                static_cast<std::uint8_t>(hypothesis),
                Candidate::Kind::kMatch};
    }
    static Path from_prefix_word(const PrefixWords::Item& item) {
        return from_word(item.word, item.end,
                         item.penalty == 0 || item.match == Match::kExact
                             ? Candidate::Kind::kMatch
                             : Candidate::Kind::kCompletion);
    }

    WordHandle word;
    std::uint8_t word_end;
    std::uint8_t end;
    std::uint8_t hypothesis;
    Candidate::Kind kind;
};

struct ScoredPath {
    bool operator<(const ScoredPath& other) const { return cost < other.cost; }

    Cost cost;
    Path path;
};

/// Keeps references to the dictionary, the scorer and the lattice, and is valid until they change.
class CandidateList {
public:
    static constexpr std::size_t kMaxHeadSize = 160;

    static std::size_t memory_needed();
    CandidateList(const Dictionary& dictionary, const Scorer& scorer, const Lattice& lattice,
                  Arena& arena);

    void clear();

    /// Estimates the cost of converting the input from each offset on, without context.
    void estimate_suffixes();
    [[nodiscard]] Cost get_suffix_cost(std::size_t offset) const { return suffix_costs_[offset]; }

    /// Returns what makes the cost of a prefix word comparable with that of a longer one.
    [[nodiscard]] Cost estimate_remainder(const PrefixWords::Item& item) const;

    /// Excludes each inexact prefix word whose text is also that of an exact or a longer one.
    void exclude_inexact_duplicates();
    /// Requires an item of `Lattice::prefix_words()`.
    [[nodiscard]] bool is_excluded(const PrefixWords::Item& item) const {
        return excluded_words_[get_index(item)];
    }

    /// Appends to the head, unless it is full or has the same text. Only exact paths of different
    /// lengths may have the same text. `path` replaces a shorter inexact duplicate.
    void append(Path path);

    /// Ends the head, and counts the prefix words that follow it.
    void append_prefix_words();

    [[nodiscard]] std::size_t size() const { return head_.size() + tail_size_; }

    /// Ranks the tail the first time that `index` is in it.
    [[nodiscard]] Path get_path(std::size_t index);

    /// Visits the words of a path in order, each with the count of units that it replaces.
    void for_each_word(const Path& path, FunctionRef<void(WordHandle, std::size_t)> visit) const;

    /// Returns the items of `prefix_words()` that end at `end` and are candidates for this input.
    [[nodiscard]] std::span<const PrefixWords::Item> get_prefix_words(std::size_t end) const;

private:
    struct HeadItem {
        Path path;
        std::uint32_t text_hash;
    };

    [[nodiscard]] std::size_t get_index(const PrefixWords::Item& item) const {
        return static_cast<std::size_t>(&item - lattice_.prefix_words().data());
    }
    template <class Visit>
    void for_each_prefix_word(Visit visit) const;
    void rank_tail();

    const Dictionary& dictionary_;
    const Scorer& scorer_;
    const Lattice& lattice_;
    StaticVector<HeadItem, kMaxHeadSize> head_;
    std::bitset<PrefixWords::kCapacity> excluded_words_;  // by index in `prefix_words()`
    std::array<Cost, Converter::kMaxInputLength + 1> suffix_costs_{};
    std::span<std::uint64_t> tail_;  // a cost above the index of a prefix word
    std::size_t tail_size_ = 0;
    bool is_tail_ranked_ = false;
};

}  // namespace ninekey::conversion
