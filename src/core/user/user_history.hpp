// The implementation of UserModel: the user's words, and a ring of the last tokens typed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "core/user/user_words.hpp"
#include "ninekey/user_model.hpp"

namespace ninekey {

class ContactNames;

/// Storing the tokens instead of n-gram counts bounds the memory, lets each use decay by
/// its own age, and makes unlearning exact. Each message is contiguous in the ring: when its writer
/// continues it after another writer, it moves to the end. Not thread-safe.
class UserHistory {
public:
    /// Counts tokens from the first, and is not reused when the ring wraps.
    using Position = std::uint32_t;

    static std::size_t memory_needed(UserModel::Limits limits);
    UserHistory(Alphabets alphabets, UserModel::Limits limits, Arena& arena);

    [[nodiscard]] const UserWords& words() const { return words_; }
    /// Only for maintenance of the key index.
    [[nodiscard]] UserWords& get_mutable_words() { return words_; }
    [[nodiscard]] Position oldest() const { return begin_; }
    [[nodiscard]] Position now() const { return end_; }  ///< of the next token
    [[nodiscard]] std::size_t get_free_capacity() const { return ring_.size() - (end_ - begin_); }
    [[nodiscard]] UserWordId at(Position position) const { return slot(position).word; }

    /// Changes whenever ids or candidates that a session holds may have become invalid.
    [[nodiscard]] std::uint32_t get_generation() const { return generation_; }

    /// Grows by one for each token that is retracted or moved, which the generation does not cover.
    /// So the tokens before `now()` minus the growth since then are unchanged.
    [[nodiscard]] std::uint32_t get_revision() const { return revision_; }

    /// Calls `visit(position)` with each use of a word, latest first, while it returns true.
    template <class Visit>
    void for_each_use(UserWordId id, Visit visit) const {
        Position position = words_[id].last_use;
        for (unsigned remaining = words_[id].use_count; remaining > 0 && visit(position);
             --remaining) {
            position -= slot(position).since_last;
        }
    }

    /// A nonzero id that is unlikely to be in use. Processes that extend copies of one history at
    /// the same time must first pass different seeds.
    WriterId allocate_writer();
    void seed_writers(std::uint32_t seed) { writer_seed_ = seed; }

    /// Null if there are none. The caller owns them, and `clear` and `load` keep them.
    [[nodiscard]] const ContactNames* get_contact_names() const { return contact_names_; }
#ifndef NINEKEY_SMALL
    void set_contact_names(const ContactNames* names) {
        if (std::exchange(contact_names_, names) != names) ++generation_;
    }
#endif

    bool apply(const Change& change);
    /// While it is frozen, `apply` discards each change, so that events can be tried out.
    void set_frozen(bool is_frozen) { is_frozen_ = is_frozen; }
    void report_to(ChangeSink* sink) { sink_ = sink; }
    void describe(ChangeSink& sink) const;
    [[nodiscard]] std::size_t save(std::span<std::byte> bytes) const;
    bool load(std::span<const std::byte> bytes);
    /// Unlike Change::Kind::kClear, this is not reported.
    void clear();

    /// As UserWords::transfer_image.
    template <class Stream>
    void transfer_image(Stream& stream) {
        stream.transfer_values(begin_, end_, pinned_count_, pinned_bytes_);
        const std::size_t slot_count = std::min<std::size_t>(end_, ring_.size());
        stream.transfer_prefix(ring_, slot_count);
        stream.transfer_prefix(writers_, slot_count);
        words_.transfer_image(stream);
    }

private:
    struct Use {
        UserWordId word;
        std::uint16_t since_last;  // meaningless for a word's first use in the ring
    };

    UserHistory(Alphabets alphabets, std::size_t word_capacity, std::span<Use> ring,
                std::span<WriterId> writers, Arena& arena)
        : words_(alphabets, word_capacity, arena), ring_(ring), writers_(writers) {}

    [[nodiscard]] Use& slot(Position position) const {
        return ring_[position & (ring_.size() - 1)];
    }
    /// Firmware has one element, the last writer, so it cannot resume an interrupted message.
    [[nodiscard]] WriterId& get_writer(Position position) const {
        return writers_[position & (writers_.size() - 1)];
    }

    // The words: user_history.cpp.
    bool change_word(const Change& change);
    void mark_word(Change::Kind kind, UserWordId id, std::string_view word);
    [[nodiscard]] bool can_pin(std::string_view word) const;
    void set_flags(UserWordId id, unsigned flags);
    void set_blocked(std::string_view word, bool is_blocked);
    void respell(UserWordId id, std::string_view word);
    void forget(std::string_view word);
    void forget_entries(std::string_view text);
    [[nodiscard]] bool is_only_contact_name(std::string_view word) const;
    UserWordId insert(std::string_view text, bool is_added);

    // The ring: user_history_ring.cpp.
    void start_message(WriterId writer);
    bool resume_message(WriterId writer);
    void open_message(WriterId writer);
    void retract(WriterId writer);
    void unlearn(UserWordId id, WriterId writer);
    void erase_occurrences(UserWordId id, Position begin, Position end);
    void erase_token_runs(std::string_view text);
    void push(UserWordId id, WriterId writer);
    void unlink_from(Position position);
    void link_until(Position end);
    void expire_oldest();

    // Saved bytes: user_serialization.cpp.
    [[nodiscard]] bool starts_saved_message(Position position) const {
        return position == begin_ || at(position) == kMessageStart;
    }
    bool load_word(std::span<const std::byte>& bytes, Position history_end);
    void finish_loading();

    UserWords words_;
    std::span<Use> ring_;
    std::span<WriterId> writers_;  // of each token in the ring
    Position begin_ = 0;
    Position end_ = 0;
    std::uint32_t pinned_count_ = 0;
    std::uint32_t pinned_bytes_ = 0;
    std::uint32_t generation_ = 0;
    std::uint32_t writer_seed_ = 0;
    ChangeSink* sink_ = nullptr;
    bool is_frozen_ = false;
#ifdef NINEKEY_SMALL
    static constexpr const ContactNames* contact_names_ = nullptr;
    static constexpr std::uint32_t revision_ = 0;
    void count_revision() {}
#else
    void count_revision() { ++revision_; }
    std::uint32_t revision_ = 0;
    const ContactNames* contact_names_ = nullptr;
#endif
};

}  // namespace ninekey
