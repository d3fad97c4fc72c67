#include "storage/change_log.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

#include "base/bytes.hpp"
#include "core/text/word_identity.hpp"
#include "storage/word_index.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

/// Set in the kind's byte if a writer follows the word.
constexpr std::uint8_t kHasWriter = 0x80;
constexpr std::size_t kHeaderSize = 2;
/// A shorter log inserts its words in less time than one pass over the key index takes.
constexpr std::size_t kMinBulkBytes = 1024;

/// Calls `visit(Change)` for each change. Returns false if the log is malformed.
template <class Visit>
bool for_each_change(std::string_view log, Visit visit) {
    while (log.size() >= kHeaderSize) {
        const auto kind_byte = static_cast<std::uint8_t>(log[0]);
        const auto kind = static_cast<Kind>(kind_byte & ~kHasWriter);
        const std::size_t word_size = static_cast<std::uint8_t>(log[1]);
        const std::size_t writer_size = (kind_byte & kHasWriter) != 0 ? sizeof(WriterId) : 0;
        if (kHeaderSize + word_size + writer_size > log.size() || kind > Kind::kAddShortcut)
            return false;
        visit(Change{kind, log.substr(kHeaderSize, word_size),
                     writer_size != 0 ? load<WriterId>(&log[kHeaderSize + word_size]) : kNoWriter});
        log.remove_prefix(kHeaderSize + word_size + writer_size);
    }
    return log.empty();
}

bool contains_kind(std::string_view log, std::initializer_list<Kind> kinds) {
    bool found = false;
    for_each_change(
        log, [&](const Change& change) { found |= std::ranges::contains(kinds, change.kind); });
    return found;
}

}  // namespace

void append_change(std::string& log, const Change& change) {
    const bool has_writer = change.writer != kNoWriter;
    log += static_cast<char>(std::to_underlying(change.kind) | (has_writer ? kHasWriter : 0));
    log += static_cast<char>(change.word.size());
    log += change.word;
    if (has_writer) log.append(reinterpret_cast<const char*>(&change.writer), sizeof change.writer);
}

bool replay_changes(std::string_view log, UserModel model) {
    std::optional<BulkInsertion> bulk_insertion;
    if (log.size() >= kMinBulkBytes) bulk_insertion.emplace(model);
    return for_each_change(log, [&](const Change& change) { model.apply(change); });
}

bool has_removal(std::string_view log) {
    return contains_kind(
        log, {Kind::kUnlearn, Kind::kRetract, Kind::kForget, Kind::kUnblock, Kind::kClear});
}

bool has_entry(std::string_view log) {
    bool found = false;
    for_each_change(log, [&](const Change& change) {
        const bool is_stored = change.kind == Kind::kAdd || change.kind == Kind::kAddShortcut ||
                               change.kind == Kind::kBlock;
        found |= is_stored && !is_word(change.word);
    });
    return found;
}

bool has_command(std::string_view log) {
    return contains_kind(log, {Kind::kAdd, Kind::kAddShortcut, Kind::kForget, Kind::kBlock,
                               Kind::kUnblock, Kind::kClear});
}

}  // namespace ninekey
