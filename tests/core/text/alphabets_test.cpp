// Languages that have more letters together than one layout holds.
#include "core/text/alphabets.hpp"

#include <gmock/gmock.h>

#include <set>

#include "builder/layout_text.hpp"
#include "engine/text_buffer.hpp"
#include "hosted/user_export.hpp"
#include "support/packs.hpp"

namespace ninekey {
namespace {

Layout read_shipped_layout(const std::string& language) {
    return read_layout(Input(NINEKEY_PACKS "/layouts/" + language + ".txt").text());
}

std::string build_language_pack(const std::string& language,
                                std::initializer_list<const char*> words) {
    Model model;
    for (const char* word : words) model.words.push_back({word});
    SkippedWords skipped;
    return write_pack(model, read_shipped_layout(language), {}, skipped);
}

void expect_every_letter(const Alphabets& alphabets, const Layout& language) {
    for (std::uint8_t key = kPunctuationKey; key <= 9; ++key) {
        Spelling letters;
        for (Letter letter = language.first[key]; letter < language.first[key + 1U]; ++letter)
            letters.push_back(letter);
        const Spelling merged = alphabets.spell(language, letters);
        EXPECT_EQ(alphabets.write(merged).view(), WordText(language, letters).view());
        EXPECT_EQ(alphabets.front().get_keys(merged), language.get_keys(letters));

        std::set<std::string> tapped;
        Spelling word = {{alphabets.front().first[key]}, 1};
        for (int tap = 0; tap < 60; ++tap, word = alphabets.advance_last_letter(word))
            tapped.emplace(alphabets.write(word).view());
        for (const Letter letter : letters)
            EXPECT_THAT(tapped, testing::Contains(WordText(language, {{letter}, 1}).view()));
    }
}

TEST(Alphabets, KeepEveryLetterOfEveryLanguage) {
    const std::vector<std::vector<std::string>> combinations = {{"en", "de"},
                                                                {"vi", "en"},
                                                                {"vi", "ru"},
                                                                {"ru", "vi"},
                                                                {"fr", "el", "vi"},
                                                                {"ru", "el", "ar", "he"},
                                                                {"vi", "en", "uk", "he"}};
    for (const auto& combination : combinations) {
        SCOPED_TRACE(testing::PrintToString(combination));
        std::array<Layout, kMostLanguages> layouts{};
        std::vector<const Layout*> languages;
        languages.reserve(combination.size());
        for (const std::string& language : combination)
            languages.push_back(&(layouts[languages.size()] = read_shipped_layout(language)));
        std::array<Layout, kMostLanguages> storage{};
        const Alphabets alphabets = Alphabets::merge(languages, storage).value();
        for (const Layout* language : languages) expect_every_letter(alphabets, *language);
    }
}

TEST(Alphabets, TypeAndLearnInBothLanguages) {
    const std::string vietnamese = build_language_pack("vi", {"việt", "nghĩa", "được"});
    const Input russian(NINEKEY_PACKS "/ru.pack");
    for (const bool is_swapped : {false, true}) {
        std::array packs = {view_pack(vietnamese), view_pack(russian.bytes())};
        if (is_swapped) std::swap(packs[0], packs[1]);
        const OwnedUserModel user(packs);
        TextBuffer buffer(packs, user.model());
        press_keys(buffer, "5642360");
        EXPECT_EQ(buffer.text(), "Привет ");
        buffer.insert("Зюзябра ựỵặ được ");
        for (const auto& [keys, expected] :
             {std::pair("3939262", "Зюзябра"), {"892", "ựỵặ"}, {"3862", "được"}}) {
            press_keys(buffer, keys);
            EXPECT_THAT(buffer.text(), testing::EndsWith(expected));
            buffer.cancel();
        }
        EXPECT_THAT(export_user(user.model()), testing::HasSubstr("привет Зюзябра ựỵặ được"));
    }
}

TEST(Alphabets, HaveShiftIfAnyLanguageHasCapitals) {
    const std::string arabic = build_language_pack("ar", {"بيت"});
    const Input english(NINEKEY_PACKS "/en.pack");
    const std::array packs = {view_pack(arabic), view_pack(english.bytes())};
    const OwnedUserModel user(packs);
    TextBuffer buffer(packs, user.model());
    press_keys(buffer, "435560#96753");
    EXPECT_EQ(buffer.text(), "Hello World");
}

TEST(Alphabets, ClassicModeUsesThePunctuationOfTheScript) {
    const std::string persian = build_language_pack("fa", {"سلام"});
    const OwnedUserModel user(view_pack(persian));
    TextBuffer buffer(view_pack(persian), user.model(), {}, TextBuffer::Ranking::kClassic);
    press_keys(buffer, "11*1**");
    EXPECT_EQ(buffer.text(), ".،؟");
}

}  // namespace
}  // namespace ninekey
