#include "contacts/keystrokes.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "contacts/phone_number.hpp"
#include "contacts/spellings.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kPhoneticLabel = "phonetic";

class RunWriter {
public:
    explicit RunWriter(std::vector<KeystrokeSource>* sources) : sources_(sources) {}

    void write(RunKind kind, std::size_t field_index, const Keystrokes& keystrokes) {
        if (keystrokes.empty()) return;
        bytes += static_cast<char>(kind);
        bytes += static_cast<char>(keystrokes.size());
        for (const Keystroke& stroke : keystrokes) bytes += stroke.bits;
        if (sources_ == nullptr) return;
        sources_->insert(sources_->end(), 2, {field_index, {}});
        for (const Keystroke& stroke : keystrokes)
            sources_->push_back({field_index, stroke.source_range});
    }

    std::string bytes;

private:
    std::vector<KeystrokeSource>* sources_;
};

bool has_guessed_reading(const Contact::Name& name) {
    if (name.reading.empty()) return false;
    for (std::string_view text = name.text; !text.empty();) {
        if (is_chinese(consume_character(text))) return true;
    }
    return false;
}

char get_bits(char stroke) {
    return stroke;
}

char get_bits(const Keystroke& stroke) {
    return stroke.bits;
}

/// Splits a spelling at word starts, and calls `visit(first, last)` for each part, which fits in a
/// run. If `overlaps`, a further part spans each split, so that the words around it match together.
template <class Spelling, class Visit>
void for_each_part(const Spelling& spelling, bool overlaps, Visit visit) {
    constexpr std::ptrdiff_t kMaxLength = keystroke::kMaxRunLength - 1;
    const auto is_separator = [](const auto& stroke) {
        return (get_bits(stroke) & keystroke::kSeparator) != 0;
    };
    const auto starts_word = [](const auto& stroke) {
        return (get_bits(stroke) & keystroke::kStartsWord) != 0;
    };
    const auto end = spelling.end();
    const auto find_part_end = [&](auto first) {
        if (end - first <= kMaxLength) return end;
        auto last = first + kMaxLength;
        while (last != first && !starts_word(*last)) --last;
        return last == first ? first + kMaxLength : last;
    };
    for (auto first = spelling.begin();
         (first = std::find_if_not(first, end, is_separator)) != end;) {
        const auto last = find_part_end(first);
        visit(first, last);
        if (overlaps && last != end) {
            const auto start =
                std::find_if(last - std::min(last - first - 1, kMaxLength / 2), last, starts_word);
            if (start != last) visit(start, find_part_end(start));
        }
        first = last;
    }
}

void write_spelling(const Keystrokes& keystrokes, bool is_list_item, RunKind kind,
                    std::size_t field_index, RunWriter& writer) {
    for_each_part(keystrokes, is_list_item, [&](auto first, auto last) {
        Keystrokes run = {{keystroke::kSeparator, {}}};
        run.insert(run.end(), first, last);
        if (!is_list_item) {
            for (Keystroke& stroke : run)
                stroke.bits = static_cast<char>(stroke.bits & ~keystroke::kStartsWithLetter);
        }
        writer.write(kind, field_index, run);
    });
}

void write_number(const Contact::Number& number, std::size_t field_index, RunWriter& writer) {
    Keystrokes keystrokes;
    std::string digits;
    std::size_t index = 0;
    for (std::string_view text = number.text;
         !text.empty() && keystrokes.size() < keystroke::kMaxRunLength; ++index) {
        const char key = get_dial_key(consume_character(text), keystrokes.empty());
        if (key == '\0') continue;
        keystrokes.push_back(
            {key == '+' ? keystroke::kPlus : static_cast<char>(key - '0'), {index, index + 1}});
        digits += key;
    }
    if (keystrokes.empty()) return;
    writer.write(RunKind::kNumber, field_index, keystrokes);

    std::vector<std::string_view> forms(number.forms.begin(), number.forms.end());
    if (digits.starts_with('+')) forms.push_back(std::string_view(digits).substr(1));
    for (auto form = forms.begin(); form != forms.end(); ++form) {
        if (digits.starts_with(*form) || form->size() >= keystroke::kMaxRunLength ||
            std::find(forms.begin(), form, *form) != form)
            continue;
        // The suffix of a form occurs in the number as written, so only its prefix is stored.
        std::size_t prefix_length = 0;
        while (prefix_length < form->size() && !digits.contains(form->substr(prefix_length)))
            ++prefix_length;
        const std::size_t resume_offset = prefix_length == form->size()
                                              ? digits.size()
                                              : digits.find(form->substr(prefix_length));
        Keystrokes prefix;
        for (const char key : encode_query(*form).substr(0, prefix_length))
            prefix.push_back({key, {}});
        prefix.push_back({static_cast<char>(resume_offset), {}});
        writer.write(RunKind::kForm, field_index, prefix);
    }
}

}  // namespace

std::string get_name_hash_keys(std::string_view name) {
    std::uint32_t hash = 0;
    while (!name.empty()) {
        const char32_t lower = to_lower(consume_character(name));
        hash = (hash + (lower == U'ς' ? U'σ' : lower)) * 0x9E3779B1U;  // Both have the capital Σ.
    }
    std::string keys = {keystroke::kHashPrefix};
    for (unsigned shift = 12; shift < 32; shift += 4)
        keys += static_cast<char>(hash >> shift & keystroke::kKeyMask);
    return keys;
}

bool has_overridden_reading(const Contact& contact) {
    const auto is_phonetic = [](const Contact::Name& name) { return name.label == kPhoneticLabel; };
    return std::any_of(contact.names.begin(), contact.names.end(), is_phonetic) &&
           std::any_of(contact.names.begin(), contact.names.end(), has_guessed_reading);
}

std::string encode_contact(const Contact& contact, std::vector<KeystrokeSource>* sources) {
    RunWriter writer(sources);
    const bool is_list_item = contact.numbers.empty();
    const bool is_overridden = has_overridden_reading(contact);
    for (std::size_t field_index = 0; field_index < contact.names.size(); ++field_index) {
        const Contact::Name& name = contact.names[field_index];
        const auto write_name = [&](RunKind kind, std::string_view reading) {
            for (const Keystrokes& keystrokes : list_spellings(name.text, reading))
                write_spelling(keystrokes, is_list_item, kind, field_index, writer);
        };
        // A phonetic name replaces the reading of the first name, not of a company or nickname.
        if (is_overridden && name.label == contact.names[0].label && has_guessed_reading(name)) {
            write_name(RunKind::kName, "");
            write_name(RunKind::kGuessedName, name.reading);
        } else {
            write_name(RunKind::kName, name.reading);
        }
    }
    if (!contact.names.empty()) {
        Keystrokes hash;
        for (const char key : get_name_hash_keys(contact.names[0].text)) hash.push_back({key, {}});
        writer.write(RunKind::kNameHash, 0, hash);
    }
    for (std::size_t field_index = 0; field_index < contact.numbers.size(); ++field_index)
        write_number(contact.numbers[field_index], field_index, writer);
    return std::move(writer.bytes);
}

std::string_view TitleEncoder::encode(std::string_view title) {
    constexpr std::size_t kHeaderSize = 3;  // of a run, with its first separator
    const auto write_header = [](char* run, std::size_t size) {
        run[0] = static_cast<char>(RunKind::kName);
        run[1] = static_cast<char>(size + 1);
        run[2] = keystroke::kSeparator;
    };
    if (spelling_.size() < kHeaderSize + title.size()) spelling_.resize(kHeaderSize + title.size());
    char* const begin = spelling_.data() + kHeaderSize;
    const char* const end = spell_simple_text(title, begin);
    if (end == nullptr) {
        check_utf8(title);  // An error must point into `title`, and not into the copy.
        return bytes_ = encode_contact({{{std::string(title)}}, {}});
    }
    const std::string_view spelling = make_string_view(begin, end);
    if (!spelling.empty() && spelling.size() < keystroke::kMaxRunLength &&
        (spelling[0] & keystroke::kSeparator) == 0) {
        write_header(spelling_.data(), spelling.size());  // The only part needs no copy.
        return make_string_view(spelling_.data(), end);
    }
    bytes_.clear();
    for_each_part(spelling, true, [&](auto first, auto last) {
        const auto size = static_cast<std::size_t>(last - first);
        bytes_.append(kHeaderSize, '\0').append(&*first, size);
        write_header(&bytes_[bytes_.size() - size - kHeaderSize], size);
    });
    return bytes_;
}

std::string encode_query(std::string_view digits) {
    const std::string_view national = digits.substr(digits.starts_with('+') ? 1 : 0);
    if (!national.empty()) check_query(national);
    std::string keys(digits);
    for (char& key : keys) key = key == '+' ? keystroke::kPlus : static_cast<char>(key - '0');
    return keys;
}

}  // namespace ninekey
