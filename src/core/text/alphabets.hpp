// The letters of all the languages that are typed at once.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/text/layout.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

/// One layout, unless the languages have more letters than a Letter can number. Then each language
/// has an alphabet: a layout with the same number of letters on each key, in which its own letters
/// replace some that only the others need. A Spelling names the first alphabet that has its
/// letters.
///
/// A view of the layouts; immutable, and thread-safe.
class Alphabets {
public:
    Alphabets(const Layout& only) : layouts_(&only, 1) {}
    /// `layouts` must equal the result of some `get_layouts`.
    explicit Alphabets(std::span<const Layout> layouts) : layouts_(layouts) {}

    /// Merges the languages' layouts, the main one first, into `storage`, which has an element for
    /// each. Returns `nullopt` if their keymaps differ, or even alphabets cannot hold them.
    static std::optional<Alphabets> merge(std::span<const Layout* const> languages,
                                          std::span<Layout> storage);

    [[nodiscard]] std::span<const Layout> get_layouts() const { return layouts_; }
    /// For keys and punctuation, which all alphabets share.
    [[nodiscard]] const Layout& front() const { return layouts_.front(); }
    [[nodiscard]] const Layout& get_layout(const Spelling& word) const {
        return layouts_[word.alphabet];
    }

    /// As Layout::spell.
    [[nodiscard]] std::optional<Spelling> spell(std::string_view text) const;
    [[nodiscard]] Spelling spell(const Layout& other, const Spelling& word) const {
        return size() == 1 ? front().spell(other, word) : translate(other, word);
    }

    [[nodiscard]] WordText write(const Spelling& word) const { return {get_layout(word), word}; }

    /// The same word in the first alphabet that has its letters, so that it compares by value.
    [[nodiscard]] Spelling canonicalize(const Spelling& word) const {
        return size() == 1 || word.alphabet == 0 ? word : translate(get_layout(word), word);
    }

    /// The alphabet in which to continue `prefix`: that of `language` if it agrees on those
    /// letters.
    [[nodiscard]] std::size_t choose_alphabet(const Spelling& prefix, std::size_t language) const {
        if (size() == 1) return 0;
        return is_same_prefix(in_alphabet(prefix, language), prefix) ? language : prefix.alphabet;
    }

    /// In any letter case. `prefix` is folded.
    [[nodiscard]] bool starts_with(const Spelling& word, const Spelling& prefix) const {
        return fold_case(word).starts_with(prefix) && (size() == 1 || is_same_prefix(word, prefix));
    }

    /// `word` with the next letter of its last key, in multi-tap order.
    [[nodiscard]] Spelling advance_last_letter(Spelling word) const;

private:
    [[nodiscard]] std::size_t size() const { return kMostLanguages == 1 ? 1 : layouts_.size(); }
    [[nodiscard]] Spelling translate(const Layout& other, const Spelling& word) const;
    [[nodiscard]] bool is_same_prefix(const Spelling& word, const Spelling& prefix) const;

    std::span<const Layout> layouts_;
};

}  // namespace ninekey
