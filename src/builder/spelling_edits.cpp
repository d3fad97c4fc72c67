#include "builder/spelling_edits.hpp"

#include <cstddef>
#include <utility>

namespace ninekey {

std::vector<Spelling> insert_letter(const Spelling& word, Letter letter) {
    std::vector<Spelling> spellings;
    for (std::size_t index = 0; index <= word.size && !word.full(); ++index)
        spellings.push_back(word.slice(0, index) + Spelling{{letter}, 1} + word.slice(index));
    return spellings;
}

std::vector<Spelling> generate_transpositions(const Spelling& word) {
    std::vector<Spelling> edits;
    for (std::size_t index = 1; index < word.size; ++index) {
        Spelling& edit = edits.emplace_back(word);
        std::swap(edit[index - 1], edit[index]);
    }
    return edits;
}

std::vector<Spelling> generate_inner_edits(const Layout& layout, const Spelling& word) {
    std::vector<Spelling> edits;
    for (std::size_t index = 1; index < word.size; ++index) {
        const Spelling prefix = word.slice(0, index);
        const bool is_replaceable = index + 1 < word.size && !layout.is_punctuation(word[index]);
        if (is_replaceable) edits.push_back(prefix + word.slice(index + 1));
        for (Letter letter = layout.first[kPunctuationKey + 1]; letter < layout.first.back();
             ++letter) {
            const Spelling extended = prefix + Spelling{{letter}, 1};
            edits.push_back(extended + word.slice(index));
            if (is_replaceable) edits.push_back(extended + word.slice(index + 1));
        }
    }
    return edits;
}

}  // namespace ninekey
