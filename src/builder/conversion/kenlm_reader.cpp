#include "builder/conversion/kenlm_reader.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "base/bytes.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kSignature = "mmap lm http://kheafield.com/code format version 5\n";
constexpr std::size_t kHeaderSize = 136;
constexpr std::size_t kOrderOffset = 88;
constexpr std::size_t kModelTypeOffset = 96;
constexpr std::size_t kCountsOffset = 108;
constexpr std::uint32_t kQuantizedArrayTrie = 5;
constexpr unsigned kMaxQuantizationBits = 25;

struct Unigram {
    float log_probability;
    float log_back_off;
    std::uint64_t first_child;
};

void check_range(std::string_view name, std::uint64_t value, std::uint64_t min_value,
                 std::uint64_t max_value) {
    if (value < min_value || value > max_value)
        throw std::runtime_error(format_text("unsupported KenLM model: {} {} is outside {}..{}",
                                             name, value, min_value, max_value));
}

/// Removes and returns the first `size` bytes of `bytes`.
std::string_view consume_bytes(std::string_view& bytes, std::uint64_t size) {
    if (size > bytes.size())
        throw std::runtime_error(
            format_text("truncated KenLM model: a table has {} of {} bytes", bytes.size(), size));
    const std::string_view table = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return table;
}

template <class Item>
Item load_item(std::string_view table, std::uint64_t index) {
    return load<Item>(table.data() + index * sizeof(Item));
}

unsigned count_bits(std::uint64_t value) {
    return static_cast<unsigned>(std::bit_width(value));
}

/// Converts a base-10 logarithm to units of kCostStep.
template <class Result>
Result quantize_logarithm(float logarithm) {
    constexpr double kScale = -std::numbers::ln10 / std::numbers::ln2 * kBit / kCostStep;
    // fmin and fmax, unlike clamp, also remove a NaN.
    return static_cast<Result>(
        std::fmax(std::numeric_limits<Result>::min(),
                  std::fmin(std::round(logarithm * kScale), std::numeric_limits<Result>::max())));
}

/// Removes a table of quantized logarithms from `bytes`, and returns their costs.
template <class Result>
std::vector<Result> consume_bins(std::string_view& bytes, unsigned bit_count) {
    const std::string_view table = consume_bytes(bytes, sizeof(float) << bit_count);
    std::vector<Result> costs(table.size() / sizeof(float));
    for (std::size_t index = 0; index < costs.size(); ++index)
        costs[index] = quantize_logarithm<Result>(load_item<float>(table, index));
    return costs;
}

/// Bit-packed records, which end with a sentinel record and 8 bytes of padding.
class RecordTable {
public:
    RecordTable(std::string_view& bytes, std::uint64_t record_count, unsigned record_bits)
        : bytes_(consume_bytes(bytes, ((record_count + 1) * record_bits + 7) / 8 + 8)),
          record_bits_(record_bits) {}

    [[nodiscard]] std::uint32_t get_field(std::uint64_t record, unsigned bit_offset,
                                          unsigned bit_count) const {
        const std::uint64_t position = record * record_bits_ + bit_offset;
        const auto bits = load<std::uint64_t>(bytes_.data() + position / 8) >> position % 8;
        return static_cast<std::uint32_t>(bits & ((std::uint64_t{1} << bit_count) - 1));
    }

private:
    std::string_view bytes_;
    unsigned record_bits_;
};

/// A bigram's record has only the low bits of the index of its first trigram. KenLM does not store
/// their count, but chooses the one that minimizes the file's size.
unsigned choose_low_bit_count(std::uint64_t bigram_count, std::uint64_t trigram_count,
                              unsigned max_high_bits) {
    const unsigned index_bits = count_bits(trigram_count);
    const auto compute_size = [&](unsigned low_bits) {
        return (trigram_count >> low_bits) * 64 + (bigram_count + 1) * low_bits;
    };
    unsigned best = index_bits;
    for (unsigned high_bits = 1; high_bits <= std::min(index_bits, max_high_bits); ++high_bits) {
        if (compute_size(index_bits - high_bits) < compute_size(best))
            best = index_bits - high_bits;
    }
    return best;
}

/// The trie is keyed by the last token first, so an n-gram's children extend it to the left.
class TrieReader {
public:
    /// Removes the header and the hashes of the words from `bytes`.
    explicit TrieReader(std::string_view& bytes) {
        if (!bytes.starts_with(kSignature))
            throw std::runtime_error("not a binary KenLM model of format version 5");
        const char* header = consume_bytes(bytes, kHeaderSize).data();
        check_range("order", load<std::uint8_t>(header + kOrderOffset), 3, 3);
        check_range("model type", load<std::uint32_t>(header + kModelTypeOffset),
                    kQuantizedArrayTrie, kQuantizedArrayTrie);
        counts_ = load<decltype(counts_)>(header + kCountsOffset);
        for (const std::uint64_t count : counts_)
            check_range("n-gram count", count, 1, std::min<std::size_t>(bytes.size(), UINT32_MAX));
        consume_bytes(bytes, (counts_[0] + 1) * sizeof(std::uint64_t));
    }

    [[nodiscard]] std::uint64_t get_word_count() const { return counts_[0]; }

    /// Removes the trie from `bytes`.
    std::vector<Ngram> consume_ngrams(std::string_view& bytes) const {
        const auto [word_count, bigram_count, trigram_count] = counts_;
        const std::string_view quantization = consume_bytes(bytes, 8);
        const unsigned cost_bits = load_item<std::uint8_t>(quantization, 1);
        const unsigned back_off_bits = load_item<std::uint8_t>(quantization, 2);
        for (const unsigned bit_count : {cost_bits, back_off_bits})
            check_range("quantization bit count", bit_count, 1, kMaxQuantizationBits);
        const auto bigram_costs = consume_bins<std::uint8_t>(bytes, cost_bits);
        const auto back_offs = consume_bins<std::int8_t>(bytes, back_off_bits);
        const auto trigram_costs = consume_bins<std::uint8_t>(bytes, cost_bits);
        const std::string_view unigrams = consume_bytes(bytes, (word_count + 2) * sizeof(Unigram));

        const unsigned low_bits = choose_low_bit_count(
            bigram_count, trigram_count, load_item<std::uint8_t>(consume_bytes(bytes, 8), 1));
        // For each value of the high bits, the first bigram that has it; then 7 bytes of padding.
        const std::uint64_t high_count = (trigram_count >> low_bits) + 1;
        const std::string_view high_starts = consume_bytes(bytes, high_count * 8 + 7);
        const unsigned token_bits = count_bits(word_count);
        const unsigned child_offset = token_bits + back_off_bits + cost_bits;
        const RecordTable bigrams(bytes, bigram_count, child_offset + low_bits);
        const RecordTable trigrams(bytes, trigram_count, token_bits + cost_bits);

        std::vector<Ngram> ngrams;
        ngrams.reserve(word_count + bigram_count + trigram_count);
        std::uint64_t bigram = 0;
        std::uint64_t trigram = 0;
        std::uint64_t high = 0;
        for (Token token = 0; token < word_count; ++token) {
            const auto unigram = load_item<Unigram>(unigrams, token);
            ngrams.push_back({{token},
                              1,
                              quantize_logarithm<std::uint8_t>(unigram.log_probability),
                              quantize_logarithm<std::int8_t>(unigram.log_back_off)});
            const std::uint64_t bigram_end = load_item<Unigram>(unigrams, token + 1).first_child;
            check_range("bigram index", bigram_end, bigram, bigram_count);
            for (; bigram < bigram_end; ++bigram) {
                const Token previous = bigrams.get_field(bigram, 0, token_bits);
                ngrams.push_back(
                    {{previous, token},
                     2,
                     bigram_costs[bigrams.get_field(bigram, token_bits + back_off_bits, cost_bits)],
                     back_offs[bigrams.get_field(bigram, token_bits, back_off_bits)]});
                while (high + 1 < high_count &&
                       load_item<std::uint64_t>(high_starts, high + 1) <= bigram + 1)
                    ++high;
                const std::uint64_t trigram_end =
                    high << low_bits | bigrams.get_field(bigram + 1, child_offset, low_bits);
                check_range("trigram index", trigram_end, trigram, trigram_count);
                for (; trigram < trigram_end; ++trigram) {
                    ngrams.push_back(
                        {{trigrams.get_field(trigram, 0, token_bits), previous, token},
                         3,
                         trigram_costs[trigrams.get_field(trigram, token_bits, cost_bits)]});
                }
            }
        }
        for (const Ngram& ngram : ngrams) check_range("token", ngram.tokens[0], 0, word_count - 1);
        return ngrams;
    }

private:
    std::array<std::uint64_t, 3> counts_{};
};

}  // namespace

KenlmModel read_kenlm_model(std::string_view bytes) {
    const TrieReader reader(bytes);
    KenlmModel model = {{}, reader.consume_ngrams(bytes)};
    while (model.words.size() < reader.get_word_count()) {
        const std::size_t length = std::min(bytes.find('\0'), bytes.size());
        model.words.push_back(consume_bytes(bytes, length + 1).substr(0, length));
    }
    return model;
}

}  // namespace ninekey
