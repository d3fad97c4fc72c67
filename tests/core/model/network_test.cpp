#include "core/model/network.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

TEST(Network, MatchesAFloatingPointReference) {
    constexpr std::size_t kWidth = 11;
    constexpr std::size_t kHidden = 19;
    using Vector = std::vector<double>;
    Random random(1);
    std::string text;
    const auto generate_rows = [&](const std::vector<std::string>& names, std::size_t columns) {
        std::vector<Vector> matrix;  // each row ends with its bias
        for (const std::string& name : names) {
            const int bias = static_cast<int>(random.draw_integer(0, 2000)) - 1000;
            text += name + ' ' + std::to_string(bias) + " 2000";
            Vector& row = matrix.emplace_back();
            for (std::size_t column = 0; column < columns; ++column) {
                const int weight = static_cast<int>(random.draw_integer(0, 254)) - 127;
                text += ' ' + std::to_string(weight);
                row.push_back(weight * 2000.0 / (1 << 19));
            }
            row.push_back(bias / 2048.0);
            text += '\n';
        }
        return matrix;
    };
    const auto gates =
        generate_rows(std::vector<std::string>(4 * kHidden, "<gate>"), kWidth + kHidden);
    const auto output = generate_rows(std::vector<std::string>(kWidth, "<output>"), kHidden);
    const std::vector<std::string> names = {"a", "d", "g"};
    const auto words = generate_rows(names, kWidth);
    const std::string bytes = build_pack("", "a d g", text);
    const Network network = PackView(view_pack(bytes).bytes()).network;

    const auto apply = [](const Vector& row, const Vector& input) {
        return std::inner_product(input.begin(), input.end(), row.begin(), row.back());
    };
    const auto sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
    std::vector<Network::Value> state(network.get_state_size());
    Vector hidden(kHidden);
    Vector cells(kHidden);
    for (int step = 0; step < 30; ++step) {
        const auto word = static_cast<Token>(random.draw_integer(0, 2));
        network.advance(state, network.find_row(word));
        Vector input(words[word].begin(), words[word].end() - 1);
        input.insert(input.end(), hidden.begin(), hidden.end());
        for (std::size_t i = 0; i < kHidden; ++i) {
            const auto gate = [&](std::size_t kind) {
                return apply(gates[kind * kHidden + i], input);
            };
            cells[i] = sigmoid(gate(1)) * cells[i] + sigmoid(gate(0)) * std::tanh(gate(2));
            hidden[i] = sigmoid(gate(3)) * std::tanh(cells[i]);
        }
        Vector projected;
        for (const Vector& row : output) projected.push_back(apply(row, hidden));
        ASSERT_NEAR(network.compute_cost_delta(state, network.find_row(word)),
                    -apply(words[word], projected) / std::log(2) * kBit, 4);
    }
}

}  // namespace
}  // namespace ninekey
