// Drives a text buffer with one JSON request at a time. docs/json.md specifies the protocol.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/json_replies.hpp"
#include "engine/text_buffer.hpp"

namespace ninekey {

/// The buffer must outlive it. Not thread-safe.
class JsonProtocol {
public:
    static constexpr std::size_t kMaxRequestBytes = std::size_t{4} << 20;

    /// Gives the buffer the languages of comma-separated codes, or throws std::runtime_error.
    using LanguageSetter = std::function<void(std::string_view codes)>;

    JsonProtocol(TextBuffer& buffer, LanguageSetter set_languages)
        : buffer_(buffer), set_languages_(std::move(set_languages)) {}

    /// Returns the reply, valid until the next call. An invalid request gets an error reply and
    /// changes nothing.
    std::string_view handle_request(std::string_view request);

private:
    TextBuffer& buffer_;
    LanguageSetter set_languages_;
    JsonReplies replies_;
};

}  // namespace ninekey
