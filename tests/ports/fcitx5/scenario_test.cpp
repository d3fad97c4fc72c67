// Replays tests/scenarios through Fcitx5. Steps that have no key, such as blocking a word, modify
// the store while the field is unfocused, as the command would.
#include "desktop.hpp"
#include "engine/engine.hpp"
#include "engine/text_buffer.hpp"
#include "support/scenarios.hpp"

namespace ninekey {
namespace {

// This scenario erases inserted text, which another session learns here, and a session unlearns
// only its own words. Learning.ErasingUnlearnsOnlyTheErasedOccurrence covers the same behavior.
constexpr std::string_view kNeedsOneSession = "= backspace unlearns";

fcitx::CapabilityFlags get_flags(Session::Field field) {
    using enum fcitx::CapabilityFlag;
    // In the order of Session::Field.
    constexpr std::array<fcitx::CapabilityFlags, kFieldNames.size()> kFlags = {
        {NoFlag, Name, Email, Url, {NoAutoUpperCase, NoSpellCheck}, Sensitive, Number}};
    return Desktop::kDefaultFlags | kFlags.at(static_cast<std::size_t>(field));
}

class DesktopPlayer {
public:
    explicit DesktopPlayer(const Scenario& scenario) : scenario_(scenario) {
        desktop_.install_languages(scenario.languages);
        desktop_.set_option("Languages", scenario.languages);
        desktop_.set_option("Sentence", scenario.options.sentence ? "True" : "False");
        desktop_.set_option("Learn", scenario.options.learn ? "True" : "False");
        desktop_.open_field(get_flags(scenario.options.field));
        // In a number field, the number pad types what is printed on it.
        desktop_.uses_remote = scenario.options.field == Session::Field::kNumber;
    }

    void play(const Step& step) {
        const auto& [line, verb, text, kind] = step;
        TextField& field = *desktop_.field;
        if (verb == "keys") return desktop_.type_keys(text);
        if (verb == "reset") return desktop_.open_field(get_flags(scenario_.options.field));
        if (verb == "cancel") {
            if (!field.preedit.empty()) desktop_.tap_key(FcitxKey_Escape);
        } else if (verb == "pick") {
            field.inputPanel().candidateList()->candidate(std::stoi(text)).select(&field);
        } else if (verb == "syllable") {
            desktop_.type_keys(std::string(std::stoul(text), '#') + '>');
        } else if (verb == "screen") {
            EXPECT_EQ(field.get_displayed_text(), text);
        } else if (verb == "offers" || verb == "lacks") {
            EXPECT_EQ(step.find_word(field.get_candidates()).has_value(), verb == "offers");
        } else {
            change_store(step);
        }
    }

private:
    void change_store(const Step& step) {
        const auto& [line, verb, text, kind] = step;
        TextField& field = *desktop_.field;
        field.focusOut();
        Engine engine(InstalledLanguages(NINEKEY_TEST_PACKS).resolve_paths(scenario_.languages),
                      Pack::Parts::kAll);
        engine.wait_for_writers();
        engine.load();
        if (verb == "insert") {
            TextBuffer(engine.packs(), engine.user(), scenario_.options).insert(text);
        } else {
            EXPECT_TRUE(engine.user().apply(step.to_change()));
        }
        sentinel_ += "pw";
        EXPECT_TRUE(engine.user().apply({Change::Kind::kAdd, sentinel_}));
        engine.flush();
        wait_for_sentinel();

        // Predictions follow only a space from the keypad, so that one is typed.
        const bool types_space = verb == "insert" && text.ends_with(' ');
        if (verb == "insert") field.text += text.substr(0, text.size() - (types_space ? 1 : 0));
        field.focusIn();
        field.report_text();
        if (types_space) desktop_.type_keys("0");
    }

    /// The addon reloads the store in the background. It has loaded a change once it offers the
    /// sentinel word, which was added in the same write.
    void wait_for_sentinel() {
        auto scenario_field = std::exchange(desktop_.field, nullptr);
        // An address field starts in predict mode in every language.
        desktop_.open_field({fcitx::CapabilityFlag::Preedit, fcitx::CapabilityFlag::Email});
        desktop_.wait_until([this] {
            for (const char letter : sentinel_) desktop_.type_keys(letter == 'p' ? "7" : "9");
            const bool is_offered =
                std::ranges::contains(desktop_.field->get_candidates(), sentinel_);
            desktop_.tap_key(FcitxKey_Escape);
            return is_offered;
        });
        desktop_.field->focusOut();
        desktop_.field = std::move(scenario_field);
    }

    std::string sentinel_ = "pwwp";
    const Scenario& scenario_;
    Desktop desktop_;
};

class Scenarios : public testing::TestWithParam<Scenario> {};

TEST_P(Scenarios, Replay) {
    if (GetParam().title == kNeedsOneSession) GTEST_SKIP() << "the scenario needs a single session";
    const std::set<std::string> library_verbs = {"select",   "pick_with_space", "mode",
                                                 "timeout",  "paste",           "lang",
                                                 "reimport", "words",           "reports"};
    if (GetParam().is_classic || std::ranges::any_of(GetParam().steps, [&](const Step& step) {
            return library_verbs.contains(step.verb);
        }))
        GTEST_SKIP() << "the scenario needs a call that has no key";
    replay<DesktopPlayer>(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Fcitx5, Scenarios, testing::ValuesIn(read_scenarios()), format_test_name);

}  // namespace
}  // namespace ninekey
