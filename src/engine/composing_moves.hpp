// The planner's moves in compose mode: readings, and the selection of their candidates.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/heap_buffer.hpp"
#include "core/conversion/converter.hpp"
#include "engine/move.hpp"
#include "engine/trial_session.hpp"

namespace ninekey {

/// Keeps references to the session, the pack's bytes and the history. Not thread-safe.
class ComposingMoveGenerator {
public:
    /// `pack` is the one whose input method the session uses.
    ComposingMoveGenerator(TrialSession& trial, const Pack& pack, const UserHistory& user);
    ComposingMoveGenerator(const ComposingMoveGenerator&) = delete;
    ComposingMoveGenerator& operator=(const ComposingMoveGenerator&) = delete;
    ~ComposingMoveGenerator() = default;

    /// As MoveGenerator::list_moves. Each move's candidate consumes its whole reading.
    void add_moves(const TrialSession::Snapshot& start, MoveTarget target, Moves& moves);

private:
    struct Word {
        std::size_t size;  ///< of its text
        std::u16string reading;
    };

    [[nodiscard]] std::vector<Word> list_prefix_words(std::string_view text) const;
    [[nodiscard]] std::string get_presses(char16_t unit) const;
    bool add_selections(const std::string& keys, std::size_t unit_count, std::size_t max_count);
    void add_clause(Word word, std::string_view text, std::size_t max_word_count);

    TrialSession& trial_;
    PackView pack_;
    InputMethod method_;
    HeapBuffer memory_;
    Arena arena_;
    Converter converter_;
    // The arguments of the current `add_moves`.
    MoveTarget target_{};
    Moves* moves_ = nullptr;
    /// Of the words that start the text. Typing one reading also covers those that are its
    /// prefixes.
    std::set<std::u16string> untyped_readings_;
};

}  // namespace ninekey
