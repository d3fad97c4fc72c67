#include "core/model/network.hpp"

#include <array>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include "base/cpu_dispatch.hpp"

namespace ninekey {
namespace {

using Value = Network::Value;
constexpr int kFractionBitCount = 11;
constexpr int kScaleBitCount = 19;  // the fractional bits of RowHeader::scale
constexpr int kOne = 1 << kFractionBitCount;
constexpr std::size_t kRowsPerBatch = 8;

Value saturate(std::int64_t value) {
    return static_cast<Value>(std::clamp<std::int64_t>(value, -INT16_MAX, INT16_MAX));
}

/// Sums the leading columns, and returns their count. Only for WebAssembly, whose compiler does not
/// emit the dot product instruction for the scalar loop.
template <std::size_t kRows>
std::size_t sum_with_simd([[maybe_unused]] const std::int8_t* weights,
                          [[maybe_unused]] std::span<const Value> input,
                          [[maybe_unused]] std::array<std::int32_t, kRows>& sums) {
#ifdef __wasm_simd128__
    std::array<v128_t, kRows> lanes{};
    std::size_t column = 0;
    for (; column + 8 <= input.size(); column += 8) {
        const v128_t values = wasm_v128_load(&input[column]);
        for (std::size_t row = 0; row < kRows; ++row) {
            const v128_t widened = wasm_i16x8_load8x8(&weights[row * input.size() + column]);
            lanes[row] += wasm_i32x4_dot_i16x8(widened, values);
        }
    }
    for (std::size_t row = 0; row < kRows; ++row)
        sums[row] = lanes[row][0] + lanes[row][1] + lanes[row][2] + lanes[row][3];
    return column;
#else
    return 0;
#endif
}

/// Sums cannot overflow, as there are at most 2 * kMaxWidth columns.
template <std::size_t kRows>
[[gnu::always_inline]] inline void multiply_rows(const std::int8_t* weights,
                                                 const Network::RowHeader* headers,
                                                 std::span<const Value> input, Value* results) {
    std::array<std::int32_t, kRows> sums{};
    for (std::size_t column = sum_with_simd(weights, input, sums); column < input.size();
         ++column) {
        for (std::size_t row = 0; row < kRows; ++row) {
            sums[row] += Value{weights[row * input.size() + column]} * input[column];
        }
    }
    for (std::size_t row = 0; row < kRows; ++row) {
        results[row] = saturate((std::int64_t{sums[row]} * headers[row].scale >> kScaleBitCount) +
                                headers[row].bias);
    }
}

void multiply_matrix(const std::int8_t* weights, const Network::RowHeader* headers,
                     std::span<const Value> input, std::span<Value> results) {
    std::size_t row = 0;
    for (; row + kRowsPerBatch <= results.size(); row += kRowsPerBatch) {
        multiply_rows<kRowsPerBatch>(weights + row * input.size(), headers + row, input,
                                     &results[row]);
    }
    for (; row < results.size(); ++row) {
        multiply_rows<1>(weights + row * input.size(), headers + row, input, &results[row]);
    }
}

void multiply(const std::int8_t* weights, const Network::RowHeader* headers,
              std::span<const Value> input, std::span<Value> results) {
    call_vectorized<multiply_matrix>(weights, headers, input, results);
}

int sigmoid(int x) {
    constexpr int kStep = kOne / 16;
    constexpr int kLimit = 8 * kOne;
    static constexpr auto kTable = [] {
        std::array<Value, 2 * kLimit / kStep + 1> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            const double input = (static_cast<double>(i) * kStep - kLimit) / kOne;
            table[i] = static_cast<Value>(
                (static_cast<int>(2 * kOne / (1 + detail::exp(-input))) + 1) / 2);
        }
        return table;
    }();
    const auto offset = static_cast<unsigned>(std::clamp(x, -kLimit, kLimit - 1) + kLimit);
    const int lower = kTable[offset / kStep];
    return lower + (kTable[offset / kStep + 1] - lower) * static_cast<int>(offset % kStep) / kStep;
}

int tanh(int x) {
    return 2 * sigmoid(2 * x) - kOne;
}

}  // namespace

Network::Network(ArrayReader& reader) {
    const auto sizes = reader.read_array<std::uint32_t>();
    if (sizes.empty() || !reader.expect(sizes.size() == 2)) return;
    embedding_size_ = sizes[0];
    hidden_size_ = sizes[1];
    headers_ = reader.read_array<RowHeader>();
    gates_ = reader.read_array<std::int8_t>();
    output_ = reader.read_array<std::int8_t>();
    embeddings_ = reader.read_array<std::int8_t>();
    tokens_ = RankedSet(reader);
    suffixes_ = reader.read_array<std::uint32_t>();
    reader.expect(embedding_size_ > 0 && embedding_size_ <= kMaxWidth && hidden_size_ > 0 &&
                  hidden_size_ <= kMaxWidth);
    if (embedding_size_ == 0) return;
    embedding_count_ = embeddings_.size() / embedding_size_;
    reader.expect(gates_.size() == 4 * hidden_size_ * (embedding_size_ + hidden_size_) &&
                  output_.size() == embedding_size_ * hidden_size_ &&
                  suffixes_.size() <= embedding_count_ &&
                  headers_.size() == 4 * hidden_size_ + embedding_size_ + embedding_count_);
}

std::pair<Network::RowHeader, std::span<const std::int8_t>> Network::get_stored_row(
    std::size_t row) const {
    const RowHeader header = headers_[row];
    if (row < 4 * hidden_size_)
        return {header, gates_.subspan(row * (embedding_size_ + hidden_size_),
                                       embedding_size_ + hidden_size_)};
    row -= 4 * hidden_size_;
    return {header,
            row < embedding_size_
                ? output_.subspan(row * hidden_size_, hidden_size_)
                : embeddings_.subspan((row - embedding_size_) * embedding_size_, embedding_size_)};
}

std::uint32_t Network::make_suffix_key(const Spelling& word, std::size_t size) {
    std::uint32_t key = 0;
    for (std::size_t i = word.size - size; i < word.size; ++i) key = key << 8 | fold_case(word[i]);
    return key;
}

Network::Row Network::find_suffix_row(const Spelling& word) const {
    const auto count = static_cast<Row>(suffixes_.size());
    for (std::size_t size = std::min<std::size_t>(word.size, kMaxSuffixLength); size > 0; --size) {
        const std::uint32_t key = make_suffix_key(word, size);
        const Row found =
            partition_point(0, count, [&](Row index) { return suffixes_[index] < key; });
        if (found < count && suffixes_[found] == key)
            return static_cast<Row>(embedding_count_) - count + found;
    }
    return kNoRow;
}

// A state is a vector of the embedding size, the hidden state and the cell state. The vector holds
// the output between steps, and the input embedding during a step, so that the gates' input is
// contiguous.
void Network::advance(std::span<Value> state, Row row) const {
    if (row >= embedding_count_) return;
    const std::span<Value> vector = state.first(embedding_size_);
    const std::span<Value> hidden = state.subspan(embedding_size_, hidden_size_);
    const std::span<Value> cells = state.last(hidden_size_);
    constexpr int kShift = kScaleBitCount - kFractionBitCount;
    const int scale = headers_[4 * hidden_size_ + embedding_size_ + row].scale;
    for (std::size_t i = 0; i < embedding_size_; ++i) {
        vector[i] = static_cast<Value>(
            (embeddings_[row * embedding_size_ + i] * scale + (1 << (kShift - 1))) >> kShift);
    }

    std::array<Value, 4 * kMaxWidth> gates;
    multiply(gates_.data(), headers_.data(), state.first(embedding_size_ + hidden_size_),
             {gates.data(), 4 * hidden_size_});
    for (std::size_t i = 0; i < hidden_size_; ++i) {
        const int input_term = sigmoid(gates[i]) * tanh(gates[2 * hidden_size_ + i]);
        const int forget_term = sigmoid(gates[hidden_size_ + i]) * cells[i];
        cells[i] = saturate((input_term + forget_term + kOne / 2) >> kFractionBitCount);
    }
    for (std::size_t i = 0; i < hidden_size_; ++i) {
        hidden[i] =
            static_cast<Value>((sigmoid(gates[3 * hidden_size_ + i]) * tanh(cells[i]) + kOne / 2) >>
                               kFractionBitCount);
    }
    multiply(output_.data(), &headers_[4 * hidden_size_], hidden, vector);
}

Cost Network::compute_cost_delta(std::span<const Value> state, Row row) const {
    if (row >= embedding_count_) return 0;
    constexpr int kCostPerNat = 369;
    Value nats = 0;
    multiply(&embeddings_[row * embedding_size_],
             &headers_[4 * hidden_size_ + embedding_size_ + row], state.first(embedding_size_),
             {&nats, 1});
    return -nats * kCostPerNat / kOne;
}

}  // namespace ninekey
