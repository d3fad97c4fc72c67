#include "surrounding_text.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/utf8.hpp"
#include "unicode/strings.hpp"

namespace ninekey::fcitx5 {
namespace {

constexpr std::size_t kMaxStateCount = 64;
constexpr std::size_t kFingerprintBytes = 64;

/// Removes the first `character_count` characters of `text`, and returns them.
std::string extract_prefix(std::string_view& text, std::size_t character_count) {
    const std::string_view original = text;
    // Counts in runs of `character_count` bytes, which the compiler vectorizes.
    while (character_count > 0 && !text.empty()) {
        const std::string_view run = text.substr(0, character_count);
        character_count -= count_characters(run);
        text.remove_prefix(run.size());
    }
    while (!text.empty() && utf8::is_continuation(text.front())) text.remove_prefix(1);
    return std::string(original.substr(0, original.size() - text.size()));
}

/// Chinese and Japanese have no spaces, so a chunk of theirs is a clause.
bool is_delimiter(char32_t character) {
    return std::u32string_view(U" \t\r\n，。、？！：；\u3000").contains(character);
}

template <class Visitor>
void for_each_chunk(std::string_view text, Visitor visit) {
    while (!text.empty()) {
        const std::string_view chunk = text;
        std::size_t size = 0;
        while (!text.empty() && !is_delimiter(utf8::consume(text)))
            size = chunk.size() - text.size();
        if (size != 0) visit(chunk.substr(0, size));
    }
}

}  // namespace

TextSnapshot read_snapshot(const fcitx::InputContext& context) {
    const fcitx::SurroundingText& report = context.surroundingText();
    if (!report.isValid()) return {};
    const std::size_t start = std::min(report.cursor(), report.anchor());
    const std::size_t end = std::max(report.cursor(), report.anchor());
    std::string_view remaining = report.text();
    return {extract_prefix(remaining, start), extract_prefix(remaining, end - start),
            std::string(remaining)};
}

std::string_view get_last_chunk(std::string_view text) {
    std::string_view before = text;
    while (!before.empty() && !is_delimiter(utf8::get_last(before)))
        before = utf8::drop_last(before, 1);
    return text.substr(before.size());
}

std::string find_removed_chunks(std::string_view old_text, std::string_view new_text) {
    std::unordered_map<std::string_view, std::ptrdiff_t> counts;
    for_each_chunk(new_text, [&](std::string_view chunk) { ++counts[chunk]; });
    std::string removed;
    for_each_chunk(old_text, [&](std::string_view chunk) {
        if (--counts[chunk] < 0) removed.append(chunk).push_back(' ');
    });
    return removed;
}

TextTracker::Fingerprint::Fingerprint(const TextSnapshot& text)
    : before(text.before, text.before.size() - std::min(text.before.size(), kFingerprintBytes)),
      selected_size(text.selected.size()),
      after(text.after, 0, kFingerprintBytes) {}

bool TextTracker::Fingerprint::has_paragraph(const Fingerprint& report) const {
    return std::string_view(before).substr(before.rfind('\n') + 1) == report.before &&
           selected_size == report.selected_size && after == report.after;
}

void TextTracker::reset(TextSnapshot text) {
    text_ = std::move(text);
    states_ = {Fingerprint(text_)};
}

void TextTracker::predict_edit(std::size_t erase_count, std::string_view inserted) {
    text_.selected.clear();
    text_.before.resize(utf8::drop_last(text_.before, erase_count).size());
    text_.before += inserted;
    push_state();
}

void TextTracker::predict_empty_text() {
    text_ = {};
    push_state();
}

void TextTracker::predict_move(std::size_t offset) {
    const std::string text = text_.join();
    text_ = {text.substr(0, offset), {}, text.substr(offset)};
    push_state();
}

bool TextTracker::confirm(const TextSnapshot& report) {
    const Fingerprint reported(report);
    const bool had_edits = get_unconfirmed_count() != 0;
    // Clients may skip states, so the latest one is preferred when it equals an earlier one.
    auto state =
        states_.back() == reported ? states_.end() - 1 : std::ranges::find(states_, reported);
    if (state == states_.end()) {
        state = std::find_if(states_.begin() + 1, states_.end(), [&](const Fingerprint& predicted) {
            return predicted.has_paragraph(reported);
        });
    }
    if (state == states_.end()) return false;
    states_.erase(states_.begin(), state);
    // After a line break, the earlier paragraph must not appear as deleted in a later report.
    if (had_edits && get_unconfirmed_count() == 0 && !report.before.contains('\n')) {
        text_.before.erase(0, text_.before.rfind('\n') + 1);
        states_.back() = Fingerprint(text_);
    }
    return true;
}

void TextTracker::push_state() {
    Fingerprint state(text_);
    if (state == states_.back()) return;
    if (states_.size() == kMaxStateCount) states_.pop_front();
    states_.push_back(std::move(state));
}

}  // namespace ninekey::fcitx5
