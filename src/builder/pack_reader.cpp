#include "builder/pack_reader.hpp"

#include <stdexcept>

namespace ninekey {
namespace {

void extract_ngrams(const PackView& view, Model& model) {
    const Ngrams& ngrams = view.contexts;
    const Token word_count = view.words.size();
    const auto add_ngram = [&](Ngram ngram, Token token, std::uint32_t index) {
        if (ngram.order == ngram.tokens.size() || token >= ngrams.token_count() ||
            index != model.ngrams.size())
            throw std::runtime_error(describe(Pack::Status::kDamaged));
        ngram.tokens[ngram.order++] =
            token < word_count ? Model::kFirstWord + token : token - word_count;
        ngram.cost = static_cast<std::uint8_t>(ngrams.get_ngram_cost(index) / kCostStep);
        ngram.back_off = static_cast<std::int8_t>(ngrams.get_context(index).back_off / kCostStep);
        model.ngrams.push_back(ngram);
    };
    for (Token token = 0; token < ngrams.token_count(); ++token) add_ngram({}, token, token);
    // N-grams are indexed in the order of their contexts.
    for (std::uint32_t parent = 0; parent < model.ngrams.size(); ++parent) {
        const Ngrams::Context context = ngrams.get_context(parent);
        for (std::uint32_t index = context.begin; index < context.end; ++index)
            add_ngram(model.ngrams[parent], ngrams.get_last_token(index), index);
    }
}

void extract_network(const PackView& view, Model& model) {
    const Network& network = view.network;
    const auto add_row = [&](std::string name, std::size_t row) {
        const auto [header, weights] = network.get_stored_row(row);
        model.network.push_back({std::move(name), header, {weights.begin(), weights.end()}});
    };
    const auto [gates, outputs, embeddings] = network.get_row_counts();
    for (std::size_t row = 0; row < gates + outputs; ++row)
        add_row(row < gates ? "<gate>" : "<output>", row);
    for (Token token = 0; token < view.get_token(SpecialToken::kCount); ++token) {
        const Network::Row row = network.find_row(token);
        if (row >= embeddings) continue;
        add_row(token < model.words.size()
                    ? model.words[token].text
                    : std::string(Model::kSpecialNames[token - model.words.size()]),
                gates + outputs + row);
    }
    std::size_t row = gates + outputs + embeddings - network.suffixes().size();
    for (const std::uint32_t key : network.suffixes()) {
        Spelling suffix;
        for (const int shift : {16, 8, 0}) {
            if (key >> shift != 0) suffix.push_back(static_cast<Letter>(key >> shift));
        }
        add_row("<-" + std::string(WordText(*view.layout, suffix).view()) + '>', row++);
    }
}

void extract_emoji(const EmojiTable& table, Model& model) {
    for (std::size_t index = 0; index < table.size(); ++index)
        model.emoji.texts.emplace_back(table[index]);
    for (WordId id = 0; id < model.words.size(); ++id) {
        const EmojiTable::Matches matches = table.find(id);
        if (!matches.empty()) model.emoji.matches[model.words[id].text] = matches;
    }
}

}  // namespace

Model extract_model(const Pack& pack) {
    const PackView view(pack);
    Model model;
    for (Lexicon::Cursor entry = view.words.at(0); entry.id() < view.words.size(); entry.next()) {
        model.words.push_back({std::string(WordText(*view.layout, entry.spelling()).view()),
                               static_cast<std::uint8_t>(view.words.cost(entry.id()) / kCostStep),
                               view.words.get_status(entry.id()),
                               entry.id() < view.counts.size() ? view.counts[entry.id()] : 0});
    }
    extract_ngrams(view, model);
    if (!view.network.empty()) extract_network(view, model);
    model.number_suffixes = view.number_suffixes;
    extract_emoji(view.emoji, model);
    return model;
}

}  // namespace ninekey
