#include <gmock/gmock.h>

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>
#include <sstream>

#include "core/user/user_history.hpp"
#include "engine/text_buffer.hpp"
#include "hosted/user_export.hpp"
#include "storage/user_import.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

struct SmallModel {
    SmallModel(const Pack& pack, UserModel::Limits limits)
        : memory(UserModel::memory_needed(limits)),
          model(UserModel::create(pack, limits, memory.bytes()).value()) {}

    HeapBuffer memory;
    UserModel model;
};

std::vector<std::byte> save_model(UserModel model) {
    std::vector<std::byte> bytes(model.save({}));
    EXPECT_EQ(model.save(bytes), bytes.size());
    return bytes;
}

std::multiset<std::string> export_lines(UserModel model) {
    std::multiset<std::string> lines;
    std::istringstream text(export_user(model));
    for (std::string line; std::getline(text, line);) lines.insert(line);
    return lines;
}

/// The behavior of a model with unlimited word capacity.
struct ReferenceModel {
    void apply(const Change::Kind kind, const std::string& word) {
        if (kind == Kind::kLearn) history.push_back(word);
        if (history.size() > 32) history.pop_front();
        if (const auto last = std::ranges::find(std::views::reverse(history), word);
            kind == Kind::kUnlearn && last != history.rend()) {
            last->clear();
        }
        if (kind == Kind::kForget) std::ranges::replace(history, word, std::string());
        if (kind == Kind::kBlock) blocked.insert(word);
        if (kind == Kind::kUnblock) blocked.erase(word);
    }

    std::deque<std::string> history;
    std::set<std::string> blocked;
};

void expect_equal_histories(const UserHistory& actual, const ReferenceModel& reference,
                            const std::string& word) {
    std::deque<std::string> history;
    std::vector<UserHistory::Position> uses;
    for (auto position = actual.oldest(); position != actual.now(); ++position) {
        if (history.emplace_back(actual.words().text(actual.at(position))) == word)
            uses.insert(uses.begin(), position);
    }
    ASSERT_EQ(history, reference.history);
    const UserWordId id = actual.words().find(word);
    std::vector<UserHistory::Position> linked;
    if (id != kNoUserWord) {
        actual.for_each_use(id, [&](auto position) {
            linked.push_back(position);
            return true;
        });
    }
    ASSERT_EQ(linked, uses);
    ASSERT_EQ(id != kNoUserWord && (actual.words()[id].flags & UserWord::kBlocked) != 0,
              reference.blocked.contains(word));
}

TEST(UserModel, MatchesTheReferenceAcrossChangesAndSaving) {
    const std::string bytes = build_small_pack();
    const std::array kinds = {Kind::kLearn, Kind::kLearn,   Kind::kLearn,   Kind::kLearn,
                              Kind::kLearn, Kind::kUnlearn, Kind::kUnlearn, Kind::kForget,
                              Kind::kBlock, Kind::kUnblock, Kind::kAdd};
    for (unsigned seed = 0; seed < 30 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        SmallModel user(view_pack(bytes),
                        {static_cast<std::uint16_t>(seed % 2 == 0 ? 100 : 5000), 32});
        ReferenceModel reference;
        for (int step = 0; step < 400 && !HasFailure(); ++step) {
            const std::string word = random.draw_text({"a", "b", "z", "ж"}, 1, 2);
            const Change::Kind kind = random.pick(kinds);
            ASSERT_TRUE(user.model.apply({kind, word}));
            reference.apply(kind, word);
            ASSERT_TRUE(!random.draw_one_in(20) || user.model.load(save_model(user.model)));
            expect_equal_histories(user.model.memory(), reference, word);
        }
    }
}

TEST(UserModel, EvictsButKeepsAddedAndBlockedWords) {
    const std::string bytes = build_small_pack();
    SmallModel user(view_pack(bytes), {16, 64});
    user.model.apply({Kind::kAdd, "kept"});
    user.model.apply({Kind::kBlock, "barred"});
    Random random(1);
    for (int step = 0; step < 2000; ++step) {
        const std::string word = random.draw_text({"a", "b", "z", "éé"}, 1, 15);
        ASSERT_TRUE(user.model.apply({Kind::kLearn, word}));
        const UserHistory& memory = user.model.memory();
        ASSERT_EQ(memory.words().text(memory.at(memory.now() - 1)), word);
    }
    EXPECT_THAT(export_lines(user.model), testing::IsSupersetOf({"added kept", "blocked barred"}));
    for (char letter = 'a'; letter < 'a' + 12; ++letter)
        ASSERT_TRUE(user.model.apply({Kind::kAdd, {&letter, 1}}));
    EXPECT_FALSE(user.model.apply({Kind::kAdd, "more"}));
    EXPECT_TRUE(user.model.apply({Kind::kLearn, "more"}));
}

TEST(UserModel, RemembersTheWordsOfAMessageWhoseStartHasExpired) {
    const std::string bytes = build_small_pack();
    SmallModel user(view_pack(bytes), {16, 16});
    for (const char* word : {"one", "two"}) user.model.apply({Kind::kLearn, word, 1});
    for (int count = 0; count < 12; ++count) user.model.apply({Kind::kLearn, "cat", 2});
    user.model.apply({Kind::kLearn, "three", 1});
    EXPECT_THAT(export_lines(user.model), testing::IsSupersetOf({"known one", "typed two three"}));
}

TEST(UserModel, SurvivesALayoutChangeAndAnExport) {
    const std::string latin = build_small_pack();
    const std::string cyrillic = build_pack("да\nнет\n");
    const OwnedUserModel first(view_pack(latin));
    const OwnedUserModel second(view_pack(cyrillic));
    const OwnedUserModel third(view_pack(latin));
    TextBuffer(view_pack(latin), first.model()).insert("We go, Zibby 42!");
    first.model().apply({Kind::kAdd, "Жук"});
    ASSERT_TRUE(second.model().load(save_model(first.model())));
    for (int repetition = 0; repetition < 2; ++repetition)
        import_user(export_user(second.model()), third.model());
    EXPECT_EQ(export_user(third.model()),
              "ninekey user data 1\nadded Жук\ntyped we go , Zibby <other> !\nend\n");
}

}  // namespace
}  // namespace ninekey
