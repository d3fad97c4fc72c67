// Formats the replies of docs/json.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/text_buffer.hpp"

namespace ninekey {

/// Each function returns one line, which is valid until the next call. Not thread-safe. Only
/// allocation can fail.
class JsonReplies {
public:
    struct Detail {
        bool has_state = false;
        /// The first candidate to list. By default, that of the displayed page.
        std::optional<std::size_t> first_index = {};
    };

    /// Limits the text of later messages to `length` code points on each side of the preedit.
    void set_surrounding_length(std::size_t length) { surrounding_length_ = length; }

    std::string_view format_message(const TextBuffer& buffer, Detail detail);

    /// `{"NAME": "TEXT"}`
    std::string_view format_member(std::string_view name, std::string_view text);

    /// `lines` has one word per line.
    std::string_view format_words(std::string_view lines);

    std::string_view format_user_words(UserModel user);

private:
    void start_message(std::string_view text);
    void start_object(std::string_view name);

    std::optional<std::size_t> surrounding_length_;
    std::string reply_;
    /// A prefix of a long message, which stays in `reply_` so that it is escaped only once.
    std::string cached_prefix_;
    std::size_t cached_reply_size_ = 0;
};

}  // namespace ninekey
