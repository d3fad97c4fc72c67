#include "builder/word_ranking.hpp"

#include <numeric>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "builder/pack_writer.hpp"
#include "engine/text_buffer.hpp"

namespace ninekey {
namespace {

/// For a word with a more probable competitor, since it is first in only some of its contexts.
constexpr Cost kOutrankedCost = 5 * kBit / 2;
/// A longer word takes more space.
constexpr Cost kCostPerByte = kBit / 16;
/// This many words stay even if they can be guessed, since a guess is never completed or predicted.
constexpr std::size_t kMinListedCount = 1000;
/// Guesses are tested until this many words are listed, which bounds the build time.
constexpr std::size_t kMaxListedCount = 6000;
/// A larger pack drops only rare inflections, where the adjustments prevent no errors.
constexpr std::size_t kMaxAdjustedWordCount = 50'000;

Keys get_keys(const Model::Word& word, const Layout& layout) {
    return layout.get_keys(layout.spell(word.text).value_or(Spelling()));
}

void adjust_costs(const Model& model, const Layout& layout, std::vector<Cost>& costs) {
    const std::vector<Token> competitors = find_competitors(model.words, layout);
    for (const Ngram& ngram : model.ngrams) {
        if (ngram.order != 1 || ngram.tokens[0] < Model::kFirstWord) continue;
        const Token index = ngram.tokens[0] - Model::kFirstWord;
        const Model::Word& word = model.words[index];
        // A smoothed unigram counts distinct contexts, so it discounts the topics of one text.
        costs[index] = (word.cost + ngram.cost) * kCostStep / 2 +
                       kCostPerByte * static_cast<Cost>(word.text.size()) +
                       (model.words[competitors[index]].cost < word.cost ? kOutrankedCost : 0);
    }
}

/// Whether the first candidate for `keys` is a guess that equals `text`.
bool is_guessed(TextBuffer& buffer, const Layout& layout, const Keys& keys, std::string_view text) {
    buffer.reset();
    for (const std::uint8_t key : keys) buffer.press(layout.describe_key(key).label);
    return buffer.candidate_count() != 0 && buffer.candidate(0).kind == Candidate::Kind::kGuess &&
           buffer.candidate(0).text() == text;
}

/// Moves words that the decoder guesses from the words before them, such as regular inflections,
/// behind the first kMaxListedCount others.
void demote_guessed_words(const Model& model, const Layout& layout, std::vector<Token>& order) {
    Model listed;
    std::unordered_set<KeyCode> guessed_codes;
    std::vector<bool> is_demoted(model.words.size());
    std::size_t end = std::min(kMinListedCount, order.size());
    for (const Token index : std::span(order).first(end))
        listed.words.push_back(model.words[index]);
    while (end < order.size() && listed.words.size() < kMaxListedCount) {
        SkippedWords already_reported;
        const std::string bytes = write_pack(listed, layout, {}, already_reported);
        const Pack pack(std::as_bytes(std::span(bytes)));
        const OwnedUserModel user(pack);
        TextBuffer buffer(pack, user.model(),
                          {.learn = false, .capitals = Session::Capitals::kNoSentenceStart});
        const auto batch = std::span(order).subspan(end, std::min(end / 4, order.size() - end));
        for (const Token index : batch) {
            const Model::Word& word = model.words[index];
            const Keys keys = get_keys(word, layout);
            const KeyCode code = layout.get_coder().encode(keys);
            if (is_guessed(buffer, layout, keys, word.text)) guessed_codes.insert(code);
            // A rarer word with the same keys would precede the guess, so it is demoted too.
            is_demoted[index] = guessed_codes.contains(code);
            if (!is_demoted[index]) listed.words.push_back(word);
        }
        end += batch.size();
    }
    std::ranges::stable_partition(std::span(order).first(end),
                                  [&](Token index) { return !is_demoted[index]; });
}

}  // namespace

std::vector<Token> find_competitors(const std::vector<Model::Word>& words, const Layout& layout) {
    std::vector<Token> competitors(words.size());
    std::ranges::iota(competitors, 0);
    std::vector<Token> order = competitors;
    std::ranges::stable_sort(order, {}, [&](Token index) { return words[index].cost; });
    std::unordered_map<KeyCode, Token> best_words;
    for (const Token index : order) {
        const KeyCode code = layout.get_coder().encode(get_keys(words[index], layout));
        const Token best = best_words.try_emplace(code, index).first->second;
        competitors[index] = best;
        if (competitors[best] == best) competitors[best] = index;
    }
    return competitors;
}

std::vector<Token> rank_words(const Model& model, const Layout& layout,
                              std::size_t max_word_count) {
    const bool is_adjusted = !model.ngrams.empty() && max_word_count <= kMaxAdjustedWordCount;
    std::vector<Cost> costs;
    costs.reserve(model.words.size());
    for (const Model::Word& word : model.words) costs.push_back(word.cost * kCostStep);
    if (is_adjusted) adjust_costs(model, layout, costs);
    std::vector<Token> order(model.words.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, {}, [&](Token index) {
        return std::pair(costs[index], model.words[index].text.size());
    });
    // A larger pack has space for the demoted words too.
    if (is_adjusted && max_word_count < 2 * kMaxListedCount)
        demote_guessed_words(model, layout, order);
    return order;
}

}  // namespace ninekey
