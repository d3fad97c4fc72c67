#include "builder/network_writer.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "builder/spelling_map.hpp"
#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

using RowPointer = const Model::NetworkRow*;

struct NetworkRows {
    std::vector<RowPointer> gates;
    std::vector<RowPointer> outputs;
    std::map<Token, RowPointer> by_token;
    std::map<std::uint32_t, RowPointer> by_suffix;
};

NetworkRows classify_rows(const Model& model, const Layout& layout,
                          const std::vector<LexiconEntry>& entries) {
    const auto spell_folded = [&](std::string_view text) {
        return fold_case(layout.spell(text).value_or(Spelling()));
    };
    SpellingMap<RowPointer> by_word;
    NetworkRows rows;
    for (const Model::NetworkRow& row : model.network) {
        const std::string_view name = row.name;
        const auto* special = std::ranges::find(Model::kSpecialNames, name);
        if (name == "<gate>") {
            rows.gates.push_back(&row);
        } else if (name == "<output>") {
            rows.outputs.push_back(&row);
        } else if (special != Model::kSpecialNames.end()) {
            const auto index = static_cast<std::size_t>(special - Model::kSpecialNames.begin());
            rows.by_token.emplace(entries.size() + index, &row);
        } else if (name.starts_with("<-")) {
            const Spelling suffix = spell_folded(name.substr(2, name.size() - 3));
            if (!suffix.empty() && suffix.size <= Network::kMaxSuffixLength)
                rows.by_suffix.emplace(Network::make_suffix_key(suffix, suffix.size), &row);
        } else {
            by_word.emplace(spell_folded(name), &row);
        }
    }
    for (Token id = 0; id < entries.size(); ++id) {
        if (const auto row = by_word.find(fold_case(entries[id].spelling)); row != by_word.end())
            rows.by_token.emplace(id, row->second);
    }
    return rows;
}

}  // namespace

void write_network(const Model& model, const Layout& layout,
                   const std::vector<LexiconEntry>& entries, ArrayWriter& writer) {
    const NetworkRows rows = classify_rows(model, layout, entries);
    const auto embedding_size = static_cast<std::uint32_t>(rows.outputs.size());
    const auto hidden_size = static_cast<std::uint32_t>(rows.gates.size() / 4);
    if (embedding_size == 0 || embedding_size > Network::kMaxWidth)
        throw std::runtime_error(format_text("the network has {} <output> rows, expected 1..{}",
                                             embedding_size, Network::kMaxWidth));
    if (hidden_size == 0 || hidden_size > Network::kMaxWidth || rows.gates.size() % 4 != 0)
        throw std::runtime_error(
            format_text("the network has {} <gate> rows, expected a multiple of 4 in 4..{}",
                        rows.gates.size(), 4 * Network::kMaxWidth));

    std::vector<Network::RowHeader> headers;
    const auto append_rows = [&](const auto& layer, std::size_t column_count,
                                 std::vector<std::int8_t>& weights) {
        for (const Model::NetworkRow* row : layer) {
            if (row->weights.size() != column_count)
                throw std::runtime_error(format_text("network row '{}' has {} weights, expected {}",
                                                     row->name, row->weights.size(), column_count));
            headers.push_back(row->header);
            weights.append_range(row->weights);
        }
    };
    std::vector<std::int8_t> gates;
    std::vector<std::int8_t> outputs;
    std::vector<std::int8_t> embeddings;
    append_rows(rows.gates, embedding_size + hidden_size, gates);
    append_rows(rows.outputs, hidden_size, outputs);
    append_rows(std::views::values(rows.by_token), embedding_size, embeddings);
    append_rows(std::views::values(rows.by_suffix), embedding_size, embeddings);

    writer.write_array(std::array{embedding_size, hidden_size});
    writer.write_array(headers);
    writer.write_array(gates);
    writer.write_array(outputs);
    writer.write_array(embeddings);
    writer.write_set(std::vector(std::from_range, std::views::keys(rows.by_token)));
    writer.write_array(std::vector(std::from_range, std::views::keys(rows.by_suffix)));
}

}  // namespace ninekey
