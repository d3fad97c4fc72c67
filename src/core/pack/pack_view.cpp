#include "core/pack/pack_view.hpp"

#include "core/model/printable_text.hpp"
#include "ninekey/features.hpp"

namespace ninekey {
namespace {

std::string_view read_text(ArrayReader& reader) {
    const auto text = reader.read_array<char>();
    return {text.data(), text.size()};
}

const Layout* read_stored_layout(ArrayReader& reader) {
    const auto layouts = reader.read_array<Layout>();
    reader.expect(layouts.size() == 1 && layouts[0].is_valid());
    return layouts.data();
}

}  // namespace

/// Opens one section at a time, and records whether all that were read are valid.
class PackView::SectionReader {
public:
    explicit SectionReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[gnu::noinline]] ArrayReader& open(SectionTag tag) {
        const SectionTable table(bytes_.data());
        const SectionExtent extent = table.find_extent(tag);
        const bool is_omitted = tag > SectionTag::kBounds && extent.size == 0;
        is_loaded_ =
            tag <= SectionTag::kWords || (bytes_.size() == table.header().file_size && !is_omitted);
        if (is_loaded_) reader_.set_section(bytes_.subspan(extent.offset, extent.size));
        return resume();
    }

    ConversionSection open_conversion() {
        ArrayReader& reader = open(SectionTag::kConversion);
        return is_loaded_ ? ConversionSection(reader) : ConversionSection();
    }

    /// Continues the section that was opened last.
    ArrayReader& resume() { return is_loaded_ ? reader_ : empty_reader_; }

    /// Has no effect for a Pack::Parts::kWords prefix, which lacks the sections to compare.
    void expect(bool condition) {
        reader_.expect(condition ||
                       bytes_.size() != SectionTable(bytes_.data()).header().file_size);
    }

    [[nodiscard]] bool is_valid() const { return reader_.is_valid(); }

private:
    std::span<const std::byte> bytes_;
    ArrayReader reader_;
    ArrayReader empty_reader_;  // for a section that is omitted, or follows a kWords prefix
    bool is_loaded_ = true;
};

PackView::PackView(std::span<const std::byte> bytes) : PackView(SectionReader(bytes)) {}

// Constructing each member in place takes less firmware code than assigning it.
PackView::PackView(SectionReader sections)
    : language(read_text(sections.open(SectionTag::kMetadata))),
      credits(read_text(sections.resume())),
      layout(read_stored_layout(sections.open(SectionTag::kLayout))),
      words(sections.open(SectionTag::kWords), layout),
      counts(sections.open(SectionTag::kCounts).read_bits()),
      contexts(sections.open(SectionTag::kContexts)),
      network(kHasNetwork ? Network(sections.open(SectionTag::kNetwork)) : Network()),
      letters(sections.open(SectionTag::kLetters)),
      prefixes(sections.open(SectionTag::kAffixes), layout),
      suffixes(sections.resume(), layout),
      bounds(sections.open(SectionTag::kBounds)),
      number_suffixes(read_text(sections.open(SectionTag::kNumberSuffixes))),
      emoji(kIsSmall ? EmojiTable() : EmojiTable(sections.open(SectionTag::kEmoji))),
      conversion(kHasConversion ? sections.open_conversion() : ConversionSection()) {
    if (!kIsSmall) words.read_index(sections.open(SectionTag::kWordIndex));
    sections.expect(
        is_printable_text(number_suffixes) && letters.token_count() == kWordStart + 1 &&
        (contexts.token_count() == 0 || contexts.token_count() == get_token(SpecialToken::kCount)));
    // Compose mode needs the phone's keys.
    if (kHasConversion && conversion.get_method() != InputMethod::kNone && sections.is_valid())
        sections.expect(!layout->has_keymap());
    is_valid = sections.is_valid();
}

}  // namespace ninekey
