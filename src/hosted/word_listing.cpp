#include "hosted/word_listing.hpp"

#include <set>
#include <utility>
#include <vector>

#include "core/decoder/vocabulary.hpp"
#include "core/user/entries.hpp"
#include "ninekey/keypad.hpp"

namespace ninekey {

std::string list_words(Packs packs, UserModel user, std::string_view labels, WordOrder order) {
    Keys keys;
    for (const char label : labels) {
        const std::uint8_t key = user.memory().words().layout().find_key(label);
        if (key == 0 || !keys.try_push_back(key)) return {};
    }
    if (keys.empty()) return {};
    const std::vector<PackView> pack_views(packs.begin(), packs.end());
    const Vocabulary vocabulary(pack_views, user.memory());
    using Match = std::pair<Cost, std::string>;
    const auto precedes = [order](const Match& left, const Match& right) {
        return order == WordOrder::kAlphabetical ? alphabetical(left.second, right.second)
                                                 : left.first < right.first;
    };
    std::multiset<Match, decltype(precedes)> words(precedes);  // Equal costs keep their order.
    const auto add_word = [&](const Spelling& prefix, const Word& word, Cost extra_cost) {
        const std::string_view entry_text = vocabulary.get_entry_text(word);
        std::string text(
            vocabulary.write(entry_text.empty() ? prefix + word.spelling : prefix).view());
        text += entry_text;
        if (!word.is_blocked && !user.memory().words().is_blocked(text))
            words.emplace(word.cost() + extra_cost, std::move(text));
    };
    vocabulary.for_each_match(keys, {}, SIZE_MAX, [&](const Word& word) { add_word({}, word, 0); });
    vocabulary.for_each_joined(
        keys, {}, [&](const Word& word) { add_word({}, word, Vocabulary::kOmittedJoinerCost); });
    vocabulary.for_each_elision(keys, [&](const Spelling& elision) {
        vocabulary.for_each_match(keys.slice(elision.size), {}, SIZE_MAX, [&](const Word& word) {
            if (vocabulary.layout().has_role(word.spelling[0], Layout::kFollowsElision))
                add_word(elision, word, vocabulary.find_word(elision).cost());
        });
    });

    std::string lines;
    std::set<std::string_view> listed;
    for (const auto& [cost, text] : words) {
        if (listed.insert(text).second) (lines += text) += '\n';
    }
    return lines;
}

void for_each_user_word(UserModel user, FunctionRef<void(const ListedWord&)> visit) {
    using Kind = ListedWord::Kind;
    const UserWords& words = user.memory().words();
    for (const UserWords::Entry entry : words.all()) {
        const UserWordId id = UserWords::get_id(entry);
        if (!words[id].is_live()) continue;
        Kind kind = words[id].is_added() ? Kind::kAdded : Kind::kLearned;
        if ((words[id].flags & UserWord::kBlocked) != 0) kind = Kind::kBlocked;
        const EntryRecord record(words.text(id));
        visit({kind, record.text, record.shortcut});
    }
}

}  // namespace ninekey
