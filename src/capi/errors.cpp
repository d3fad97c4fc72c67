#include "capi/errors.hpp"

#include <array>
#include <optional>
#include <string_view>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "ninekey/pack.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxQuotedBytes = 200;

thread_local const char* bad_argument_message =
    "an argument is null or out of range, or a struct's size member is too small";
thread_local std::array<char, 1024> error_message;

/// Replaces `error_message`, which it truncates if necessary. snprintf would add 5 KB to the
/// WebAssembly module.
class MessageWriter {
public:
    void append(std::string_view text) {
        const std::size_t capacity = error_message.size() - 1 - size_;
        size_ += utf8::truncate(text, capacity).copy(&error_message[size_], capacity);
        error_message[size_] = '\0';
    }

    void append_value(const NamedValue& value) {
        const bool is_negative =
            value.type == NamedValue::Type::kSigned && static_cast<std::int64_t>(value.integer) < 0;
        if (is_negative) append("-");
        if (value.type != NamedValue::Type::kString)
            return append_integer(is_negative ? -value.integer : value.integer, 10, 1);
        if (value.string == nullptr) return append("null");
        append_quoted(value.string);
    }

private:
    void append_integer(std::uint64_t value, unsigned base, std::size_t min_digit_count) {
        std::array<char, 20> digits;
        std::size_t count = 0;
        for (; value != 0 || count < min_digit_count; value /= base)
            digits[digits.size() - ++count] = "0123456789ABCDEF"[value % base];
        append({&digits[digits.size() - count], count});
    }

    /// Escapes control characters and invalid bytes, so that the message is one line of UTF-8.
    void append_quoted(std::string_view text) {
        append("\"");
        for (const std::size_t start = size_; !text.empty() && size_ - start < kMaxQuotedBytes;) {
            std::string_view remaining = text;
            const std::optional<char32_t> character = utf8::try_consume(remaining);
            if (character && !is_control(*character) && !is_bidi_formatting(*character)) {
                append(make_string_view(text.data(), remaining.data()));
                text = remaining;
            } else {
                append("\\x");
                append_integer(static_cast<unsigned char>(text.front()), 16, 2);
                text.remove_prefix(1);
            }
        }
        append(text.empty() ? "\"" : "\"...");
    }

    std::size_t size_ = 0;
};

}  // namespace

ninekey_status report_failure(ninekey_status status, NamedValues values) {
    MessageWriter writer;
    writer.append(ninekey_status_message(status));
    for (const NamedValue& value : values) {
        writer.append(&value == values.begin() ? ": " : ", ");
        writer.append(value.name);
        writer.append(" is ");
        writer.append_value(value);
    }
    return status;
}

ninekey_status reject_argument(const char* constraint, NamedValues values) {
    bad_argument_message = constraint;
    return report_failure(NINEKEY_BAD_ARGUMENT, values);
}

ninekey_status check_string(const char* text, const char* name, const char* null_message) {
    if (text == nullptr) return reject_argument(null_message);
    std::string_view remaining = text;
    // Each move of the cursor passes the field's whole text, so ASCII is skipped in blocks.
    while (!remaining.empty()) {
        if (remaining.size() >= 8 &&
            (load<std::uint64_t>(remaining.data()) & 0x8080808080808080U) == 0) {
            remaining.remove_prefix(8);
        } else if (!utf8::try_consume(remaining)) {
            break;
        }
    }
    if (remaining.empty()) return NINEKEY_OK;
    const std::array<char, 2> byte = {remaining.front()};
    return report_failure(NINEKEY_BAD_TEXT, {{"the argument", name},
                                             {"the byte", byte.data()},
                                             {"its offset", remaining.data() - text}});
}

}  // namespace ninekey

const char* ninekey_get_error_message() {
    return ninekey::error_message.data();
}

const char* ninekey_version() {
    return NINEKEY_VERSION;
}

const char* ninekey_status_message(ninekey_status status) {
    using Status = ninekey::Pack::Status;
    switch (status) {
        case NINEKEY_OK:
            return "success";
        case NINEKEY_BAD_ARGUMENT:
            return ninekey::bad_argument_message;
        case NINEKEY_BAD_TEXT:
            return "a string argument is not UTF-8";
        case NINEKEY_NO_MEMORY:
            return "out of memory";
        case NINEKEY_CANNOT_READ:
            return "the file cannot be read; errno has the cause";
        case NINEKEY_NOT_A_PACK:
            return describe(Status::kNotAPack);
        case NINEKEY_NEWER_PACK:
            return describe(Status::kNewer);
        case NINEKEY_CUT_PACK:
            return describe(Status::kCut);
        case NINEKEY_DAMAGED_PACK:
            return describe(Status::kDamaged);
        case NINEKEY_BAD_USER_DATA:
            return "the user data is malformed, or exceeds the user model's limits";
        case NINEKEY_WORD_REFUSED:
            return "the text is empty, exceeds 220 bytes, or has a control character or an outer "
                   "space; the shortcut is empty, exceeds 34 bytes or contains whitespace; or the "
                   "capacity for added and blocked words is exhausted";
        case NINEKEY_BUFFER_TOO_SMALL:
            return "capacity is less than the required size";
        case NINEKEY_NO_SUCH_CONTACT:
            return "no contact has this id, or the digits do not match it";
    }
    return "unknown status";
}
