// Words that are typed but not committed, with the few best hypotheses for them.
#pragma once

#include <span>

#include "core/decoder/word_decoder.hpp"

namespace ninekey {

/// While it is empty, its one hypothesis is the committed text. Its capacity is 0 outside sentence
/// mode. Not thread-safe; no call fails.
class SentenceBeam {
public:
    static constexpr std::size_t kBeamSize = 6;
    static constexpr std::size_t kMaxWordCount = 64;
    static constexpr std::size_t kMaxSpaceCount = 3;

    /// A word as the user entered it.
    struct TypedWord {
        PendingWord pending;
        Casing casing = Casing::kDefault;
        std::uint8_t space_count = 0;  ///< after it
    };

    static std::size_t memory_needed(Packs packs, std::size_t capacity);

    /// Keeps references to the vocabulary and to the context of the committed text.
    SentenceBeam(const Vocabulary& vocabulary, const Context& committed, std::size_t capacity,
                 Arena& arena);

    [[nodiscard]] bool empty() const { return !kHasSentenceMode || size_ == 0; }
    [[nodiscard]] bool full() const { return !kHasSentenceMode || size_ == columns_.size(); }
    [[nodiscard]] TypedWord& back() const { return columns_[size_ - 1].typed; }

    /// Best first.
    [[nodiscard]] std::span<const Hypothesis> hypotheses() const {
        return {hypotheses_.begin(), hypotheses_.size()};
    }

    /// Appends a word, given its candidates. If `typed.pending.forced` is set, it is the only one.
    void push_word(const TypedWord& typed, const WordDecoder& candidates);

    /// Removes the last word, and returns it with its displayed spelling in `pending.forced`.
    TypedWord pop_word();

    /// Decodes all words again, after the model has changed. Overwrites the decoder's candidates.
    void replay_words(WordDecoder& decoder);

    void clear();

    /// Visits the words of one hypothesis in order, each with its displayed spelling.
    using WordVisitor = FunctionRef<void(const Spelling&, const TypedWord&)>;
    void for_each_word(std::size_t hypothesis, WordVisitor visit) const;

private:
    struct Node {
        Spelling spelling;  // as displayed
        Cost cost;
        std::uint8_t parent;
    };
    struct Column {
        TypedWord typed;
        StaticVector<Node, kBeamSize> nodes;
    };

    /// For a node of the last column. Its parent's context is in the other half of `contexts_`.
    [[nodiscard]] Context& get_context(std::size_t node) const {
        return contexts_[size_ % 2 * kBeamSize + node];
    }
    [[nodiscard]] std::size_t get_cache_index(std::size_t node) const {
        return (size_ - 1) * kBeamSize + node;
    }

    const Vocabulary& vocabulary_;
    const Context& committed_;
    std::span<Column> columns_;
    std::size_t size_ = 0;
    std::span<Context> contexts_;
    ContextCache cache_;  // the context after each node
    StaticVector<Hypothesis, kHasSentenceMode ? kBeamSize : 1> hypotheses_;
};

}  // namespace ninekey
