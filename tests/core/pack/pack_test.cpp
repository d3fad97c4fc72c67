#include "ninekey/pack.hpp"

#include <gtest/gtest.h>

#include "builder/pack_reader.hpp"
#include "engine/text_buffer.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

constexpr SectionTag kUnknownTag = SectionTag::kFirstUnknown;

std::vector<PackSection> split_sections(const std::string& bytes) {
    const SectionTable table(bytes.data());
    std::vector<PackSection> sections;
    for (std::size_t index = 0; index < table.size(); ++index) {
        const auto [offset, size] = table.find_extent(table.get_tag(index));
        sections.push_back({table.get_tag(index), table[index].flags, bytes.substr(offset, size)});
    }
    return sections;
}

Pack view_words_prefix(const std::string& bytes) {
    const auto [offset, size] = SectionTable(bytes.data()).find_extent(SectionTag::kWords);
    return Pack(std::as_bytes(std::span(bytes)).first(offset + size), Pack::Parts::kWords);
}

/// Writes the pack's model again, which reads the words, the n-grams and the network.
std::string rebuild_pack(const Pack& pack) {
    SkippedWords skipped;
    return write_pack(extract_model(pack), *PackView(pack).layout,
                      {std::string(pack.language()), std::string(pack.credits())}, skipped);
}

TEST(Pack, ExposesItsMetadata) {
    const std::string bytes = build_small_pack();
    EXPECT_EQ(view_pack(bytes).verify(), Pack::Status::kOk);
    EXPECT_EQ(view_pack(bytes).language(), "xx");
    EXPECT_EQ(view_pack(bytes).credits().substr(0, 14), "Made up\nEmoji ");
    EXPECT_EQ(PackView(view_pack(bytes)).number_suffixes, "st nd ème");
}

TEST(Pack, RejectsEveryTruncation) {
    const std::string bytes = build_small_pack();
    for (std::size_t size = 1; size < bytes.size(); ++size)
        ASSERT_EQ(view_pack({bytes.data(), size}).status(), Pack::Status::kCut) << size;
}

TEST(Pack, RejectsAnotherFileType) {
    EXPECT_EQ(view_pack("good\nhome\n").status(), Pack::Status::kNotAPack);
}

TEST(Pack, RejectsALaterVersion) {
    std::string bytes = build_small_pack();
    bytes[offsetof(PackHeader, version)] = PackHeader::kMaxVersion + 1;
    EXPECT_EQ(view_pack(bytes).status(), Pack::Status::kNewer);
}

TEST(Pack, SkipsAnUnknownOptionalSectionAtAnyPosition) {
    const std::string original = build_small_pack();
    const std::string expected = rebuild_pack(view_pack(original));
    for (std::ptrdiff_t index = 0; index <= std::ssize(split_sections(original)); ++index) {
        SCOPED_TRACE(index);
        std::vector<PackSection> sections = split_sections(original);
        sections.insert(sections.begin() + index, {kUnknownTag, 0, std::string(24, 'x')});
        std::string bytes = assemble_pack(sections);
        ASSERT_EQ(view_pack(bytes).verify(), Pack::Status::kOk);
        EXPECT_EQ(rebuild_pack(view_pack(bytes)), expected);
        EXPECT_EQ(view_words_prefix(bytes).verify(Pack::Parts::kWords), Pack::Status::kOk);
        ++bytes[SectionTable(bytes.data()).find_extent(kUnknownTag).offset];
        EXPECT_EQ(view_pack(bytes).verify(), Pack::Status::kDamaged);
    }
}

TEST(Pack, ReportsAnUnknownRequiredSectionAsNewer) {
    std::vector<PackSection> sections = split_sections(build_small_pack());
    sections.push_back({kUnknownTag, SectionEntry::kRequired, std::string(8, 'x')});
    const std::string bytes = assemble_pack(sections);
    EXPECT_EQ(view_pack(bytes).status(), Pack::Status::kNewer);
    EXPECT_EQ(view_words_prefix(bytes).status(), Pack::Status::kNewer);
}

TEST(Pack, FindsSectionsByTag) {
    const std::string original = build_small_pack();
    std::vector<PackSection> sections = split_sections(original);
    std::reverse(sections.begin() + std::to_underlying(SectionTag::kCounts), sections.end());
    const std::string bytes = assemble_pack(sections);
    ASSERT_EQ(view_pack(bytes).verify(), Pack::Status::kOk);
    EXPECT_EQ(rebuild_pack(view_pack(bytes)), rebuild_pack(view_pack(original)));
}

TEST(Pack, RejectsAMissingSection) {
    const std::vector<PackSection> original = split_sections(build_small_pack());
    for (std::ptrdiff_t index = 0; index <= std::to_underlying(SectionTag::kBounds); ++index) {
        std::vector<PackSection> sections = original;
        sections.erase(sections.begin() + index);
        EXPECT_EQ(view_pack(assemble_pack(sections)).status(), Pack::Status::kDamaged) << index;
    }
}

TEST(Pack, OpensWithoutNumberSuffixesAndEmoji) {
    std::vector<PackSection> sections = split_sections(build_small_pack());
    for (const SectionTag tag : {SectionTag::kEmoji, SectionTag::kNumberSuffixes}) {
        ASSERT_EQ(sections.back().tag, tag);
        EXPECT_EQ(sections.back().flags, 0);
        sections.pop_back();
    }
    const std::string bytes = assemble_pack(sections);
    ASSERT_EQ(view_pack(bytes).verify(), Pack::Status::kOk);
    const PackView view(view_pack(bytes));
    EXPECT_EQ(view.number_suffixes, "");
    EXPECT_EQ(view.emoji.size(), 0U);
    EXPECT_TRUE(view.emoji.find(0).empty());

    // The omitted sections do not disable the checks across sections.
    sections[std::to_underlying(SectionTag::kLetters)].bytes =
        sections[std::to_underlying(SectionTag::kContexts)].bytes;
    EXPECT_EQ(view_pack(assemble_pack(sections)).status(), Pack::Status::kDamaged);
}

TEST(Pack, RejectsUnprintableNumberSuffixes) {
    for (const char* suffixes : {"st\nnd", "st \x1B", "\xC3", "\xC2\x85"})
        EXPECT_EQ(view_pack(build_pack("good\n", {}, {}, {}, suffixes)).status(),
                  Pack::Status::kDamaged);
}

TEST(Pack, RebuildKeepsEmojiAndNumberSuffixes) {
    const std::string original = build_small_pack();
    const std::string rebuilt = rebuild_pack(view_pack(original));
    const auto expected = split_sections(original);
    const auto actual = split_sections(rebuilt);
    ASSERT_EQ(actual.size(), expected.size());
    for (const SectionTag tag :
         {SectionTag::kMetadata, SectionTag::kNumberSuffixes, SectionTag::kEmoji})
        EXPECT_EQ(actual[std::to_underlying(tag)].bytes, expected[std::to_underlying(tag)].bytes);
}

TEST(Pack, LimitsTheSectionCount) {
    std::vector<PackSection> sections = split_sections(build_small_pack());
    sections.resize(PackHeader::kMaxSectionCount, {kUnknownTag, 0, {}});
    EXPECT_EQ(view_pack(assemble_pack(sections)).verify(), Pack::Status::kOk);
    sections.push_back(sections.back());
    EXPECT_EQ(view_pack(assemble_pack(sections)).status(), Pack::Status::kDamaged);
}

TEST(Pack, EveryCorruptByteFailsVerificationAndIsMemorySafe) {
    const std::string original = build_small_pack();
    Random random(1);
    for (std::size_t offset = 0; offset < original.size(); ++offset) {
        std::string bytes = original;
        bytes[offset] =
            static_cast<char>(bytes[offset] ^ static_cast<int>(random.draw_integer(1, 255)));
        const Pack pack = view_pack(bytes);
        ASSERT_NE(pack.verify(), Pack::Status::kOk) << offset;
        if (pack.status() != Pack::Status::kOk) continue;
        const HeapBuffer memory(UserModel::memory_needed({16, 16}));
        TextBuffer buffer(pack, UserModel::create(pack, {16, 16}, memory.bytes()).value());
        press_keys(buffer, "46637*0931<<0383");
    }
}

}  // namespace
}  // namespace ninekey
