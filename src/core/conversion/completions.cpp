#include "core/conversion/completions.hpp"

#include <optional>

#include "base/utf8.hpp"
#include "core/conversion/utf16.hpp"
#include "core/text/hangul.hpp"

namespace ninekey::conversion {
namespace {

constexpr std::size_t kMaxContextCharacterCount = 12;
/// Only the latest uses of a context are read.
constexpr std::uint32_t kMaxUseCount = 24;

/// Bounds the search of a corrupt trie, which may have cycles.
constexpr int kMaxVisitCount = 50'000;

/// Prunes a word whose estimate exceeds that of the best word with the same keys by more than this.
constexpr Cost kShortestWordBeamWidth = 2 * kBit;
constexpr int kMaxShortestWordCount = 1000;

struct Successor {
    UserWordId id;
    std::uint32_t count;
};

bool is_allowed(const Dictionary& dictionary, const Word& word) {
    return bound_utf8_size(word.text) <= Converter::kMaxTextBytes &&
           !dictionary.user().blocked_words().is_blocked(word);
}

std::optional<TrieNode> find_node(const Dictionary& dictionary, const TrieNode& root) {
    std::optional<TrieNode> node = root;
    for (const char16_t unit : dictionary.input()) {
        if (!node) break;
        const TrieNode parent = *node;
        node.reset();
        dictionary.for_each_child(parent, unit, unit + 1U,
                                  [&](const TrieNode& child) { node = child; });
    }
    return node;
}

/// Appends the words of `node` other than the Hangul that was typed: Hanja, and shortcuts.
void append_homophones(const Dictionary& dictionary, const TrieNode& node,
                       CandidateList& candidates) {
    dictionary.for_each_word(node, [&](WordHandle handle, Cost /*estimate*/) {
        const Word word = dictionary.get_word(handle);
        std::u16string_view units = dictionary.input();
        std::size_t length = 0;
        while (!units.empty() && length < word.text.size() &&
               hangul::consume_character(units) == word.text[length])
            ++length;
        if ((length < word.text.size() || !units.empty()) && is_allowed(dictionary, word))
            candidates.append(
                Path::from_word(handle, dictionary.input().size(), Candidate::Kind::kMatch));
        return true;
    });
}

}  // namespace

void Completions::add_word(WordHandle handle, Cost user_cost) {
    Word word = dictionary_.get_word(handle);
    const std::u16string_view input = dictionary_.input();
    const bool extends_input =
        dictionary_.model().method == InputMethod::kPinyin ||
        (word.reading.size() > input.size() && word.reading.starts_with(input));
    if (!extends_input || word.is_offensive || !is_allowed(dictionary_, word)) return;
    word.user_cost = std::min(word.user_cost, user_cost);
    Scorer::PendingState next;
    paths_.insert_top_k({scorer_.score_word(state_, word, next),
                         Path::from_word(handle, input.size(),
                                         input.empty() ? Candidate::Kind::kPrediction
                                                       : Candidate::Kind::kCompletion)});
}

/// A best-first search, whose bounds are exact in the pack's trie.
void Completions::add_descendants(const TrieNode& node) {
    EstimatedWords words;
    int remaining_visit_count = kMaxVisitCount;
    const auto is_in_top_k = [&](Cost estimate) {
        return --remaining_visit_count > 0 && estimate != kUnreachable &&
               (!words.full() || node.is_user || estimate < words.back().estimate);
    };
    StaticVector<TrieNode, 256> frontier;  // the best is last
    const auto visit_child = [&](const TrieNode& child) {
        if (is_in_top_k(child.word_estimate)) {
            dictionary_.for_each_word(child, [&](WordHandle word, Cost estimate) {
                words.insert_top_k({estimate, word});
                return is_in_top_k(estimate);
            });
        }
        if (!is_in_top_k(child.descendant_estimate)) return;
        if (frontier.full()) {
            std::copy(frontier.begin() + 1, frontier.end(), frontier.begin());
            frontier.truncate(frontier.size() - 1);
        }
        frontier.insert_top_k(child, [](const TrieNode& a, const TrieNode& b) {
            return a.descendant_estimate > b.descendant_estimate;
        });
    };
    for (frontier.push_back(node);
         !frontier.empty() && is_in_top_k(frontier.back().descendant_estimate);) {
        const TrieNode parent = frontier.back();
        frontier.truncate(frontier.size() - 1);
        dictionary_.for_each_child(parent, 0, UINT16_MAX, visit_child);
    }
    for (const EstimatedWord& word : words) add_word(word.word);
}

void Completions::add_pack_successors() {
    constexpr Token kFirstToken = ConversionModel::kUnknown + 1;
    const ConversionModel& model = dictionary_.model();
    const std::u16string_view input = dictionary_.input();
    const auto get_entry = [&](Token token) {
        return model.clamp_entry(model.entries_by_token[token - kFirstToken]);
    };
    const auto get_reading = [&](Token token) {
        return model.get_reading(model.entries[get_entry(token)]);
    };
    Token begin = kFirstToken;
    Token end = kFirstToken + model.entries_by_token.size();
    if (!input.empty()) {
        begin =
            partition_point(begin, end, [&](Token token) { return get_reading(token) <= input; });
        end = partition_point(begin, end,
                              [&](Token token) { return get_reading(token).starts_with(input); });
    }
    for (const Ngrams::Context& context : state_.words) {
        EstimatedWords words;
        model.word_ngrams.for_each_best(
            model.word_ngrams.narrow_context(context, begin, end), [&](Token token, Cost cost) {
                const std::uint32_t entry = get_entry(token);
                words.insert_top_k(
                    {cost + model.entries[entry].cost, make_handle(WordHandle::kPack, entry)});
                return static_cast<std::uint32_t>(words.full() ? words.back().estimate : 256);
            });
        for (const EstimatedWord& word : words) add_word(word.word);
    }
}

void Completions::add_shortest_words() {
    int remaining_count = kMaxShortestWordCount;
    dictionary_.for_each_child(kPackRoot, 0, UINT16_MAX, [&](const TrieNode& node) {
        dictionary_.for_each_word(node, [&](WordHandle word, Cost estimate) {
            if (estimate > node.word_estimate + kShortestWordBeamWidth || remaining_count == 0)
                return false;
            --remaining_count;
            add_word(word);
            return true;
        });
    });
}

void Completions::add_user_successors(std::string_view text_before) {
    const UserHistory& history = dictionary_.user().history();
    std::size_t offset = text_before.size();
    for (std::size_t length = 1; length <= kMaxContextCharacterCount && offset > 0; ++length) {
        offset = utf8::drop_last({text_before.data(), offset}, 1).size();
        const UserWordId id =
            history.words().find({text_before.data() + offset, text_before.size() - offset});
        if (id == kNoUserWord) continue;
        StaticVector<Successor, kMaxUseCount> successors;
        std::uint32_t use_count = 0;
        history.for_each_use(id, [&](UserHistory::Position position) {
            if (position + 1 == history.now()) return true;
            const UserWordId next_id = history.at(position + 1);
            Successor* const found =
                std::find_if(successors.begin(), successors.end(),
                             [&](const Successor& successor) { return successor.id == next_id; });
            if (found == successors.end()) successors.push_back({next_id, 0});
            ++found->count;
            return ++use_count < kMaxUseCount;
        });
        for (const Successor& successor : successors) {
            if (successor.id < kFirstUserWord) continue;
            if (const std::uint32_t entry = dictionary_.user().lexicon().find_entry(successor.id))
                add_word(make_handle(WordHandle::kUser, entry),
                         compute_log2(use_count + 2) - compute_log2(successor.count));
        }
    }
}

void rank_completions(const Dictionary& dictionary, const Scorer& scorer,
                      const Scorer::State& state, std::string_view text_before,
                      CandidateList& candidates) {
    Completions completions(dictionary, scorer, state);
    completions.add_pack_successors();
    // A pruned word model has no successors for many words.
    const bool has_successors = state.words[0].begin != state.words[0].end;
    if (!has_successors && dictionary.model().method != InputMethod::kHangul)
        completions.add_shortest_words();
    completions.add_user_successors(text_before);
    std::optional<TrieNode> pack_node;
    if (!dictionary.input().empty()) {
        pack_node = find_node(dictionary, kPackRoot);
        if (pack_node) completions.add_descendants(*pack_node);
        if (const auto user_node = find_node(dictionary, kUserRoot)) {
            completions.add_descendants(*user_node);
            append_homophones(dictionary, *user_node, candidates);
        }
    }
    for (const ScoredPath& path : completions.get_paths()) candidates.append(path.path);
    if (pack_node) append_homophones(dictionary, *pack_node, candidates);
}

}  // namespace ninekey::conversion
