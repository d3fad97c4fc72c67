// Several engines on one store, as several processes would be.
#include "engine/engine.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <ranges>
#include <set>
#include <thread>

#include "builder/layout_text.hpp"
#include "core/user/user_history.hpp"
#include "engine/text_buffer.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

/// Each row is one word in several forms. No two rows are the same word.
const std::vector<std::vector<std::string>> kWords = {
    {"zibby", "Zibby", "ZIBBY"},
    {"o'zib", "O’Zib", "oʼzib"},
    {"зюзя", "Зюзя", "ЗЮЗЯ"},
    {"фестивале"},  // These two have the same 32-bit FNV-1a hash.
    {"хлама"},
    {"zorbék", "Zorbék", "Zorbe\u0301k", "ZORBÉK"},
    {"λόγος", "Λόγος", "ΛΌΓΟΣ", "λόγοσ"},
    {"sık", "Sık"},
    {"sik", "SİK"},
    {"ậz", "ẬZ", "a\u0323\u0302z", "Â\u0323Z"},
    {"maße", "Maße"},
    {"masse", "MASSE"}};
constexpr int kOther = -1;

int find_row(std::string_view text) {
    for (int row = 0; const auto& forms : kWords) {
        if (std::ranges::contains(forms, text)) return row;
        ++row;
    }
    return kOther;
}

/// A model's content, with each word as its row index in kWords.
struct Content {
    std::multiset<int> added;
    std::multiset<int> blocked;
    std::vector<std::vector<int>> messages;

    bool operator==(const Content&) const = default;
};

Content get_content(UserModel model) {
    struct Collector final : ChangeSink {
        void receive(const Change& change) override {
            if (change.kind == Kind::kAdd) content.added.insert(find_row(change.word));
            if (change.kind == Kind::kBlock) content.blocked.insert(find_row(change.word));
            if (change.kind == Kind::kStart) content.messages.emplace_back();
            if (change.kind == Kind::kLearn)
                content.messages.back().push_back(find_row(change.word));
        }
        Content content;
    } collector;
    model.describe(collector);
    return collector.content;
}

struct Operation {
    Kind kind;
    int row;
    WriterId writer;
};

/// The semantics of the changes, without an index, a ring buffer or a store.
class ReferenceModel {
public:
    void apply(const Operation& operation) {
        const auto [kind, row, writer] = operation;
        if (kind == Kind::kStart) start_message(writer);
        if (kind == Kind::kLearn) {
            if (!resume_message(writer)) start_message(writer).push_back(kOther);
            messages_.back().second.push_back(row);
        }
        if (kind == Kind::kRetract && resume_message(writer) && !messages_.back().second.empty())
            messages_.back().second.pop_back();
        if (kind == Kind::kUnlearn) unlearn(row, writer);
        if (kind == Kind::kAdd) added_.insert(row);
        if (kind == Kind::kBlock) blocked_.insert(row);
        if (kind == Kind::kUnblock) blocked_.erase(row);
        if (kind == Kind::kForget) {
            added_.erase(row);
            for (auto& message : messages_) std::ranges::replace(message.second, row, kOther);
        }
        if (kind == Kind::kClear) *this = {};
    }

    [[nodiscard]] Content get_content() const {
        const auto messages = messages_ | std::views::values;
        return {{added_.begin(), added_.end()},
                {blocked_.begin(), blocked_.end()},
                {messages.begin(), messages.end()}};
    }

private:
    using Message = std::pair<WriterId, std::vector<int>>;

    std::vector<int>& start_message(WriterId writer) {
        if (!messages_.empty() && messages_.back().second.empty()) messages_.pop_back();
        return messages_.emplace_back(writer, std::vector<int>()).second;
    }

    bool resume_message(WriterId writer) {
        const auto found = std::ranges::find_last(messages_, writer, &Message::first);
        if (!found.empty()) std::ranges::rotate(found, found.begin() + 1);
        return !found.empty();
    }

    void unlearn(int row, WriterId writer) {
        for (auto& [owner, rows] : std::views::reverse(messages_)) {
            const auto found = std::ranges::find_last(rows, row);
            if (owner != writer || found.empty()) continue;
            found.front() = kOther;
            return;
        }
    }

    std::set<int> added_;
    std::set<int> blocked_;
    std::vector<Message> messages_;
};

class EngineTest : public testing::Test {
protected:
    EngineTest() {
        std::string pattern = std::filesystem::temp_directory_path() / "ninekey-XXXXXX";
        directory_ = mkdtemp(pattern.data());
    }
    ~EngineTest() override { std::filesystem::remove_all(directory_); }

    /// A pack of one word, with a shipped layout.
    std::string write_pack_file(const std::string& language) {
        const Layout layout =
            read_layout(Input(NINEKEY_PACKS "/layouts/" + language + ".txt").text());
        Model model;
        model.words.push_back({std::string(WordText(layout, {{layout.first[2]}, 1}).view())});
        SkippedWords skipped;
        const std::string path = directory_ / (language + ".pack");
        replace_file(path, write_pack(model, layout, {}, skipped));
        return path;
    }

    std::unique_ptr<Engine> load_engine(const std::vector<std::string>& pack_paths) {
        auto engine = std::make_unique<Engine>(pack_paths, Pack::Parts::kAll, directory_ / "user");
        engine->load();
        return engine;
    }

    std::filesystem::path directory_;
};

template <class Condition>
bool wait_until(Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

Operation apply_random_change(Random& random, UserModel model, WriterId writer) {
    constexpr std::array kKinds = {Kind::kLearn,   Kind::kLearn, Kind::kLearn,   Kind::kLearn,
                                   Kind::kLearn,   Kind::kLearn, Kind::kStart,   Kind::kAdd,
                                   Kind::kBlock,   Kind::kBlock, Kind::kRetract, Kind::kUnlearn,
                                   Kind::kUnblock, Kind::kForget};
    const Kind kind = random.draw_one_in(200) ? Kind::kClear : random.pick(kKinds);
    const std::size_t row = random.draw_integer(0, kWords.size() - 1);
    EXPECT_TRUE(model.apply({kind, random.pick(kWords[row]), writer}));
    return {kind, static_cast<int>(row), writer};
}

TEST_F(EngineTest, AgreesWithAReferenceAcrossLanguagesCompactionsAndProcesses) {
    std::vector<std::string> pack_paths;
    for (const char* language : {"en", "ru", "tr", "el", "vi", "de"})
        pack_paths.push_back(write_pack_file(language));
    Random random(11);
    const auto load_random_engine = [&] {
        const std::set paths = {random.pick(pack_paths), random.pick(pack_paths)};
        return load_engine({paths.begin(), paths.end()});
    };
    struct Process {
        std::unique_ptr<Engine> engine;
        std::vector<Operation> unstored;
    };
    std::array<Process, 3> processes;
    const auto observer = load_random_engine();
    observer->start_sync();

    ReferenceModel reference;
    for (int step = 0; step < 1500; ++step) {
        SCOPED_TRACE(step);
        const std::size_t index = random.draw_integer(0, processes.size() - 1);
        auto& [engine, unstored] = processes[index];
        if (!engine) engine = load_random_engine();
        const auto writer = static_cast<WriterId>(1 + 2 * index + random.draw_integer(0, 1));
        unstored.push_back(apply_random_change(random, engine->user(), writer));
        if (!random.draw_one_in(6)) continue;

        // The store applies changes in the order of their transactions.
        engine->flush();
        for (const Operation& operation : std::exchange(unstored, {})) reference.apply(operation);
        ASSERT_EQ(get_content(load_random_engine()->user()), reference.get_content());
        if (random.draw_one_in(4)) engine.reset();
        observer->refresh();
    }
    EXPECT_TRUE(wait_until([&] {
        observer->refresh();
        return get_content(observer->user()) == reference.get_content();
    }));
}

TEST_F(EngineTest, KeepsTheMessagesOfRunningEnginesWhole) {
    const std::vector pack_paths = {write_pack_file("en")};
    const std::array<std::string, 3> words = {"zibby", "maße", "masse"};
    constexpr std::size_t kWordCount = 30;
    {
        std::vector<std::jthread> typing_threads;
        typing_threads.reserve(words.size());
        for (const std::string& word : words) {
            typing_threads.emplace_back([&] {
                const auto engine = load_engine(pack_paths);
                engine->start_sync();
                TextBuffer buffer(engine->packs(), engine->user());
                for (std::size_t count = 0; count < kWordCount; ++count) {
                    engine->refresh();
                    buffer.insert(word + " sik");
                    // A command, so that the others read the store again.
                    engine->user().apply({Kind::kUnblock, word});
                    std::this_thread::sleep_for(std::chrono::milliseconds(15));
                    engine->refresh();
                    press_keys(buffer, "<<<");
                }
                engine->flush();
            });
        }
    }
    std::vector<std::vector<int>> expected;
    expected.reserve(words.size());
    for (const std::string& word : words) expected.emplace_back(kWordCount, find_row(word));
    EXPECT_THAT(get_content(load_engine(pack_paths)->user()).messages,
                testing::UnorderedElementsAreArray(expected));
}

TEST_F(EngineTest, ReportsAStoreThatCannotBeWrittenAndRetries) {
    const std::vector pack_paths = {write_pack_file("en")};
    const auto engine = load_engine(pack_paths);
    engine->start_sync();
    create_private_directory(directory_ / "user");
    replace_file(directory_ / "user/user.db", std::string(1000, 'x'));
    engine->user().apply({Kind::kAdd, "zibby"});
    ASSERT_TRUE(wait_until([&] { return engine->get_error().contains("the store is corrupt"); }));

    std::filesystem::remove(directory_ / "user/user.db");
    ASSERT_TRUE(wait_until([&] { return engine->get_error().empty(); }));
    EXPECT_EQ(get_content(load_engine(pack_paths)->user()).added, std::multiset{find_row("zibby")});
}

}  // namespace
}  // namespace ninekey
