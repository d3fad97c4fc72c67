// A layout or a keymap is rejected, or it round-trips through text and its letters can be typed.
#include "builder/keymap_layout.hpp"
#include "builder/layout_text.hpp"
#include "fuzz.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

void type_letters(const Layout& layout, const std::string& text) {
    Model model;
    for (std::uint8_t key = 2; key <= layout.get_last_key(); ++key) {
        Spelling word;
        word.push_back(layout.get_key_start(key) | kUpper);
        word.push_back(static_cast<Letter>(layout.get_key_start(key + 1U) - 1));
        model.words.push_back({std::string(WordText(layout, word).view())});
    }
    SkippedWords skipped;
    const std::string bytes = write_pack(model, layout, {}, skipped);
    const Pack pack = view_pack(bytes);
    expect(pack.verify() == Pack::Status::kOk, "its pack is valid");
    const SmallUser user(pack);
    TextBuffer buffer(pack, user.model);
    press_keys(buffer, "22aa1033gg12*0##77tt<<<#99zz*1");
    buffer.insert(text);
    check_utf8(buffer.text());
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    static const Layout latin = LetterCounts().build_layout();
    const std::string_view text = to_text(data, size);
    Layout layout = Layout::empty();
    KeymapDefinition keymap;
    std::string printed;
    if (accepts(text, [&] { layout = read_layout(text); })) {
        printed = write_layout(layout);
        expect(write_layout(read_layout(printed)) == printed, "the layout round-trips");
    } else if (accepts(text, [&] { keymap = read_keymap(text); })) {
        try {
            layout = apply_keymap(keymap, latin);
        } catch (const std::runtime_error&) {
            return 0;
        }
        printed = write_keymap(layout);
        expect(write_keymap(apply_keymap(read_keymap(printed), layout)) == printed,
               "the keymap round-trips");
    } else {
        return 0;
    }
    expect(layout.is_valid(), "the layout is valid");
    // Building a pack is much slower than parsing, so only some inputs do it.
    if (size % 16 == 0) type_letters(layout, printed);
    return 0;
}
