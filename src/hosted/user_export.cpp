#include "hosted/user_export.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "base/ascii.hpp"
#include "core/user/entries.hpp"
#include "core/user/user_history.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;
using Outcome = std::optional<ImportError>;

constexpr std::string_view kHeaderPrefix = "ninekey user data ";
/// Version 2 allows phrases and shortcuts, and is written only if there is one.
constexpr std::string_view kWordsVersion = "1";
constexpr std::string_view kEntriesVersion = "2";
constexpr std::string_view kTrailer = "end";
constexpr std::string_view kOtherTokenText = "<other>";

struct Label {
    std::string_view name;
    Kind kind;
};
/// kLearn labels the start of the history, whose message has been partly evicted.
constexpr std::array<Label, 6> kLabels = {{{"added", Kind::kAdd},
                                           {"shortcut", Kind::kAddShortcut},
                                           {"known", Kind::kRemember},
                                           {"blocked", Kind::kBlock},
                                           {"typed", Kind::kStart},
                                           {"continued", Kind::kLearn}}};

class Exporter final : public ChangeSink {
public:
    void receive(const Change& change) override {
        if (change.kind != Kind::kLearn || !is_in_history_) {
            text += '\n';
            text += std::find_if(kLabels.begin(), kLabels.end(), [&](const Label& label) {
                        return label.kind == change.kind;
                    })->name;
        }
        is_in_history_ = change.kind == Kind::kLearn || change.kind == Kind::kStart;
        if (change.kind == Kind::kStart) return;
        text += ' ';
        if (change.word.empty()) {
            text += kOtherTokenText;
            return;
        }
        const EntryRecord record(change.word);
        if (!record.shortcut.empty()) (text += record.shortcut) += ' ';
        text += record.text;
        has_entry = has_entry || !is_word(change.word);
    }

    std::string text;
    bool has_entry = false;

private:
    bool is_in_history_ = false;
};

/// `source` is the part of the imported text that `change` comes from.
Outcome apply_change(UserModel model, const Change& change, std::string_view source) {
    if (model.apply(change)) return {};
    return ImportError{"cannot store", source, "the limit of added and blocked words is reached"};
}

ImportError reject_entry(std::string_view text) {
    return {"invalid text", text, "expected one line of at most 220 bytes, with no tabs"};
}

Outcome apply_word(UserModel model, Kind kind, std::string_view word) {
    if (word == kOtherTokenText && kind == Kind::kLearn)
        return apply_change(model, {kind, {}}, word);
    const NormalizedWord normalized(word);
    const std::string_view text = trim(normalized.view());
    if (text.empty()) return {};  // only formatting characters
    if (!is_word(text)) {
        if (kind != Kind::kAdd && kind != Kind::kBlock)
            return ImportError{"invalid word", word,
                               "expected no whitespace, and at most 93 bytes"};
        if (!is_entry_text(text)) return reject_entry(word);
    }
    return apply_change(model, {kind, text}, word);
}

/// `text` is the line after its label.
Outcome apply_shortcut(UserModel model, std::string_view text) {
    const std::string_view shortcut = consume_field(text);
    if (text.empty())
        return ImportError{"incomplete shortcut", shortcut, "expected a text after it"};
    std::string record(trim(NormalizedWord(text).view()));
    if (!is_entry_text(record)) return reject_entry(text);
    (record += kShortcutSeparator) += NormalizedWord(shortcut).view();
    if (!is_shortcut_record(record))
        return ImportError{"invalid shortcut", shortcut,
                           "expected at most 34 bytes, with no space"};
    return apply_change(model, {Kind::kAddShortcut, record}, text);
}

/// Messages are compared by word identity, since a word is shown as it was last typed.
std::string get_message_key(std::string_view words, const UserWords& user_words) {
    std::string key;
    while (!words.empty()) {
        const NormalizedWord word(consume_field(words));
        const UserWordId id = user_words.find(word.view());
        (key += id != kNoUserWord ? user_words.text(id) : word.view()) += ' ';
    }
    return key;
}

struct Message {
    bool has_start;
    std::string_view words;
};

/// Applies a line about a word, or adds a message to `messages`.
Outcome import_line(std::string_view line, UserModel model, std::vector<Message>& messages) {
    const std::string_view name = consume_field(line);
    const auto* label = std::find_if(kLabels.begin(), kLabels.end(), [&](const Label& candidate) {
        return is_equal_ignoring_ascii_case(candidate.name, name);
    });
    if (label == kLabels.end())
        return ImportError{"unknown label", name,
                           "expected added, shortcut, known, blocked, typed or continued"};
    if (label->kind == Kind::kStart || label->kind == Kind::kLearn) {
        messages.push_back({label->kind == Kind::kStart, line});
        return {};
    }
    if (line.empty())
        return ImportError{"incomplete line", name, "expected a word after the label"};
    return label->kind == Kind::kAddShortcut ? apply_shortcut(model, line)
                                             : apply_word(model, label->kind, line);
}

void erase_known_messages(std::vector<Message>& messages, UserModel model) {
    const UserWords& user_words = model.memory().words();
    std::multiset<std::string> existing_keys;
    for_each_line(export_user(model), [&](std::string_view line) {
        const std::string_view name = consume_field(line);
        if (name == "typed" || name == "continued")
            existing_keys.insert(get_message_key(line, user_words));
    });
    std::erase_if(messages, [&](const Message& message) {
        return !existing_keys.extract(get_message_key(message.words, user_words)).empty();
    });
}

/// `kind` is kLearn or kRemember.
Outcome apply_message(UserModel model, Kind kind, std::string_view words) {
    while (!words.empty()) {
        const std::string_view word = consume_field(words);
        if (kind == Kind::kRemember && word == kOtherTokenText) continue;
        if (const Outcome error = apply_word(model, kind, word)) return error;
    }
    return {};
}

/// Appends the latest messages that fit in the history without evicting any. Of the others, only
/// the words are stored.
Outcome import_messages(const std::vector<Message>& messages, UserModel model) {
    const UserWords& user_words = model.memory().words();
    // A message with no start token would join its predecessor, unless the history is empty.
    const bool is_history_empty = model.memory().oldest() == model.memory().now();
    const auto needs_start = [&](std::size_t index) {
        return messages[index].has_start || index != 0 || !is_history_empty;
    };
    std::size_t free_capacity = model.memory().get_free_capacity();
    std::size_t first_kept = messages.size();
    for (; first_kept > 0; --first_kept) {
        const std::string key = get_message_key(messages[first_kept - 1].words, user_words);
        const auto size = static_cast<std::size_t>(std::count(key.begin(), key.end(), ' ') +
                                                   (needs_start(first_kept - 1) ? 1 : 0));
        if (size > free_capacity) break;
        free_capacity -= size;
    }
    for (std::size_t index = 0; index < messages.size(); ++index) {
        if (index >= first_kept && needs_start(index)) model.apply({Kind::kStart, {}});
        const Kind kind = index >= first_kept ? Kind::kLearn : Kind::kRemember;
        if (const Outcome error = apply_message(model, kind, messages[index].words)) return error;
    }
    return {};
}

/// Returns the lines from the header on, trimmed; none if there is no header.
std::vector<std::string_view> split_export(std::string_view text) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    std::vector<std::string_view> lines;
    for_each_line(text, [&](std::string_view line) {
        line = trim(line);
        if (!lines.empty() ||
            is_equal_ignoring_ascii_case(line.substr(0, kHeaderPrefix.size()), kHeaderPrefix))
            lines.push_back(line);
    });
    return lines;
}

}  // namespace

std::string export_user(UserModel model) {
    Exporter exporter;
    model.describe(exporter);
    std::string text(kHeaderPrefix);
    text += exporter.has_entry ? kEntriesVersion : kWordsVersion;
    (text += exporter.text) += '\n';
    (text += kTrailer) += '\n';
    return text;
}

bool has_export_header(std::string_view text) {
    return !split_export(text).empty();
}

Outcome merge_export(std::string_view text, UserModel model) {
    const std::vector<std::string_view> lines = split_export(text);
    if (lines.empty())
        return ImportError{"invalid header", get_first_line(text),
                           "expected `ninekey user data 2`"};
    if (const auto version = trim(lines[0].substr(kHeaderPrefix.size()));
        version != kWordsVersion && version != kEntriesVersion)
        return ImportError{"export version", version,
                           "expected 1 or 2, so it may need a newer Ninekey"};
    if (!is_equal_ignoring_ascii_case(lines.back(), kTrailer))
        // The line is not quoted, since it is usually a typed message.
        return ImportError{"invalid last line", lines.back().substr(0, 0),
                           "expected `end`, so the file may be truncated"};

    std::vector<Message> messages;
    for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
        if (const Outcome error = import_line(lines[index], model, messages)) return error;
    }
    erase_known_messages(messages, model);
    return import_messages(messages, model);
}

}  // namespace ninekey
