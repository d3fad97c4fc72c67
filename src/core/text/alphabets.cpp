#include "core/text/alphabets.hpp"

namespace ninekey {

std::optional<Spelling> Alphabets::spell(std::string_view text) const {
    for (std::size_t alphabet = 0; alphabet < size(); ++alphabet) {
        if (auto word = layouts_[alphabet].spell(text)) return in_alphabet(*word, alphabet);
    }
    return std::nullopt;
}

Spelling Alphabets::translate(const Layout& other, const Spelling& word) const {
    for (std::size_t alphabet = 0; alphabet < size(); ++alphabet) {
        if (const Spelling same = layouts_[alphabet].spell(other, word); !same.empty())
            return in_alphabet(same, alphabet);
    }
    return {};
}

bool Alphabets::is_same_prefix(const Spelling& word, const Spelling& prefix) const {
    return std::all_of(prefix.begin(), prefix.end(), [&](Letter letter) {
        return get_layout(word).characters[letter] == get_layout(prefix).characters[letter];
    });
}

Spelling Alphabets::advance_last_letter(Spelling word) const {
    const std::size_t last = word.size - 1U;
    const Letter capital = word[last] & kUpper;
    const std::uint8_t key = front().get_key(word[last]);
    // The order is that of the first alphabet, and then what each later one adds.
    std::size_t alphabet = size() == 1 ? 0 : canonicalize(word.slice(last)).alphabet;
    for (Letter letter = fold_case(word[last]);;) {
        if (++letter == front().get_key_start(key + 1U)) {
            letter = front().get_key_start(key);
            alphabet = (alphabet + 1) % size();
        }
        const Spelling next = in_alphabet({{static_cast<Letter>(letter | capital)}, 1}, alphabet);
        if (size() == 1) return word.slice(0, last) + next;
        if (canonicalize(next).alphabet != alphabet) continue;
        // Terminates, because the cycle returns to the word's own letter.
        for (std::size_t target = 0; target < size(); ++target) {
            const Spelling start = layouts_[target].spell(get_layout(word), word.slice(0, last));
            const Spelling end = layouts_[target].spell(layouts_[alphabet], next);
            if (start.size == last && !end.empty()) return in_alphabet(start + end, target);
        }
    }
}

}  // namespace ninekey
