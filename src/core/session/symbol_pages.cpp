#include "core/session/symbol_pages.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "core/text/graphemes.hpp"

namespace ninekey {
namespace {

/// Ten symbols each. They are the same in every language, so that their codes can be memorized.
constexpr std::array<const char*, 9> kPages = {
    "! ? , . ' \" : ; - \n", "( ) [ ] { } < > / \\",          "@ # & * _ ~ ^ | ` %",
    "+ = ° × ÷ ± ² ½ § №",   "$ € £ ¥ ₽ ₹ ₴ ₺ ₪ ₫",           "“ ” ‘ ’ „ ‚ « » – —",
    "¿ ¡ º ª … · ، ؟ ؛ ¢",   ":) :( :D :P ;) :/ <3 :p xD :O", "=) =( =D =P :-) :-( ;-) :'( ^^ -_-",
};
constexpr std::size_t kFirstSmileyPage = 8;
constexpr std::size_t kFirstEmojiPage = kPages.size() + 1;
constexpr std::size_t kSampleSize = 3;

/// Returns the symbols in [begin, end) of a page from 1 to 9.
std::string_view get_symbols(std::size_t page, std::size_t begin, std::size_t end) {
    const char* first = kPages[page - 1];
    const char* last = first;
    for (std::size_t index = 0; index < end; ++index) {
        if (index != 0) ++last;
        if (index == begin) first = last;
        while (*last != ' ' && *last != '\0') ++last;
    }
    return make_string_view(first, last);
}

/// The latest first.
StaticVector<UserWordId, SymbolPages::kPageSize> list_recent_emoji(const UserHistory& user) {
    const UserWords& words = user.words();
    const auto is_more_recent = [&](UserWordId left, UserWordId right) {
        return user.now() - words[left].last_use < user.now() - words[right].last_use;
    };
    StaticVector<UserWordId, SymbolPages::kPageSize> recent;
    for (const auto entry : words.untypeable()) {
        const UserWordId id = UserWords::get_id(entry);
        if (words[id].use_count != 0 && (words[id].flags & UserWord::kBlocked) == 0 &&
            is_emoji(words.text(id)))
            recent.insert_top_k(id, is_more_recent);
    }
    return recent;
}

}  // namespace

/// Loads the page that follows `skipped_count` emoji, and returns the count of all emoji.
std::size_t SymbolPages::load_emoji(const Vocabulary& vocabulary, std::size_t skipped_count) {
    emoji_.clear();
    std::size_t count = 0;
    const auto add = [&](std::string_view text) {
        Emoji emoji;
        if (text.size() > emoji.bytes.size() || count++ < skipped_count || emoji_.full()) return;
        emoji.size = static_cast<std::uint8_t>(text.copy(emoji.bytes.data(), text.size()));
        emoji_.push_back(emoji);
    };
    StaticVector<std::string_view, kPageSize> recent;
    for (const UserWordId id : list_recent_emoji(vocabulary.user())) {
        recent.push_back(vocabulary.user().words().text(id));
        add(recent.back());
    }
    Language language = 0;
    while (language + 1 < vocabulary.get_language_count() &&
           vocabulary.pack(language).emoji.size() == 0)
        ++language;
    const auto& table = vocabulary.pack(language).emoji;
    std::size_t unseen_count = recent.size();
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (unseen_count == 0 && (count < skipped_count || emoji_.full())) {
            ++count;  // Reading thousands of entries, which validates them, takes 0.1 ms.
            continue;
        }
        const std::string_view text = table[index];
        if (std::find(recent.begin(), recent.end(), text) == recent.end()) {
            add(text);
        } else {
            --unseen_count;
        }
    }
    return count;
}

void SymbolPages::open_page(const Vocabulary& vocabulary, std::size_t page) {
    if (is_open()) page %= page_count_;
    // The other pages need no emoji, and the page count is known.
    if (!is_open() || page == 0 || page >= kFirstEmojiPage) {
        const std::size_t skipped_count =
            (std::max(page, kFirstEmojiPage) - kFirstEmojiPage) * kPageSize;
        const std::size_t emoji_count = kIsSmall ? 0 : load_emoji(vocabulary, skipped_count);
        page_count_ =
            static_cast<std::uint16_t>(kFirstEmojiPage + (emoji_count + kPageSize - 1) / kPageSize);
    }
    page_ = static_cast<std::uint16_t>(page);
}

std::size_t SymbolPages::size() const {
    if (page_ == 0) return kPages.size() + (emoji_.empty() ? 0 : 1);
    return page_ < kFirstEmojiPage ? kPageSize : emoji_.size();
}

std::string_view SymbolPages::operator[](std::size_t index) const {
    if (page_ == 0 && index < kPages.size()) return get_symbols(index + 1, 0, kSampleSize);
    if (kIsSmall || (page_ != 0 && page_ < kFirstEmojiPage))
        return get_symbols(page_, index, index + 1);
    const Emoji& emoji = emoji_[page_ == 0 ? 0 : index];
    return {emoji.bytes.data(), emoji.size};
}

bool is_smiley(std::string_view text) {
    constexpr std::size_t kMaxSmileySize = 3;
    if (text.size() > kMaxSmileySize || text.size() < 2) return false;
    for (std::size_t page = kFirstSmileyPage; page < kFirstEmojiPage; ++page) {
        for (std::size_t index = 0; index < SymbolPages::kPageSize; ++index) {
            if (get_symbols(page, index, index + 1) == text) return true;
        }
    }
    return false;
}

}  // namespace ninekey
