// A local copy of a field's text, and its comparison with the client's reports.
#pragma once

#include <fcitx/inputcontext.h>

#include <deque>
#include <string>
#include <string_view>

namespace ninekey::fcitx5 {

/// The text around the cursor. Most clients report only the cursor's paragraph. GtkEntry, and
/// GTK 3 on Wayland, never report a selection.
struct TextSnapshot {
    std::string before;
    std::string selected;
    std::string after;

    bool operator==(const TextSnapshot&) const = default;
    [[nodiscard]] std::string join() const { return before + selected + after; }
    [[nodiscard]] std::size_t get_size() const {
        return before.size() + selected.size() + after.size();
    }
};

/// The client's last report; empty if there is none.
[[nodiscard]] TextSnapshot read_snapshot(const fcitx::InputContext& context);

/// Whitespace and Chinese or Japanese punctuation delimit chunks. Empty if `text` ends in either.
[[nodiscard]] std::string_view get_last_chunk(std::string_view text);

/// The chunks that `old_text` has more often than `new_text`, each followed by a space.
[[nodiscard]] std::string find_removed_chunks(std::string_view old_text, std::string_view new_text);

/// Clients report their text some time after each edit, and keys can arrive in between. This
/// predicts the text, and distinguishes late reports of the addon's edits from other changes.
class TextTracker {
public:
    /// The text once the client has applied all predicted edits.
    [[nodiscard]] const TextSnapshot& get_text() const { return text_; }

    /// The number of predicted edits that the client has not reported.
    [[nodiscard]] std::size_t get_unconfirmed_count() const { return states_.size() - 1; }

    /// Replaces the text and discards the predictions.
    void reset(TextSnapshot text);

    /// Predicts that the selection and `erase_count` characters before it become `inserted`.
    void predict_edit(std::size_t erase_count, std::string_view inserted);

    void predict_empty_text();

    /// Predicts that the cursor moves to a byte offset of the text, which has no selection.
    void predict_move(std::size_t offset);

    /// Whether `report` is a predicted state. If so, the earlier states are discarded.
    bool confirm(const TextSnapshot& report);

private:
    /// The bytes next to the cursor, since a client may report only a window of a long text.
    struct Fingerprint {
        Fingerprint() = default;
        explicit Fingerprint(const TextSnapshot& text);
        bool operator==(const Fingerprint&) const = default;
        /// Whether `report` is this state without the paragraphs before the cursor's.
        [[nodiscard]] bool has_paragraph(const Fingerprint& report) const;

        std::string before;
        std::size_t selected_size{};
        std::string after;
    };

    void push_state();

    TextSnapshot text_;
    std::deque<Fingerprint> states_ = std::deque<Fingerprint>(1);  // from the last confirmed one
};

}  // namespace ninekey::fcitx5
