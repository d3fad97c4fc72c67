#include "core/conversion/user_index.hpp"

#include "core/conversion/user_readings.hpp"
#include "core/conversion/utf16.hpp"

namespace ninekey::conversion {
namespace {

/// Sixteenths of the lexicon that a rebuild leaves for new words.
constexpr std::size_t kReserveCount = 3;
/// This many tokens can be retracted without a rebuild.
constexpr std::uint32_t kCheckpointCount = 1024;

/// Pseudo-counts in tokens, which keep a short history from dominating the pack.
constexpr std::uint32_t kFrequencyPrior = 200;
constexpr std::uint32_t kRecencyPrior = 50;
constexpr Cost kRecencyCost = 2 * kBit;

/// False for a blocked word, so that it does not lower the cost of its pieces and characters.
bool is_learnable(const UserWords& words, UserWordId id) {
    return id >= kFirstUserWord && (words[id].flags & UserWord::kBlocked) == 0;
}

}  // namespace

std::size_t UserIndex::memory_needed() {
    return UserLexicon::memory_needed() + CharacterCache::memory_needed() +
           Arena::get_size<Checkpoint>(kCheckpointCount);
}

UserIndex::UserIndex(const ConversionModel& model, const UserHistory& history, Arena& arena)
    : model_(model),
      history_(history),
      lexicon_(model, arena),
      cache_(model.parameters.weights, arena),
      blocked_words_(history.words()),
      checkpoints_(arena.allocate<Checkpoint>(kCheckpointCount)) {}

bool UserIndex::synchronize() {
    const std::uint32_t retracted_count = history_.get_revision() - revision_;
    const bool is_valid = is_built_ && generation_ == history_.get_generation();
    if (is_valid && retracted_count == 0 && end_ == history_.now()) return false;
    is_built_ = true;
    generation_ = history_.get_generation();
    revision_ = history_.get_revision();
    token_count_ = history_.now() - history_.oldest();
    if (is_valid && revert_tokens(retracted_count)) {
        add_new_tokens();
        if (!lexicon_.is_full() && !cache_.is_full()) return true;
    }
    // The last tokens are added one by one, so that they have checkpoints.
    end_ = history_.now() - std::min(token_count_, kCheckpointCount);
    checkpoint_count_ = 0;
    blocked_words_.rebuild();
    rebuild_cache();
    rebuild_lexicon();
    add_new_tokens();
    return true;
}

bool UserIndex::revert_tokens(std::uint32_t count) {
    if (count > checkpoint_count_ || end_ - count < history_.oldest()) return false;
    if (count == 0) return true;
    checkpoint_count_ -= count;
    end_ -= count;
    const Checkpoint checkpoint = checkpoints_[end_ % kCheckpointCount];
    cache_.truncate(checkpoint.cache_size);
    return lexicon_.revert(checkpoint.change_count);
}

void UserIndex::add_new_tokens() {
    for (; end_ < history_.now(); ++end_) {
        checkpoints_[end_ % kCheckpointCount] = {lexicon_.get_change_count(), cache_.size()};
        checkpoint_count_ = std::min(checkpoint_count_ + 1, kCheckpointCount);
        insert_word(history_.at(end_), 1, end_);
        cache_token(history_.at(end_));
    }
}

Cost UserIndex::compute_cost(const UserLexicon::Entry& entry) const {
    const Cost frequency_cost =
        compute_log2(token_count_ + kFrequencyPrior) - compute_log2(entry.use_count);
    const Cost recency_cost = compute_log2(end_ - entry.last_use + kRecencyPrior) + kRecencyCost;
    return std::max(log_add(frequency_cost, recency_cost), Cost{0}) +
           entry.reading_cost * kCostStep + model_.parameters.weights.user_word_cost;
}

void UserIndex::insert_word(UserWordId id, unsigned use_count, UserHistory::Position last_use) {
    if (!is_learnable(history_.words(), id)) return;
    insert_user_word(
        model_, history_.words().text(id),
        {.last_use = last_use, .use_count = static_cast<std::uint16_t>(use_count), .id = id},
        lexicon_);
}

/// Inserts the word's uses before `end_`. If there are none, that still reserves its entries.
void UserIndex::insert_earlier_uses(UserWordId id) {
    unsigned use_count = history_.words()[id].use_count;
    UserHistory::Position last_use = 0;
    history_.for_each_use(id, [&](UserHistory::Position position) {
        last_use = position;
        if (position >= end_) --use_count;
        return position >= end_;
    });
    const unsigned flags = history_.words()[id].flags & (UserWord::kAdded | UserWord::kRemembered);
    // The word stays known if its later uses are retracted.
    if (use_count == 0 && flags == UserWord::kRemembered)
        return insert_word(id, 1, history_.oldest());
    insert_word(id, use_count, last_use);
}

/// If not every word fits, added words take precedence, and then the most recent.
void UserIndex::rebuild_lexicon() {
    const UserWords& words = history_.words();
    lexicon_.clear();
    const auto insert_flagged_words = [&](UserWord::Flag flag) {
        for (const UserWords::Entry entry : words.all()) {
            const UserWordId id = UserWords::get_id(entry);
            if ((words[id].flags & flag) == 0 || lexicon_.is_full(kReserveCount)) continue;
            if (flag == UserWord::kAdded || words[id].use_count == 0)
                insert_word(id, 1, history_.oldest());
        }
    };
    insert_flagged_words(UserWord::kAdded);
    for (auto position = history_.now();
         position-- > history_.oldest() && !lexicon_.is_full(kReserveCount);) {
        const UserWordId id = history_.at(position);
        if (words[id].last_use == position) insert_earlier_uses(id);
    }
    insert_flagged_words(UserWord::kRemembered);
}

void UserIndex::cache_token(UserWordId id) {
    std::array<char16_t, kMaxRecordBytes> buffer;
    const std::u16string_view text =
        is_learnable(history_.words(), id) ? to_utf16(history_.words().text(id), buffer) : u" ";
    for (const char16_t unit : text) cache_.add(unit < u'々' ? CharacterCache::kBoundary : unit);
}

/// Advances `end_` if the tokens after it exceed the capacity.
void UserIndex::rebuild_cache() {
    cache_.clear();
    UserHistory::Position position = history_.now();
    for (std::size_t length = 0; position != history_.oldest(); --position) {
        const UserWordId id = history_.at(position - 1);
        length += id < kFirstUserWord ? 1 : (history_.words().text(id).size() + 2) / 3;
        if (length > CharacterCache::kMinCapacity) break;
    }
    end_ = std::max(end_, position);
    for (; position != end_; ++position) cache_token(history_.at(position));
}

}  // namespace ninekey::conversion
