#include "core/conversion/dictionary.hpp"

#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

/// The user's trie stores no estimates, since they change with every token. This is a typical one.
constexpr Cost kUserEstimate = 10 * kBit;

}  // namespace

void Dictionary::set_input(std::u16string_view input) {
    input_length_ = std::min(input.size(), input_.size());
    for (std::size_t offset = 0; offset < input_length_; ++offset) {
        const char16_t unit = input[offset];
        input_[offset] = unit;
        katakana_[offset] =
            is_hiragana(unit) ? static_cast<char16_t>(unit + kKatakanaOffset) : unit;
    }
}

TrieNode Dictionary::get_user_node(std::uint32_t index) const {
    const UserLexicon::Node& node = user_.lexicon().get_node(index);
    return {index, true, node.first_entry != 0 ? kUserEstimate : kUnreachable,
            node.first_child != 0 ? kUserEstimate : kUnreachable};
}

Cost Dictionary::estimate_user_word(std::uint32_t index) const {
    const UserLexicon::Entry& entry = user_.lexicon().get_entry(index);
    const ConversionWeights& weights = model_.parameters.weights;
    const Cost estimate =
        apply_weight(weights.word_weight + weights.character_weight, user_.compute_cost(entry));
    if (entry.is_phrase) return estimate;
    return std::min(estimate,
                    model_.entries[entry.pack_entry].estimate * ConversionModel::kEstimateStep);
}

Word Dictionary::get_pack_word(std::uint32_t index) const {
    const ConversionModel::Entry& entry = model_.entries[index];
    const Token token = entry.token;
    return {.text = model_.get_text(entry),
            .reading = model_.get_reading(entry),
            .token = token < model_.word_ngrams.token_count() ? token : ConversionModel::kUnknown,
            .cost = entry.cost * kCostStep,
            .left_class = entry.left_class,
            .right_class = entry.right_class,
            .is_offensive = (entry.flags & ConversionModel::Entry::kOffensive) != 0,
            .is_dependent = (entry.flags & ConversionModel::Entry::kDependent) != 0};
}

Word Dictionary::get_word(WordHandle handle) const {
    if (handle.source == WordHandle::kPack) return get_pack_word(handle.index);
    Word word;
    word.left_class = word.right_class = model_.parameters.unknown_class;
    if (handle.source != WordHandle::kUser) {
        const std::size_t start = handle.index >> 8;
        const std::size_t length = (handle.index & 0xFFU) - start;
        word.text = {&(handle.source == WordHandle::kLiteral ? input_ : katakana_)[start], length};
        word.reading = {&input_[start], length};
        return word;
    }
    const UserLexicon::Entry& entry = user_.lexicon().get_entry(handle.index);
    if (entry.pack_entry != UserLexicon::kNoPackEntry) word = get_pack_word(entry.pack_entry);
    word.user_cost = user_.compute_cost(entry);
    if (entry.is_phrase) {
        word.text = user_.lexicon().get_text(entry);
        word.reading = user_.lexicon().get_reading(entry);
        word.left_class = entry.left_class;
        word.is_dependent = false;
        word.is_phrase = true;
    }
    return word;
}

}  // namespace ninekey::conversion
