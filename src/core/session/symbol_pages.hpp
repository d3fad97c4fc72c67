// The pages of symbols, smileys and emoji, from which a digit picks.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/decoder/vocabulary.hpp"

namespace ninekey {

/// Page 0 is the index, whose items are samples of pages 1 to 10. Pages from 10 on have the user's
/// recent emoji, and then the pack's. Not thread-safe; no call fails.
class SymbolPages {
public:
    static constexpr std::size_t kPageSize = 10;

    [[nodiscard]] bool is_open() const { return page_count_ != 0; }
    [[nodiscard]] std::size_t get_page() const { return page_; }
    [[nodiscard]] std::size_t get_page_count() const { return page_count_; }

    /// `page` is reduced modulo the page count.
    void open_page(const Vocabulary& vocabulary, std::size_t page);
    void close() { page_count_ = 0; }

    /// These two require an open page. The text is valid until another one is opened.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::string_view operator[](std::size_t index) const;

private:
    /// A copy, since the user model may change while a page is displayed.
    struct Emoji {
        std::array<char, kIsSmall ? 1 : 39> bytes;
        std::uint8_t size;
    };

    std::size_t load_emoji(const Vocabulary& vocabulary, std::size_t skipped_count);

    std::uint16_t page_ = 0;
    std::uint16_t page_count_ = 0;
    StaticVector<Emoji, kIsSmall ? 1 : kPageSize> emoji_;  // of this page, or of the first one
};

/// Whether `text` is one of the smileys on the pages.
[[nodiscard]] bool is_smiley(std::string_view text);

}  // namespace ninekey
