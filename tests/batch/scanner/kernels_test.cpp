// Compares each kernel build that this CPU supports with a scalar reference.
#include "batch/scanner/kernels.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "ninekey/keypad.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

template <class Check>
void for_each_random_text(Check check) {
    for (int level = 0; level <= static_cast<int>(detect_instruction_set()); ++level) {
        const Kernels& build = select_kernels(static_cast<InstructionSet>(level));
        for (unsigned seed = 0; seed < 300; ++seed) {
            SCOPED_TRACE(seed);
            Random random(seed);
            std::vector<std::string> pieces = {"\n", "\r\n", " ", ":", "a", std::string(70, ' ')};
            for (std::size_t remaining = random.draw_integer(0, 30); remaining > 0; --remaining) {
                pieces.emplace_back(1, static_cast<char>(random.draw_integer(0, 255)));
            }
            const std::string text = random.draw_text(pieces, 0, 200);
            // Exactly sized, so that ASan sees a read past the end.
            const std::vector<char> exact(text.begin(), text.end());
            check(build, std::string_view(exact.data(), exact.size()), random);
        }
    }
}

bool get_bit(const std::vector<std::uint64_t>& bitmap, std::size_t offset) {
    return (bitmap[offset / kBlockSize] >> offset % kBlockSize & 1) != 0;
}

TEST(Kernels, ScanWritesKeysDelimitersAndSlowPathBitmap) {
    for_each_random_text([](const Kernels& build, std::string_view text, Random& random) {
        std::string keys(text.size() + kBlockSize, '\0');
        std::vector<std::uint32_t> delimiters(text.size() + kBlockSize);
        std::vector<std::uint64_t> slow_path(count_blocks(text.size()) + 1);
        const Separators separators =
            random.pick(std::vector<Separators>{kWholeLines, {':', ':'}, {':', ' '}});
        const ScanResult result = build.scan(text, separators, {keys.data(), delimiters.data()});
        delimiters.resize(result.delimiter_count);
        const bool has_slow_path = build.find_slow_path(text, slow_path.data());
        ASSERT_EQ(has_slow_path, std::ranges::any_of(slow_path, std::identity()));
        ASSERT_EQ(result.is_printable, !has_slow_path && !text.contains('\r'));

        std::vector<std::uint32_t> expected_delimiters;
        for (std::uint32_t offset = 0; offset < text.size(); ++offset) {
            const auto byte = static_cast<unsigned char>(text[offset]);
            if (byte == '\n' || std::ranges::contains(separators, text[offset]))
                expected_delimiters.push_back(offset);
            const bool is_printable = byte >= ' ' && byte <= '~';
            const bool is_terminator = byte == '\n' || text.substr(offset, 2) == "\r\n";
            ASSERT_EQ(get_bit(slow_path, offset), !is_printable && !is_terminator) << offset;
            ASSERT_TRUE(!is_printable || keys[offset] == key_of(byte)) << offset;
        }
        ASSERT_EQ(delimiters, expected_delimiters);
    });
}

TEST(Kernels, HasAsciiKeysDetectsAnyDifference) {
    for_each_random_text([](const Kernels& build, std::string_view, Random& random) {
        std::string text = random.draw_text({"a", "Z", "5", " ", "~"}, kMinComparedSize, 70);
        std::string keys = keys_of(text);
        ASSERT_TRUE(build.has_ascii_keys(text, keys.data()));
        const std::size_t offset = random.draw_integer(0, text.size() - 1);
        char& changed = random.draw_one_in(2) ? text[offset] : keys[offset];
        changed = static_cast<char>(changed ^ (&changed == &text[offset] ? 0x80 : 1));
        ASSERT_FALSE(build.has_ascii_keys(text, keys.data()));
    });
}

TEST(Kernels, SkipLinesCountsOnlyNonBlankLines) {
    for_each_random_text([](const Kernels& build, std::string_view text, Random& random) {
        const std::size_t line_count = random.draw_integer(0, 30);
        SkipResult expected{0, 0};
        while (expected.line_count < line_count && expected.byte_count < text.size()) {
            const std::size_t end =
                std::min(text.find('\n', expected.byte_count), text.size() - 1) + 1;
            const auto is_non_whitespace = [](unsigned char byte) { return byte > ' '; };
            if (std::any_of(text.begin() + expected.byte_count, text.begin() + end,
                            is_non_whitespace))
                ++expected.line_count;
            expected.byte_count = end;
        }
        const SkipResult skipped = build.skip_lines(text, line_count);
        ASSERT_EQ(skipped.line_count, expected.line_count);
        ASSERT_EQ(skipped.byte_count, expected.byte_count);
    });
}

TEST(Kernels, MatchProbesSetsOffsetsWhereAllProbesMatch) {
    for_each_random_text([](const Kernels& build, std::string_view, Random& random) {
        const std::string keys = random.draw_text({"2", "3"}, 3 * kBlockSize, 3 * kBlockSize);
        Probes probes{};
        for (Probe& probe : probes) probe = {random.draw_integer(0, kBlockSize), random.pick(keys)};
        std::vector<std::uint64_t> hits(2);
        const bool has_hits = build.match_probes(keys.data(), hits.size(), probes, hits.data());
        ASSERT_EQ(has_hits, (hits[0] | hits[1]) != 0);
        for (std::size_t offset = 0; offset < 2 * kBlockSize; ++offset) {
            const auto matches = [&](Probe probe) {
                return keys[offset + probe.offset] == probe.key;
            };
            ASSERT_EQ(get_bit(hits, offset), std::ranges::all_of(probes, matches));
        }
    });
}

}  // namespace
}  // namespace ninekey
