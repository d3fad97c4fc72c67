// A model, with its network after an empty line, is rejected or makes a valid pack. A binary
// KenLM model is rejected or has only known tokens.
#include <algorithm>

#include "builder/conversion/kenlm_reader.hpp"
#include "fuzz.hpp"

namespace ninekey {
namespace {

void check_kenlm_model(std::string_view bytes) {
    KenlmModel model;
    try {
        model = read_kenlm_model(bytes);
    } catch (const std::runtime_error&) {
        return;
    }
    for (const Ngram& ngram : model.ngrams)
        expect(std::ranges::max(ngram.tokens) < model.words.size(), "each token has a word");
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    static const Layout layout = LetterCounts().build_layout();
    const std::string_view text = to_text(data, size);
    if (text.starts_with("mmap lm")) {
        check_kenlm_model(text);
        return 0;
    }
    const std::size_t split = std::min(text.find("\n\n"), size);
    Model model;
    const auto read = [&] {
        read_model(text.substr(0, split), model);
        read_network(text.substr(split), model);
    };
    if (!accepts(text, read)) return 0;
    std::string bytes;
    try {
        SkippedWords skipped;
        bytes = write_pack(model, layout, {}, skipped);
    } catch (const std::runtime_error&) {
        return 0;  // The model is inconsistent.
    }
    expect(view_pack(bytes).verify() == Pack::Status::kOk, "its pack is valid");
    return 0;
}
