#include "engine/json_replies.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/utf8.hpp"
#include "formatting/format_text.hpp"
#include "hosted/word_listing.hpp"
#include "unicode/lines.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxReplyCandidateCount = 10;
/// The number of trailing code points that are not cached, because typing often changes them.
constexpr std::size_t kUncachedLength = 256;
constexpr std::string_view kReplyPrefix = R"({"text": ")";

/// Appends `text`, escaped for a JSON string. The library is slow, so it handles only the bytes
/// that need an escape sequence.
void write_escaped(std::string& output, std::string_view text) {
    const auto is_literal = [](char byte) {
        return static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\';
    };
    for (;;) {
        const auto literal_size =
            static_cast<std::size_t>(std::ranges::find_if_not(text, is_literal) - text.begin());
        output += text.substr(0, literal_size);
        if (literal_size == text.size()) return;
        const std::string quoted = nlohmann::json(text.substr(literal_size, 1)).dump();
        output.append(quoted, 1, quoted.size() - 2);
        text.remove_prefix(literal_size + 1);
    }
}

/// Returns at most `length` code points.
std::string_view get_prefix(std::string_view text, std::size_t length) {
    std::string_view remaining = text;
    for (; length > 0 && !remaining.empty(); --length) utf8::consume(remaining);
    return {text.begin(), remaining.begin()};
}

/// Kana, Hangul and pinyin need no escaping.
void write_reading(std::string& output, const Session::Reading& reading) {
    if (reading.text.empty()) return;
    output += format_text(R"(, "reading": "{}")", reading.text);
    for (std::size_t index = 0; index < reading.syllables.size(); ++index) {
        output += index == 0 ? R"(, "syllables": [")" : R"(", ")";
        output += reading.syllables[index];
    }
    if (!reading.syllables.empty()) output += R"("])";
}

/// Appends `prefix`, and then `text` as a JSON string.
void write_string(std::string& output, std::string_view prefix, std::string_view text) {
    (output += prefix) += '"';
    write_escaped(output, text);
    output += '"';
}

void write_state(std::string& output, const TextBuffer& buffer) {
    constexpr std::array kMethods = {"null", R"("pinyin")", R"("kana")", R"("hangul")"};
    constexpr std::array kChanges = {"null", R"("forgotten")", R"("blocked")", R"("unblocked")"};
    const auto format_index = [](std::optional<std::size_t> index) {
        return index ? std::to_string(*index) : "null";
    };
    const Session& session = buffer.session();
    write_string(output, R"(, "preedit": )", buffer.pending());
    output += format_text(
        R"(, "mode": "{}", "input_method": {}, "candidate_count": {}, "selected": {}, "left": {})"
        R"(, "right": {}, "selected_syllable": {}, "timer_ms": {}, "has_automatic_space": {})"
        R"(, "word_change": {})",
        name_of(session.mode()), kMethods[std::to_underlying(session.input_method())],
        session.candidate_count(), format_index(session.selected()),
        format_index(session.find_side_candidate(Action::kLeft)),
        format_index(session.find_side_candidate(Action::kRight)),
        session.reading().selected_syllable, buffer.timer_ms(), session.has_automatic_space(),
        kChanges[std::to_underlying(session.word_change().kind)]);
    write_string(output, R"(, "changed_word": )", session.word_change().word);
}

void write_candidates(std::string& output, const Session& session, std::size_t first) {
    if (first != 0) output += format_text(R"(, "first": {})", first);
    output += R"(, "candidates": [)";
    const std::size_t end = std::min(session.candidate_count(), first + kMaxReplyCandidateCount);
    for (std::size_t index = first; index < end; ++index) {
        const Candidate candidate = session.candidate(index);
        write_string(output, index == first ? R"({"text": )" : R"(, {"text": )", candidate.text());
        output += R"(, "kind": ")";
        output += name_of(candidate.kind);
        output += R"("})";
    }
    output += ']';
}

}  // namespace

void JsonReplies::start_message(std::string_view text) {
    if (cached_prefix_.empty() || !text.starts_with(cached_prefix_)) {
        cached_prefix_.clear();
        reply_ = kReplyPrefix;
        cached_reply_size_ = reply_.size();
    }
    reply_.resize(cached_reply_size_);
    text.remove_prefix(cached_prefix_.size());
    if (text.size() > 2 * kUncachedLength) {
        const std::string_view stable_text = utf8::drop_last(text, kUncachedLength);
        cached_prefix_ += stable_text;
        write_escaped(reply_, stable_text);
        cached_reply_size_ = reply_.size();
        text.remove_prefix(stable_text.size());
    }
    write_escaped(reply_, text);
}

void JsonReplies::start_object(std::string_view name) {
    cached_prefix_.clear();
    reply_ = format_text(R"({{"{}": )", name);
}

std::string_view JsonReplies::format_message(const TextBuffer& buffer, Detail detail) {
    std::string_view before(buffer.text().data(), buffer.pending().data());
    std::string_view after = buffer.text_after();
    if (surrounding_length_) {
        before.remove_prefix(utf8::drop_last(before, *surrounding_length_).size());
        after = get_prefix(after, *surrounding_length_);
    }
    start_message({before.begin(), after.end()});
    reply_ += '"';
    if (!after.empty()) reply_ += format_text(R"(, "after": {})", count_characters(after));
    const Session& session = buffer.session();
    write_reading(reply_, session.reading());
    if (detail.has_state) write_state(reply_, buffer);
    const std::size_t displayed =
        session.mode() == Session::Mode::kCompose ? session.selected().value_or(0) : 0;
    write_candidates(reply_, session,
                     detail.first_index.value_or(displayed - displayed % kMaxReplyCandidateCount));
    return reply_ += '}';
}

std::string_view JsonReplies::format_member(std::string_view name, std::string_view text) {
    start_object(name);
    write_string(reply_, "", text);
    return reply_ += '}';
}

std::string_view JsonReplies::format_words(std::string_view lines) {
    start_object("words");
    reply_ += '[';
    for_each_line(lines, [&](std::string_view word) {
        write_string(reply_, reply_.ends_with('[') ? "" : ", ", word);
    });
    return reply_ += "]}";
}

std::string_view JsonReplies::format_user_words(UserModel user) {
    constexpr std::array kKinds = {"added", "learned", "blocked"};
    start_object("list");
    reply_ += '[';
    for_each_user_word(user, [&](const ListedWord& word) {
        write_string(reply_, reply_.ends_with('[') ? R"({"text": )" : R"(, {"text": )", word.text);
        write_string(reply_, R"(, "kind": )", kKinds[std::to_underlying(word.kind)]);
        write_string(reply_, R"(, "shortcut": )", word.shortcut);
        reply_ += '}';
    });
    return reply_ += "]}";
}

}  // namespace ninekey
