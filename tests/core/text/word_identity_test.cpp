#include "core/text/word_identity.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "builder/layout_text.hpp"
#include "core/text/case_ranges.hpp"
#include "core/text/unicode.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

template <class Visit>
void for_each_shipped_layout(Visit visit) {
    for (const auto& entry : std::filesystem::directory_iterator(NINEKEY_PACKS "/layouts")) {
        SCOPED_TRACE(entry.path().filename());
        visit(read_layout(Input(entry.path()).text()));
    }
}

TEST(WordIdentity, JoinsTheCasesOfEveryLetterAndSeparatesTheLetters) {
    for_each_shipped_layout([](const Layout& layout) {
        const auto write = [&](unsigned letter) {
            return std::string(WordText(layout, {{static_cast<Letter>(letter)}, 1}).view());
        };
        for (unsigned letter = 1; letter < layout.first.back(); ++letter) {
            EXPECT_TRUE(is_same_word(write(letter), write(letter | kUpper))) << write(letter);
            EXPECT_EQ(hash_word(write(letter)), hash_word(write(letter | kUpper)));
            for (unsigned other = 1; other < letter; ++other)
                EXPECT_FALSE(is_same_word(write(letter), write(other))) << write(letter);
        }
    });
}

TEST(WordIdentity, FirmwareFoldsEveryLetterAsTheUnicodeLibraryDoes) {
    for_each_shipped_layout([](const Layout& layout) {
        for (const char32_t character : layout.characters) {
            // `hash_word` folds these itself.
            if (character < 0x80 || character == U'İ' || character == U'ı') continue;
            EXPECT_EQ(fold_case_by_ranges(character), unicode::fold_case(character));
        }
    });
}

TEST(WordIdentity, FindsFormsOnlyAtApostrophes) {
    for (const char* form : {"Zibby", "zibby's", "ZIBBY’LL", "l'Zibby", "d’Zibby's"})
        EXPECT_TRUE(is_form_of(form, "zibby")) << form;
    for (const char* other : {"zib", "zibbys", "mczibby", "zibby-lou", "zib'by"})
        EXPECT_FALSE(is_form_of(other, "zibby")) << other;
    EXPECT_FALSE(is_form_of("zibby's", "s"));
}

}  // namespace
}  // namespace ninekey
