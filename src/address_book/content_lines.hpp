// The syntax of vCard 2.1, 3.0 and 4.0: unfolds physical lines, then splits each into its group,
// name, parameters and value. Takes linear time, and accepts any bytes in an ASCII superset.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ninekey {

inline constexpr std::string_view kBeginDelimiter = "begin:vcard";
inline constexpr std::string_view kEndDelimiter = "end:vcard";

/// `group.name;parameter=value:value`. The group and all names are in lower case.
struct ContentLine {
    struct Parameter {
        std::string name;   ///< "type" or "encoding" for a bare vCard 2.1 parameter
        std::string value;  ///< without quotes
    };

    /// The value of the first parameter with that name, or "".
    [[nodiscard]] std::string_view get_parameter(std::string_view parameter_name) const;

    /// "quoted-printable", "base64", or "" if `value` is the text itself.
    [[nodiscard]] std::string_view get_transfer_encoding() const;

    /// `value` without its transfer encoding; nullopt if it is invalid base64.
    [[nodiscard]] std::optional<std::string> decode_transfer_encoding() const;

    /// Whether this is BEGIN:VCARD or END:VCARD, by `delimiter_name`.
    [[nodiscard]] bool is_delimiter(std::string_view delimiter_name) const;

    std::size_t line_number = 0;  ///< of its first physical line
    std::string group;
    std::string name;
    std::vector<Parameter> parameters;
    std::string value;
    bool has_colon = false;  ///< If not, the line is malformed and `name` is its first word.
};

/// Borrows its input. Use from one thread at a time.
class ContentLineReader {
public:
    explicit ContentLineReader(std::string_view bytes) : remaining_(bytes) {}

    /// Returns nullopt at the end of the input.
    [[nodiscard]] std::optional<ContentLine> read_line();

private:
    [[nodiscard]] std::string_view peek_physical_line() const;
    void skip_physical_line();
    std::optional<std::string_view> read_continuation();
    std::optional<std::string_view> read_header(std::string_view physical_line,
                                                std::string& header);
    void unfold_value(ContentLine& line);

    std::string_view remaining_;
    std::size_t line_number_ = 1;  // of the start of `remaining_`
    std::size_t indentation_ = 0;  // of the current content line
    bool is_version_2_ = false;
    bool may_begin_card_ = true;  // False inside a card of version 3 or 4, which nests none.
};

/// Replaces each `marker` and two hexadecimal digits by that byte.
[[nodiscard]] std::string decode_hex_escapes(std::string_view text, char marker);

/// Splits a decoded value at each unescaped `separator`, and removes backslash escapes. The result
/// is never empty.
[[nodiscard]] std::vector<std::string> split_value(std::string_view text,
                                                   std::optional<char> separator);

}  // namespace ninekey
