// Encodes a contact as the keystrokes that match it. Thread-safe.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ninekey/contact.hpp"

namespace ninekey {

/// A keystroke is one byte: a key (0 to 9, or kPlus) in kKeyMask, and flags.
namespace keystroke {

inline constexpr char kPlus = 10;
inline constexpr char kHashPrefix = 11;  ///< starts a kNameHash run, and occurs in no query
inline constexpr char kKeyMask = 15;
inline constexpr char kStartsWord = 16;
inline constexpr char kSeparator = 32;  ///< a space or punctuation: optional, and also matches 0
/// With kStartsWord, in an item without numbers: the word starts with a letter, not with a digit.
inline constexpr char kStartsWithLetter = 64;

/// A run's positions fit in one 64-bit mask. Longer names are split into several runs.
inline constexpr std::size_t kMaxRunLength = 63;

}  // namespace keystroke

/// An encoded contact is a sequence of runs: a RunKind byte, a length byte, and the keystrokes.
enum class RunKind : char {
    kName,         ///< Starts with a separator, which joins the last word to the first.
    kNumber,       ///< As written.
    kForm,         ///< Another prefix of the last kNumber, then the offset at which that resumes.
    kGuessedName,  ///< As kName, from the guessed reading of a contact that has a phonetic name.
    kNameHash,     ///< `get_name_hash_keys` of the first name.
};

[[nodiscard]] constexpr bool is_name(RunKind kind) {
    return kind == RunKind::kName || kind == RunKind::kGuessedName;
}

/// The text that one byte of an encoded contact came from.
struct KeystrokeSource {
    std::size_t field_index;
    Highlight::Range source_range;
};

/// If `sources` is not null, appends one element to it for each returned byte. Throws TextError if
/// a text is not UTF-8.
[[nodiscard]] std::string encode_contact(const Contact& contact,
                                         std::vector<KeystrokeSource>* sources = nullptr);

/// Encodes a contact that has only the name `title`, for a linear scan: most titles need no
/// allocation. Use from one thread at a time.
class TitleEncoder {
public:
    /// As `encode_contact`, but may omit kNameHash. The result is valid until the next call.
    [[nodiscard]] std::string_view encode(std::string_view title);

private:
    std::string spelling_;
    std::string bytes_;
};

/// Throws TextError unless `digits` has only digits, optionally after '+'.
[[nodiscard]] std::string encode_query(std::string_view digits);

/// Returns keys that match, as kWhole, the contacts whose first name is `name` in any letter case,
/// and those of hash collisions.
[[nodiscard]] std::string get_name_hash_keys(std::string_view name);

/// Whether the contact has a phonetic name, and a name whose Han characters have a guessed reading.
[[nodiscard]] bool has_overridden_reading(const Contact& contact);

/// Calls `visit(kind, keystrokes)` for each run. Stops at the first malformed one.
template <class Visit>
void for_each_run(std::string_view encoded_contact, Visit visit) {
    while (encoded_contact.size() >= 2) {
        const auto length = static_cast<unsigned char>(encoded_contact[1]);
        if (length == 0 || length > keystroke::kMaxRunLength || length > encoded_contact.size() - 2)
            return;
        visit(static_cast<RunKind>(encoded_contact[0]),
              std::string_view(encoded_contact.data() + 2, length));
        encoded_contact.remove_prefix(2U + length);
    }
}

}  // namespace ninekey
