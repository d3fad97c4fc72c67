// A list is rejected, or its words and counts make a valid pack.
#include "builder/dictionary.hpp"
#include "fuzz.hpp"
#include "word_list/word_list.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    const std::string_view text = to_text(data, size);
    const auto visit = [&](std::string_view word, std::optional<double> count) {
        expect(!word.empty() && word.begin() >= text.begin() && word.end() <= text.end(),
               "a word is a substring of the input");
        expect(!count || (*count >= 0 && *count < 1e18), "a count is within its range");
    };
    // Building a pack is much slower than parsing, so only some inputs do it.
    if (!accepts(text, [&] { read_word_list(text, visit); }) || size % 16 != 0) return 0;

    LetterCounts letters;
    letters.add(text);
    const Layout layout = letters.build_layout();
    Trainer trainer(layout);
    trainer.add_list(text, 1);
    if (size % 32 == 0) trainer.add_text(text, 1);
    if (size % 48 == 0) trainer.add_offensive(text);
    std::string bytes;
    try {
        Model model = trainer.finish({.both_cases = size % 64 == 0});
        SkippedWords skipped;
        if (size % 80 == 0) add_dictionary(text, layout, model, skipped);
        bytes = write_pack(model, layout, {}, skipped);
    } catch (const std::runtime_error&) {
        return 0;  // No word can be typed.
    }
    expect(view_pack(bytes).verify() == Pack::Status::kOk, "its pack is valid");
    return 0;
}
