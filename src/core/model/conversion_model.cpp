#include "core/model/conversion_model.hpp"

namespace ninekey {
namespace {

static_assert(sizeof(ConversionModel::Syllable) == 12 && sizeof(ConversionModel::Node) == 12 &&
              sizeof(ConversionModel::Entry) == 16);

/// Bounds the work that a corrupt index can cause.
constexpr std::uint32_t kMaxEntriesPerText = 256;

bool are_in_range(const ConversionWeights& weights) {
    const auto values = load<std::array<std::uint32_t, sizeof weights / 4>>(&weights);
    return *std::max_element(values.begin(), values.end()) <= ConversionWeights::kMaxValue &&
           std::max({weights.word_weight, weights.character_weight, weights.class_weight,
                     weights.adaptation_weight, weights.word_end_weight,
                     weights.character_end_weight}) <= ConversionWeights::kMaxExponent &&
           weights.beam_size > 0;
}

}  // namespace

#if NINEKEY_CONVERSION
ConversionSection::ConversionSection(ArrayReader& reader)
    : start_(reader), method_(ConversionModel(reader).method) {}
#endif

ConversionModel::ConversionModel(const ConversionSection& section) {
    ArrayReader reader = section.make_reader();
    read_arrays(reader);
}

void ConversionModel::read_arrays(ArrayReader& reader) {
    const auto stored_parameters = reader.read_array<Parameters>();
    if (!reader.expect(stored_parameters.size() == 1)) return;
    parameters = stored_parameters[0];
    method = static_cast<InputMethod>(parameters.method);
    nodes = reader.read_array<Node>();
    entries = reader.read_array<Entry>();
    strings = reader.read_array<char16_t>();
    entries_by_text = reader.read_bits();
    entries_by_token = reader.read_bits();
    word_ngrams = Ngrams(reader);
    character_ngrams = Ngrams(reader);
    connection_costs = reader.read_array<std::int8_t>();
    syllables = reader.read_array<Syllable>();
    character_tokens = reader.read_bits();
    reader.expect(method > InputMethod::kNone && method <= InputMethod::kHangul &&
                  are_in_range(parameters.weights) && nodes.size() >= 2 && !entries.empty() &&
                  word_ngrams.token_count() > kUnknown &&
                  character_ngrams.token_count() > kUnknown &&
                  (method != InputMethod::kPinyin ||
                   (syllables.size() > kLetterCount && syllables.size() <= kMaxSyllableCount)));
}

void ConversionModel::for_each_prefix_entry(std::u16string_view text,
                                            FunctionRef<bool(std::uint32_t)> visit) const {
    const auto get_indexed_text = [&](std::uint32_t index) {
        return get_text(entries[clamp_entry(entries_by_text[index])]);
    };
    // Element `i` is the index of the first text that is not less than the first `i + 1` units.
    std::array<std::uint32_t, kMaxReadingLength> starts{};
    const std::uint32_t end = entries_by_text.size();
    std::size_t length = 0;
    for (std::uint32_t begin = 0; length < std::min(text.size(), starts.size()); ++length) {
        const std::u16string_view prefix(text.data(), length + 1);
        const auto is_before = [&](std::uint32_t index) {
            return get_indexed_text(index) < prefix;
        };
        // A longer prefix is near the shorter one, so the upper bound is found by doubling.
        std::uint32_t distance = length == 0 ? end : 16;
        while (distance < (end - begin) / 2 && is_before(begin + distance)) distance *= 2;
        begin = partition_point(begin, distance < (end - begin) / 2 ? begin + distance : end,
                                is_before);
        if (begin == end || !get_indexed_text(begin).starts_with(prefix)) break;
        starts[length] = begin;
    }
    for (; length > 0; --length) {
        const std::uint32_t begin = starts[length - 1];
        for (std::uint32_t index = begin;
             index < end && index - begin < kMaxEntriesPerText &&
             get_indexed_text(index) == std::u16string_view(text.data(), length);
             ++index) {
            if (!visit(clamp_entry(entries_by_text[index]))) return;
        }
    }
}

}  // namespace ninekey
