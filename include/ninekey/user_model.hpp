// One user's learned data: their words, and the history of their latest tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ninekey/pack.hpp"

namespace ninekey {

class UserHistory;

/// Identifies the session that wrote a message, so that concurrent messages stay apart.
using WriterId = std::uint32_t;
/// With kLearn, continues whichever message is last.
inline constexpr WriterId kNoWriter = 0;

/// One update of the model. It names words by text, so it applies to any pack. Letter case, the
/// form of an apostrophe and Unicode normalization do not distinguish words.
struct Change {
    enum class Kind : std::uint8_t {
        kLearn,     ///< Appends to the writer's message. With no word: a token that is not kept.
        kUnlearn,   ///< Removes the word at the writer's latest use of it.
        kStart,     ///< The writer starts a message.
        kAdd,       ///< The word, or any other text, is offered and is never evicted.
        kRemember,  ///< The word is offered until it is evicted.
        /// Removes the word and its apostrophe forms everywhere, and the entries that have it as
        /// their text or shortcut, but keeps a block.
        kForget,
        kBlock,  ///< The word is never offered.
        kUnblock,
        kClear,    ///< Removes everything.
        kRetract,  ///< Removes the last token of the writer's message.
        /// `word` is a text, a tab and a shortcut, whose keys then offer the text.
        kAddShortcut,
    };

    Kind kind;
    std::string_view word;
    WriterId writer = kNoWriter;
};

/// Receives changes. Their text is valid only during the call.
class ChangeSink {
public:
    virtual void receive(const Change& change) = 0;

protected:
    ~ChangeSink() = default;
};

/// A handle to a model in memory that the caller owns; copies refer to the same one. Use a model
/// and its sessions from one thread at a time. Nothing here allocates or throws.
class UserModel {
public:
    struct Limits {
        std::uint16_t words = 60'000;    ///< at least 16
        std::uint16_t history = 32'768;  ///< in tokens; a power of two, at least 16
    };

    [[nodiscard]] static std::size_t memory_needed(Limits limits);

    /// Returns an empty model, or `nullopt` if a pack is invalid, the keymaps differ, the layouts
    /// cannot be merged, a limit is out of range, or `memory` is smaller than `memory_needed`. The
    /// packs' bytes and `memory` must outlive the model.
    [[nodiscard]] static std::optional<UserModel> create(Packs packs, Limits limits,
                                                         std::span<std::byte> memory);

    /// Returns false, and changes nothing, if the word is invalid, or if added and blocked words
    /// already fill seven eighths of the model. A word has at most 93 bytes and no whitespace.
    /// Except in firmware, a text to add, forget, block or unblock may have 220 bytes and inner
    /// spaces, and a shortcut has at most 34 bytes. None may have a control character.
    bool apply(const Change& change);

    /// Sends `sink` each later change, including those of sessions. Null removes the sink.
    void report_to(ChangeSink* sink);

    /// Sends `sink` the changes that would rebuild this model from an empty one: first the words,
    /// and then the history.
    void describe(ChangeSink& sink) const;

    /// Returns the size of the model as bytes, and writes them if they fit in `bytes`.
    [[nodiscard]] std::size_t save(std::span<std::byte> bytes) const;

    /// Replaces the model with one that was saved, with any pack. Returns false, leaving it empty,
    /// if the bytes are malformed or hold more than the limits allow. Sessions stay usable, and
    /// continue their messages if the bytes have them.
    [[nodiscard]] bool load(std::span<const std::byte> bytes);

    /// These two are for the library's own use.
    explicit UserModel(UserHistory* memory) : memory_(memory) {}
    [[nodiscard]] UserHistory& memory() const { return *memory_; }

private:
    UserHistory* memory_;
};

}  // namespace ninekey
