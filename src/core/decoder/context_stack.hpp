// The context of a text, with its states after the last few tokens, so that erasing a token pops a
// state instead of running the language model again.
#pragma once

#include "core/decoder/context.hpp"

namespace ninekey {

/// Firmware keeps no states. Not thread-safe; no call fails.
class ContextStack {
public:
    static constexpr std::size_t kNoState = SIZE_MAX;

    static std::size_t memory_needed(Packs packs) {
        return Context::memory_needed(packs) + ContextCache::memory_needed(packs, kCapacity);
    }
    ContextStack(const Vocabulary& vocabulary, Arena& arena)
        : context_(vocabulary, arena), cache_(vocabulary, kCapacity, arena) {}

    [[nodiscard]] Context& get_context() { return context_; }
    [[nodiscard]] const Context& get_context() const { return context_; }

    /// Saves the context as the state of the text that ends at the byte `offset`.
    void push_state(std::size_t offset) {
        if constexpr (kCapacity != 0) {
            if (end_ - begin_ == kCapacity) ++begin_;
            offsets_[end_ % kCapacity] = offset;
            cache_.save(end_++ % kCapacity, context_);
        }
    }

    /// Pops the states that end after `offset`, restores the latest other one, and returns its
    /// offset; or kNoState.
    std::size_t restore_state(std::size_t offset) {
        if constexpr (kCapacity != 0) {
            while (end_ != begin_ && offsets_[(end_ - 1) % kCapacity] > offset) --end_;
            if (end_ == begin_) return kNoState;
            cache_.restore((end_ - 1) % kCapacity, context_);
            return offsets_[(end_ - 1) % kCapacity];
        }
        return kNoState;
    }

    void clear_states() { begin_ = end_ = 0; }

private:
    static constexpr std::size_t kCapacity = kIsSmall ? 0 : 32;

    Context context_;
    ContextCache cache_;
    std::array<std::size_t, kCapacity> offsets_{};
    std::size_t begin_ = 0;  // These count pushes, and index the ring modulo kCapacity.
    std::size_t end_ = 0;
};

}  // namespace ninekey
