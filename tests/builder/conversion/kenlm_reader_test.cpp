// Compares the reader with KenLM's own writer, which libime-bin installs.
#include "builder/conversion/kenlm_reader.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <random>

#include "builder/system_data.hpp"
#include "formatting/format_text.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

/// The cost and the back-off cost of each n-gram, by its words.
using CostTable = std::map<std::vector<std::string>, std::pair<int, int>>;

/// Each order has fewer than 256 n-grams, so that KenLM quantizes them without loss.
CostTable make_random_model(unsigned seed) {
    std::mt19937 random(seed);
    const auto draw = [&](unsigned count) { return static_cast<int>(random() % count); };
    CostTable model = {{{"<unk>"}, {200, 0}}};
    constexpr unsigned kWordCount = 15;
    const auto get_word = [](auto index) { return format_text("词{}", index); };
    for (unsigned index = 0; index < kWordCount; ++index)
        model[{get_word(index)}] = {1 + draw(200), draw(40)};
    for (int remaining = 2 + draw(200); remaining > 0; --remaining) {
        const std::vector words = {get_word(draw(kWordCount)), get_word(draw(kWordCount)),
                                   get_word(draw(kWordCount))};
        model[words] = {1 + draw(100), 0};
        model[{words[0], words[1]}] = {1 + draw(100), draw(40)};
        model[{words[1], words[2]}] = {1 + draw(100), draw(40)};
    }
    return model;
}

std::string format_arpa(const CostTable& model) {
    std::string header = "\\data\\\n";
    std::string body;
    for (std::size_t order = 1; order <= 3; ++order) {
        body += format_text("\n\\{}-grams:\n", order);
        std::size_t count = 0;
        for (const auto& [words, costs] : model) {
            if (words.size() != order) continue;
            ++count;
            body += format_text("{}\t{}", std::log10(dequantize_cost(costs.first)), words[0]);
            for (std::size_t index = 1; index < order; ++index) body += ' ' + words[index];
            if (order < 3) body += format_text("\t{}", std::log10(dequantize_cost(costs.second)));
            body += '\n';
        }
        header += format_text("ngram {}={}\n", order, count);
    }
    return header + body + "\n\\end\\\n";
}

class KenlmReader : public testing::Test {
protected:
    void SetUp() override {
        try {
            program_ =
                find_system_files("This test", {{"libime-bin", "libime_slm_build_binary"}})[0];
        } catch (const std::runtime_error& error) {
            GTEST_SKIP() << error.what();
        }
    }
    void TearDown() override { std::filesystem::remove(path_); }

    [[nodiscard]] std::string compile_model(const CostTable& model) const {
        (void)capture_output(
            {program_, "-s", "-S", "8M", "-a", "22", "-q", "8", "trie", "/dev/stdin", path_},
            format_arpa(model));
        return std::string(Input(path_).bytes());
    }

private:
    std::string program_;
    std::string path_ = format_text("{}kenlm-{}", testing::TempDir(), getpid());
};

TEST_F(KenlmReader, ReadsEveryNgramOfRandomModels) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const CostTable expected = make_random_model(seed);
        const std::string bytes = compile_model(expected);
        const KenlmModel model = read_kenlm_model(bytes);
        CostTable actual;
        for (const Ngram& ngram : model.ngrams) {
            std::vector<std::string> words;
            for (const Token token : std::span(ngram.tokens).first(ngram.order))
                words.emplace_back(model.words.at(token));
            actual[words] = {ngram.cost, ngram.back_off};
        }
        EXPECT_EQ(model.words.at(0), "<unk>");
        EXPECT_EQ(actual, expected) << "seed " << seed;
    }
}

TEST_F(KenlmReader, RejectsTruncatedModels) {
    const std::string bytes = compile_model(make_random_model(0));
    for (std::size_t size = 0; size < bytes.size(); size += 13)
        EXPECT_THROW((void)read_kenlm_model(bytes.substr(0, size)), std::runtime_error) << size;
}

TEST_F(KenlmReader, CorruptModelIsRejectedOrHasValidTokens) {
    const std::string original = compile_model(make_random_model(1));
    std::size_t rejected_count = 0;
    for (std::size_t offset = 0; offset < original.size(); ++offset) {
        std::string bytes = original;
        bytes[offset] = static_cast<char>(~bytes[offset]);
        try {
            const KenlmModel model = read_kenlm_model(bytes);
            ASSERT_TRUE(std::ranges::all_of(model.ngrams, [&](const Ngram& ngram) {
                return std::ranges::max(ngram.tokens) < model.words.size();
            })) << offset;
        } catch (const std::runtime_error&) {
            ++rejected_count;
        }
    }
    EXPECT_GT(rejected_count, 100U);
}

}  // namespace
}  // namespace ninekey
