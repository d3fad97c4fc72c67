// An affix file, with its dictionary after an empty line, is rejected or expands within the limit.
#include "fuzz.hpp"
#include "word_list/hunspell.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    const std::string_view text = to_text(data, size);
    const std::size_t split = std::min(text.find("\n\n"), size);
    std::string lines;
    const auto expand = [&] {
        lines = HunspellAffixes(text.substr(0, split)).expand(text.substr(split));
    };
    if (!accepts(text, expand)) return 0;
    std::size_t form_count = 1;
    for (const char byte : lines) {
        if (byte == ' ') ++form_count;
        if (byte == '\n') form_count = 1;
        expect(form_count <= HunspellAffixes::kMaxFormCount, "a stem's forms are within the limit");
    }
    return 0;
}
