// One interface to the words of the pack, of the user, and of the input taken literally. Not
// thread-safe; no call fails.
#pragma once

#include "core/conversion/converter.hpp"
#include "core/conversion/user_index.hpp"

namespace ninekey::conversion {

/// A node of the pack's trie or of the user's.
struct TrieNode {
    std::uint32_t index;
    bool is_user;
    /// Lower bounds on the estimates of its own words and of its descendants', or kUnreachable.
    Cost word_estimate = 0;
    Cost descendant_estimate = 0;
};

inline constexpr TrieNode kPackRoot = {0, false};
inline constexpr TrieNode kUserRoot = {0, true};

/// Keeps references to the model and the index. An estimate is a weighted cost without context.
class Dictionary {
public:
    Dictionary(const ConversionModel& model, const UserIndex& user) : model_(model), user_(user) {}

    [[nodiscard]] const ConversionModel& model() const { return model_; }
    [[nodiscard]] const UserIndex& user() const { return user_; }
    [[nodiscard]] std::u16string_view input() const { return {input_.data(), input_length_}; }

    /// Keeps a copy of at most Converter::kMaxInputLength units.
    void set_input(std::u16string_view input);

    [[nodiscard]] Word get_word(WordHandle handle) const;
    [[nodiscard]] std::u16string_view get_text(WordHandle handle) const {
        return handle.source == WordHandle::kPack ? model_.get_text(model_.entries[handle.index])
                                                  : get_word(handle).text;
    }

    /// Calls `visit(TrieNode)` for each child whose label is in [first_label, end_label).
    template <class Visit>
    void for_each_child(const TrieNode& node, unsigned first_label, unsigned end_label,
                        Visit visit) const {
        if (node.is_user) {
            user_.lexicon().for_each_child(
                node.index, first_label, end_label,
                [&](std::uint32_t child) { visit(get_user_node(child)); });
            return;
        }
        const auto [begin, end] = model_.get_children(node.index);
        const auto is_before = [&](std::uint32_t child) {
            return model_.nodes[child].label < first_label;
        };
        for (std::uint32_t child = partition_point(begin, end, is_before);
             child < end && model_.nodes[child].label < end_label; ++child) {
            visit(TrieNode{child, false, expand_estimate(model_.nodes[child].entry_estimate),
                           expand_estimate(model_.nodes[child].descendant_estimate)});
        }
    }

    /// Calls `visit(WordHandle, Cost estimate)` for the words of a node other than a root. If it
    /// returns false, the words with a greater estimate may be skipped.
    template <class Visit>
    void for_each_word(const TrieNode& node, Visit visit) const {
        if (node.is_user) {
            const UserLexicon& lexicon = user_.lexicon();
            for (std::uint32_t index = lexicon.get_node(node.index).first_entry; index != 0;
                 index = lexicon.get_entry(index).next) {
                if (lexicon.get_entry(index).use_count != 0)
                    visit(make_handle(WordHandle::kUser, index), estimate_user_word(index));
            }
            return;
        }
        const auto [begin, end] = model_.get_entries(node.index);
        for (std::uint32_t index = begin; index < end; ++index) {
            if (!visit(make_handle(WordHandle::kPack, index),
                       model_.entries[index].estimate * ConversionModel::kEstimateStep))
                return;
        }
    }

private:
    static Cost expand_estimate(std::uint8_t estimate) {
        return estimate == ConversionModel::kNoEstimate ? kUnreachable
                                                        : estimate * ConversionModel::kEstimateStep;
    }
    [[nodiscard]] TrieNode get_user_node(std::uint32_t index) const;
    [[nodiscard]] Cost estimate_user_word(std::uint32_t index) const;
    [[nodiscard]] Word get_pack_word(std::uint32_t index) const;

    const ConversionModel& model_;
    const UserIndex& user_;
    std::array<char16_t, Converter::kMaxInputLength> input_{};
    std::array<char16_t, Converter::kMaxInputLength> katakana_{};
    std::size_t input_length_ = 0;
};

[[nodiscard]] constexpr WordHandle make_literal(WordHandle::Source source, std::size_t start,
                                                std::size_t end) {
    return make_handle(source, start << 8 | end);
}

}  // namespace ninekey::conversion
