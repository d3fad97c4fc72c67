// Replays tests/scenarios through a text buffer.
#include <ranges>

#include "engine/pack_discovery.hpp"
#include "engine/text_buffer.hpp"
#include "formatting/format_text.hpp"
#include "hosted/user_export.hpp"
#include "hosted/word_listing.hpp"
#include "support/scenarios.hpp"

namespace ninekey {
namespace {

std::vector<std::string> get_pack_paths(std::string_view languages) {
    std::vector<std::string> paths;
    for (const auto code : std::views::split(languages, ','))
        paths.push_back(format_text(NINEKEY_TEST_PACKS "/{}.pack", std::string_view(code)));
    return paths;
}

struct Languages {
    explicit Languages(std::string_view codes) : files(get_pack_paths(codes), Pack::Parts::kAll) {}

    PackFiles files;
    OwnedUserModel user{files.packs()};
};

class BufferPlayer {
public:
    explicit BufferPlayer(const Scenario& scenario)
        : languages_(std::make_unique<Languages>(scenario.languages)),
          buffer_(languages_->files.packs(), languages_->user.model(), scenario.options,
                  scenario.is_classic ? TextBuffer::Ranking::kClassic
                                      : TextBuffer::Ranking::kPredictive) {}

    void play(const Step& step) {
        const auto& [line, verb, text, kind] = step;
        if (verb == "keys") return press_keys(buffer_, text);
        if (verb == "insert") return buffer_.insert(text);
        if (verb == "paste") return buffer_.paste(text);
        if (verb == "select") return buffer_.select(std::stoul(text));
        if (verb == "pick") return buffer_.pick(std::stoul(text));
        if (verb == "pick_with_space") return buffer_.pick_with_space(std::stoul(text));
        if (verb == "syllable") return buffer_.pick_syllable(std::stoul(text));
        if (verb == "timeout") return buffer_.time_out();
        if (verb == "cancel") return buffer_.cancel();
        if (verb == "reset") return buffer_.reset();
        if (verb == "mode") return set_mode(text);
        if (verb == "lang") return set_languages(text);
        if (verb == "reimport") return reimport_user();
        if (verb == "screen") {
            EXPECT_EQ(buffer_.text(), text);
        } else if (verb == "offers" || verb == "lacks") {
            EXPECT_EQ(find_candidate_kind(step), kind);
        } else if (verb == "words") {
            EXPECT_EQ(get_first_line(list_words(buffer_.packs(), buffer_.user(), text)), kind);
        } else if (verb == "reports") {
            EXPECT_EQ(buffer_.session().word_change().word, text);
            constexpr std::array kChanges = {"", "forgotten", "blocked", "unblocked"};
            EXPECT_EQ(kChanges[std::to_underlying(buffer_.session().word_change().kind)], kind);
        } else {
            EXPECT_TRUE(buffer_.user().apply(step.to_change()));
        }
    }

private:
    void set_mode(std::string_view name) { EXPECT_TRUE(buffer_.set_mode(parse_mode(name))); }

    void set_languages(std::string_view codes) {
        auto next = std::make_unique<Languages>(codes);
        buffer_.finish_learning();
        copy_user_data(buffer_.user(), next->user.model());
        buffer_.set_languages(next->files.packs(), next->user.model());
        languages_ = std::move(next);
    }

    void reimport_user() {
        const std::string text = export_user(buffer_.user());
        buffer_.user().apply({Change::Kind::kClear, {}});
        EXPECT_FALSE(merge_export(text, buffer_.user()));
    }

    /// Returns "" if the step's word is not a candidate.
    std::string_view find_candidate_kind(const Step& step) {
        std::vector<std::string> words;
        words.reserve(buffer_.candidate_count());
        for (std::size_t index = 0; index < buffer_.candidate_count(); ++index)
            words.emplace_back(buffer_.candidate(index).text());
        const auto index = step.find_word(words);
        return index ? name_of(buffer_.candidate(*index).kind) : "";
    }

    std::unique_ptr<Languages> languages_;
    TextBuffer buffer_;
};

class Scenarios : public testing::TestWithParam<Scenario> {};

TEST_P(Scenarios, Replay) {
    replay<BufferPlayer>(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Session, Scenarios, testing::ValuesIn(read_scenarios()), format_test_name);

}  // namespace
}  // namespace ninekey
