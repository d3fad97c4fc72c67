// Each four bytes patch a valid pack, which must then be rejected or be safe to use.
#include "builder/layout_text.hpp"
#include "builder/pack_reader.hpp"
#include "core/model/printable_text.hpp"
#include "fuzz.hpp"
#include "hosted/word_listing.hpp"
#include "support/conversion_checks.hpp"

namespace ninekey {
namespace {

/// A patch is a section index (the last one means the header), a 16-bit offset and a value, so
/// that small sections get as many patches as large ones.
std::string apply_patches(const std::string& original, std::string_view patches) {
    const SectionTable table(original.data());
    std::string bytes = original;
    for (; patches.size() >= 4; patches.remove_prefix(4)) {
        const std::size_t index = static_cast<std::uint8_t>(patches[0]) % (table.size() + 1);
        const SectionExtent extent = index < table.size()
                                         ? table.find_extent(table.get_tag(index))
                                         : SectionExtent{0, table.get_data_offset()};
        bytes[extent.offset + load<std::uint16_t>(&patches[1]) % extent.size] = patches[3];
    }
    return bytes;
}

void check_emoji(const PackView& view) {
    for (WordId id = 0; id < view.words.size(); ++id) {
        for (const std::uint16_t index : view.emoji.find(id))
            expect(index < view.emoji.size(), "an emoji index is in range");
    }
    for (std::size_t index = 0; index < view.emoji.size(); ++index)
        expect(is_printable_text(view.emoji[index]), "an emoji is printable");
}

void fuzz_conversion_pack(std::string_view input) {
    static const std::array originals = {build_conversion_pack(make_chinese_source()),
                                         build_conversion_pack(make_japanese_source()),
                                         build_conversion_pack(make_korean_source())};
    const std::string bytes =
        patch_conversion_section(originals[input.size() % originals.size()], input);
    const Pack pack = view_pack(bytes);
    if (pack.status() == Pack::Status::kOk)
        expect(are_conversions_well_formed(pack), "conversions are well formed");
}

void fuzz_pack(std::string_view input) {
    const std::string bytes = apply_patches(fuzz_pack_bytes(), input);
    const std::array loaded_packs = {view_pack(bytes), view_pack(fuzz_pack_bytes())};
    expect((loaded_packs[0].verify() == Pack::Status::kOk) == (bytes == fuzz_pack_bytes()),
           "verification detects all corruption");
    if (loaded_packs[0].status() != Pack::Status::kOk) return;
    check_emoji(PackView(loaded_packs[0]));

    const Packs packs(loaded_packs.data(), input.size() % 4 == 2 ? 2 : 1);
    const SmallUser user(packs);
    TextBuffer buffer(
        packs, user.model, {.sentence = input.size() % 4 == 1},
        input.size() % 4 == 3 ? TextBuffer::Ranking::kClassic : TextBuffer::Ranking::kPredictive);
    press_keys(buffer, "46637*0931<<03831022*>18022222220###22<<<<");
    buffer.insert("été good");
    (void)list_words(packs, user.model, "466");
    try {
        // `pack build` starts from these, and anyone can recompute the checksums of a corrupt pack.
        (void)write_layout(*PackView(loaded_packs[0]).layout);
        (void)extract_model(loaded_packs[0]);
    } catch (const std::runtime_error&) {
        // The model is inconsistent.
    }
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ninekey::fuzz_pack(ninekey::to_text(data, size));
    ninekey::fuzz_conversion_pack(ninekey::to_text(data, size));
    return 0;
}
