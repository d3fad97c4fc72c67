#include <gmock/gmock.h>

#include <set>
#include <unordered_map>

#include "converter_fixture.hpp"
#include "core/conversion/pinyin.hpp"
#include "support/conversion_checks.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Source = ConversionSource;

std::u16string to_keys(std::string_view reading) {
    std::u16string keys;
    for (const char letter : reading) {
        if (letter != '\'')
            keys += static_cast<char16_t>(
                '0' + conversion::pinyin::get_key(static_cast<char16_t>(letter)));
    }
    return keys;
}

std::u16string draw_keys(Random& random, const Source& source, std::size_t word_count) {
    std::u16string keys;
    for (; word_count > 0; --word_count) keys += to_keys(random.pick(source.entries).reading);
    return keys;
}

/// Scores every segmentation into full pinyin, from the source and not from the pack.
class ExhaustiveDecoder {
public:
    explicit ExhaustiveDecoder(const Source& source) : source_(source) {
        for (const Source::Entry& entry : source.entries)
            entry_keys_.push_back(to_keys(entry.reading));
    }

    /// Returns the least cost of each text.
    std::map<std::string, double> decode(std::u16string_view keys) {
        costs_.clear();
        extend(keys, {Source::kClauseStart}, {}, 0);
        return costs_;
    }

private:
    /// By the tokens of an n-gram, as a string.
    using NgramMap = std::unordered_map<std::string, Ngram>;

    static std::string make_key(std::span<const Token> tokens) {
        return {reinterpret_cast<const char*>(tokens.data()), tokens.size_bytes()};
    }

    static NgramMap index_ngrams(const std::vector<Ngram>& ngrams) {
        NgramMap map;
        for (const Ngram& ngram : ngrams)
            map[make_key(std::span(ngram.tokens).first(ngram.order))] = ngram;
        return map;
    }

    /// Returns the cost of all tokens after the first, with trigram back-off.
    static int score_tokens(const NgramMap& ngrams, std::span<const Token> tokens) {
        const auto find_ngram = [&](std::size_t begin, std::size_t end) {
            return ngrams.find(make_key(tokens.subspan(begin, end - begin)));
        };
        int cost = 0;
        for (std::size_t end = 2; end <= tokens.size(); ++end) {
            std::size_t begin = end - std::min<std::size_t>(end, 3);
            for (; find_ngram(begin, end) == ngrams.end(); ++begin) {
                if (const auto context = find_ngram(begin, end - 1); context != ngrams.end())
                    cost += context->second.back_off;
            }
            cost += find_ngram(begin, end)->second.cost;
        }
        return cost;
    }

    // NOLINTNEXTLINE(misc-no-recursion)
    void extend(std::u16string_view keys, std::vector<Token> words, const std::string& text,
                int reading_cost) {
        for (std::size_t index = 0; index < entry_keys_.size(); ++index) {
            const Source::Entry& entry = source_.entries[index];
            const std::u16string& entry_keys = entry_keys_[index];
            if (!keys.starts_with(entry_keys)) continue;
            words.push_back(source_.words[entry.word].token);
            extend(keys.substr(entry_keys.size()), words, text + source_.words[entry.word].text,
                   reading_cost + entry.cost);
            words.pop_back();
        }
        if (!keys.empty()) return;
        std::vector<Token> characters = {Source::kClauseStart};
        for (std::string_view remaining = text; !remaining.empty();)
            characters.push_back(source_.character_tokens.at(utf8::consume(remaining)));
        words.push_back(Source::kClauseEnd);
        characters.push_back(Source::kClauseEnd);
        const double cost =
            (source_.weights.word_weight * (score_tokens(word_ngrams_, words) + reading_cost) +
             source_.weights.character_weight * score_tokens(character_ngrams_, characters)) /
            256.0;
        double& least = costs_.try_emplace(text, cost).first->second;
        least = std::min(least, cost);
    }

    const Source& source_;
    NgramMap word_ngrams_ = index_ngrams(source_.word_ngrams);
    NgramMap character_ngrams_ = index_ngrams(source_.character_ngrams);
    std::vector<std::u16string> entry_keys_;
    std::map<std::string, double> costs_;
};

TEST(ConverterProperty, FindsTheBestPathOfAnExhaustiveSearch) {
    Source source = make_chinese_source();
    source.weights.abbreviation_penalty = source.weights.completion_penalty =
        ConversionWeights::kMaxValue;
    source.weights.word_end_weight = source.weights.word_weight;
    source.weights.character_end_weight = source.weights.character_weight;
    ConverterFixture fixture(source);
    ExhaustiveDecoder reference(source);
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const std::u16string keys = draw_keys(random, source, random.draw_integer(1, 3));
        const auto costs = reference.decode(keys);
        const std::string best = fixture.convert_best(keys);
        ASSERT_TRUE(costs.contains(best)) << best;
        // The tolerance covers the rounding of weighted costs.
        EXPECT_NEAR(costs.at(best), std::ranges::min(std::views::values(costs)), 0.5) << best;
    }
}

TEST(ConverterProperty, ListsEveryWordThatStartsTheInputOnce) {
    const Source source = make_chinese_source();
    ConverterFixture fixture(source);
    fixture.learn("你好 倪行 西安");
    Random random(2);
    for (const Source::Entry& first : source.entries) {
        const std::u16string keys =
            to_keys(first.reading) + draw_keys(random, source, random.draw_integer(0, 2));
        std::set<std::pair<std::string, std::size_t>> candidates;
        for (std::size_t index = 0; const std::string& text : fixture.convert(keys))
            EXPECT_TRUE(candidates.emplace(text, fixture.converter[index++].unit_count).second)
                << text;
        for (const Source::Entry& entry : source.entries) {
            const std::u16string entry_keys = to_keys(entry.reading);
            if (!keys.starts_with(entry_keys)) continue;
            EXPECT_THAT(candidates, testing::Contains(std::pair(source.words[entry.word].text,
                                                                entry_keys.size())));
        }
    }
}

TEST(ConverterProperty, OnlyExactReadingsRepeatAText) {
    const Source source = make_chinese_source();
    ConverterFixture fixture(source);
    fixture.learn("你好 倪行 西安 我们");
    Random random(7);
    for (const Source::Entry& first : source.entries) {
        const std::u16string keys = to_keys(first.reading) + draw_keys(random, source, 1);
        for (std::size_t length = 1; length <= keys.size(); ++length) {
            std::map<std::string, bool> is_exact_by_text;
            for (std::size_t index = 0;
                 const std::string& text : fixture.convert(keys.substr(0, length))) {
                const bool is_exact = fixture.converter[index++].kind == Candidate::Kind::kMatch;
                const auto [entry, is_new] = is_exact_by_text.emplace(text, is_exact);
                ASSERT_TRUE(is_new || (is_exact && entry->second)) << text;
            }
        }
    }
}

/// Types, erases and learns at random, and compares each result with that of a new converter.
void check_incremental_conversion(const Source& source,
                                  const std::vector<std::u16string_view>& pieces) {
    ConverterFixture fixture(source);
    Random random(3);
    std::u16string input;
    std::string context;
    for (int step = 0; step < 250; ++step) {
        const std::string word = random.pick(source.words).text +
                                 (random.draw_one_in(2) ? random.pick(source.words).text : "");
        if (random.draw_one_in(10)) {
            using enum Change::Kind;
            fixture.apply(random.pick(std::array{kLearn, kLearn, kLearn, kLearn, kStart, kRetract,
                                                 kForget, kAdd}),
                          word);
        } else if (random.draw_one_in(15)) {
            context = word;
        } else if (random.draw_one_in(4)) {
            input.resize(random.draw_integer(0, input.size()));
        } else {
            input += random.pick(pieces);
        }
        input.resize(std::min(input.size(), Converter::kMaxInputLength));
        ASSERT_EQ(fixture.convert(input, context),
                  OwnedConverter(fixture.pack, fixture.user).convert(input, context))
            << step;
        ASSERT_TRUE(are_candidates_well_formed(fixture.converter, input.size())) << step;
        if (input.empty()) continue;
        ASSERT_EQ(fixture.converter[0].unit_count, input.size()) << step;
    }
}

TEST(ConverterProperty, IncrementalPinyinEqualsConversionFromScratch) {
    check_incremental_conversion(make_chinese_source(), {u"64", u"426", u"9", u"4", u"6", u"2",
                                                         u"78", u"94'", u"ni'", u"zh'", u"5"});
}

TEST(ConverterProperty, IncrementalKanaEqualsConversionFromScratch) {
    check_incremental_conversion(make_japanese_source(), {u"は", u"し", u"わた", u"を", u"きょう",
                                                          u"と", u"ー", u"です", u"ぽ"});
}

TEST(ConverterProperty, RetractingWordsEqualsNeverLearningThem) {
    const Source source = make_chinese_source();
    ConverterFixture fixture(source);
    Random random(8);
    fixture.apply(Change::Kind::kStart);
    // The last run of retractions exceeds the index's checkpoints.
    for (const int run_length : {5, -3, 40, -41, 1400, -2, 7, -1300}) {
        for (int step = 0; step < std::abs(run_length); ++step) {
            std::string word = random.pick(source.words).text;
            if (random.draw_one_in(4)) word += random.pick(source.words).text;
            fixture.apply(run_length > 0 ? Change::Kind::kLearn : Change::Kind::kRetract, word);
            const std::u16string keys = draw_keys(random, source, 2);
            const auto candidates = fixture.convert(keys);
            if (step >= 5 && step % 100 != 0) continue;
            ASSERT_EQ(candidates, OwnedConverter(fixture.pack, fixture.user).convert(keys))
                << run_length << ", " << step;
        }
    }
}

TEST(ConverterProperty, KeepsAKnownWordWhoseOnlyUseIsRetracted) {
    ConverterFixture fixture(make_chinese_source());
    fixture.apply(Change::Kind::kRemember, "绿蜜绿");
    fixture.learn("绿蜜绿");
    fixture.convert(u"64");
    fixture.apply(Change::Kind::kRetract);
    EXPECT_THAT(fixture.convert(u"586458"), testing::Contains("绿蜜绿"));
}

TEST(ConverterProperty, NoCandidateContainsABlockedPhrase) {
    const Source source = make_chinese_source();
    ConverterFixture fixture(source);
    Random random(4);
    for (int trial = 0; trial < 40; ++trial) {
        const std::u16string keys = draw_keys(random, source, 3);
        const std::string best = fixture.convert_best(keys);
        fixture.learn(best);
        fixture.apply(Change::Kind::kBlock, best);
        EXPECT_THAT(fixture.convert(keys + u"33"),
                    testing::Not(testing::Contains(testing::HasSubstr(best))));
        fixture.apply(Change::Kind::kClear);
    }
}

TEST(ConverterProperty, KeepsRecentAndAddedWordsOfAHistoryThatExceedsTheIndex) {
    const Source source = make_chinese_source();
    ConverterFixture fixture(source);
    fixture.apply(Change::Kind::kAdd, "绿蜜绿");
    Random random(5);
    for (int count = 0; count < 6000; ++count) {
        std::string phrase;
        for (int length = 0; length < 4; ++length) phrase += random.pick(source.words).text;
        fixture.apply(Change::Kind::kLearn, phrase);
        if (count % 2000 == 0) fixture.convert(u"64");
    }
    fixture.learn("腻饿腻");
    EXPECT_EQ(fixture.convert_best(u"64364"), "腻饿腻");
    EXPECT_THAT(fixture.convert(u"586458"), testing::Contains("绿蜜绿"));
}

TEST(ConverterProperty, LongEntriesCannotOverflowACandidate) {
    ConverterFixture fixture(make_chinese_source());
    fixture.apply(Change::Kind::kAddShortcut, std::string(kMaxEntryBytes, 'x') + "\tk");
    const std::u16string input(Converter::kMaxInputLength, '5');
    fixture.convert(input);
    EXPECT_EQ(fixture.converter[0].unit_count, input.size());
    EXPECT_TRUE(are_candidates_well_formed(fixture.converter, input.size()));
}

TEST(ConverterProperty, ACorruptSectionIsRejectedOrGivesWellFormedCandidates) {
    Random random(6);
    for (const Source& source :
         {make_chinese_source(), make_japanese_source(), make_korean_source()}) {
        const std::string original = build_conversion_pack(source);
        int accepted_count = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string patches(3 * random.draw_integer(1, 20), '\0');
            for (char& byte : patches) byte = static_cast<char>(random.draw_integer(0, 255));
            const std::string bytes = patch_conversion_section(original, patches);
            const Pack pack = view_pack(bytes);
            if (pack.status() != Pack::Status::kOk) continue;
            ++accepted_count;
            EXPECT_TRUE(are_conversions_well_formed(pack)) << trial;
        }
        EXPECT_GT(accepted_count, 50);
    }
}

TEST(ConversionWriter, RejectsValuesOutOfRange) {
    const auto expect_error = [](const char* message, const auto& modify) {
        Source source = make_chinese_source();
        modify(source);
        EXPECT_THAT([&] { (void)build_conversion_pack(source); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(message)));
    };
    expect_error("word is 999", [](Source& source) { source.entries[0].word = 999; });
    expect_error("token is 999", [](Source& source) { source.words[0].token = 999; });
    expect_error("for 2 classes", [](Source& source) { source.class_count = 2; });
    expect_error("weight", [](Source& source) { source.weights.word_weight = -1; });
    expect_error("no words", [](Source& source) { source.entries = {{0, "Ni3", 0}}; });
}

}  // namespace
}  // namespace ninekey
