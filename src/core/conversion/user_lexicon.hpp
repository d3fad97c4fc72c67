// The user's words in a trie of their labels, like that of the pack. It has its own copy of each
// text. Not thread-safe; no call fails.
#pragma once

#include <span>

#include "base/arena.hpp"
#include "core/conversion/word.hpp"
#include "core/user/user_history.hpp"

namespace ninekey::conversion {

/// Index 0 ends a list of nodes or of entries, and is also the root.
class UserLexicon {
public:
    static constexpr std::uint32_t kNoPackEntry = UINT32_MAX;

    struct Entry {
        /// For a phrase: that of the last word in it, or kNoPackEntry.
        std::uint32_t pack_entry = kNoPackEntry;
        UserHistory::Position last_use = 0;
        std::uint16_t use_count = 0;  ///< If it is 0, the entry is not a word of the user.
        UserWordId id = kNoUserWord;  ///< kNoUserWord if it was only typed inside phrases.
        std::uint16_t left_class = 0;
        std::uint8_t reading_cost = 0;  ///< Relative to its best reading, in units of kCostStep.
        bool is_phrase = false;
        // Set by `insert`.
        std::uint16_t next = 0;
        std::uint16_t offset = 0;
        std::uint8_t text_length = 0;
        std::uint8_t reading_length = 0;
    };

    struct Node {
        char16_t label = 0;
        std::uint16_t first_child = 0;
        std::uint16_t next_sibling = 0;
        std::uint16_t first_entry = 0;
    };

    static std::size_t memory_needed();
    /// Keeps a reference to `model`.
    UserLexicon(const ConversionModel& model, Arena& arena);

    void clear();

    /// Adds the uses in `entry` to an equal entry, if there is one. Has no effect if `is_full()`.
    void insert(const Entry& entry, std::u16string_view text, std::u16string_view reading);

    /// Counts the insertions of uses since `clear`.
    [[nodiscard]] std::uint32_t get_change_count() const { return change_count_; }
    /// Reverts the changes after the first `change_count`. Returns false if they are too many.
    bool revert(std::uint32_t change_count);

    /// Whether fewer than `reserve_count` sixteenths of the capacity are free.
    [[nodiscard]] bool is_full(std::size_t reserve_count = 1) const;

    [[nodiscard]] const Node& get_node(std::uint32_t index) const { return nodes_[index]; }
    [[nodiscard]] const Entry& get_entry(std::uint32_t index) const { return entries_[index]; }
    [[nodiscard]] std::u16string_view get_text(const Entry& entry) const;
    [[nodiscard]] std::u16string_view get_reading(const Entry& entry) const;

    /// Returns the index of the entry for the best reading of a word, or 0.
    [[nodiscard]] std::uint32_t find_entry(UserWordId id) const;

    /// Calls `visit(child)` for the children whose label is in [first_label, end_label), in order.
    template <class Visit>
    void for_each_child(std::uint32_t node, unsigned first_label, unsigned end_label,
                        Visit visit) const {
        if (node == 0) {
            for (unsigned label = first_label; label < end_label; ++label) {
                const std::uint16_t child = first_nodes_[label % first_nodes_.size()];
                if (child != 0 && nodes_[child].label == label) visit(child);
            }
            return;
        }
        for (std::uint16_t child = nodes_[node].first_child;
             child != 0 && nodes_[child].label < end_label; child = nodes_[child].next_sibling) {
            if (nodes_[child].label >= first_label) visit(child);
        }
    }

private:
    /// The usage of an entry before a change.
    struct UndoRecord {
        UserHistory::Position last_use;
        std::uint16_t use_count;
        UserWordId id;
        std::uint16_t entry_index;
    };

    std::uint16_t insert_path(std::u16string_view reading);
    std::uint16_t insert_entry(Entry entry, std::u16string_view text, std::u16string_view reading);

    const ConversionModel& model_;
    /// The children of the root, by label. The labels of one input method differ in these bits.
    std::array<std::uint16_t, ConversionModel::kMaxSyllableCount> first_nodes_{};
    std::span<Node> nodes_;
    std::span<Entry> entries_;
    std::span<char16_t> strings_;
    std::span<UndoRecord> undo_log_;  // a ring, indexed by the change count
    std::uint32_t change_count_ = 0;
    std::uint32_t min_change_count_ = 0;  // that can be reverted to
    std::uint16_t node_count_ = 1;
    std::uint16_t entry_count_ = 1;
    std::uint16_t string_size_ = 0;
};

}  // namespace ninekey::conversion
