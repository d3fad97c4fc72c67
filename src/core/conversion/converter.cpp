#include "core/conversion/converter.hpp"

#include "base/utf8.hpp"
#include "core/conversion/completions.hpp"
#include "core/conversion/ranking.hpp"
#include "core/conversion/utf16.hpp"

namespace ninekey {

using namespace conversion;

namespace {

/// Enough for the last two words.
constexpr std::size_t kMaxContextLength = 12;
using ContextBuffer = std::array<char16_t, 2 * kMaxContextLength>;

/// Kana, Han characters or Hangul, as opposed to punctuation and other scripts.
bool is_clause_unit(char16_t unit) {
    return unit == u'々' || (unit >= u'ぁ' && unit < 0xD7A4 && unit != u'・');
}

std::string_view trim_spaces(std::string_view text) {
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

/// Returns the end of the clause that `text_before` ends in, which may be empty.
std::u16string_view find_context(std::string_view text_before, InputMethod method,
                                 ContextBuffer& buffer) {
    const bool has_spaces = method == InputMethod::kHangul;
    if (has_spaces) text_before = trim_spaces(text_before);
    text_before.remove_prefix(utf8::drop_last(text_before, kMaxContextLength).size());
    const std::u16string_view text = to_utf16(text_before, buffer);
    std::size_t begin = text.size();
    while (begin > 0 && (is_clause_unit(text[begin - 1]) || (has_spaces && text[begin - 1] == ' ')))
        --begin;
    return slice(text, begin, text.size());
}

}  // namespace

struct Converter::State {
    State(const PackView& pack, const UserHistory& history, Arena& arena)
        : model(pack.conversion),
          user(model, history, arena),
          dictionary(model, user),
          scorer(model, user.cache()),
          lattice(dictionary, scorer, arena),
          candidates(dictionary, scorer, lattice, arena) {}

    /// Returns the longest word that ends `text`, which is not empty. Without one, it returns the
    /// last character as an unknown word, or for Hangul everything after the last space.
    [[nodiscard]] Word find_last_word(std::u16string_view text) const {
        const bool has_spaces = model.method == InputMethod::kHangul;
        Word word;
        word.left_class = word.right_class = model.parameters.unknown_class;
        for (std::size_t begin = text.rfind(' ') + 1; begin < text.size(); ++begin) {
            word.text = slice(text, begin, text.size());
            bool is_found = false;
            model.for_each_prefix_entry(word.text, [&](std::uint32_t index) {
                const Word found = dictionary.get_word(make_handle(WordHandle::kPack, index));
                // A shorter word with n-grams is a better context than one without.
                is_found = found.text.size() == word.text.size() &&
                           (found.token != ConversionModel::kUnknown || found.text.size() == 1);
                if (is_found) word = found;
                return false;
            });
            if (is_found || has_spaces) break;
        }
        return word;
    }

    [[nodiscard]] Scorer::State score_context(std::u16string_view text) const {
        StaticVector<Word, Scorer::kCharacterContextLength> words;
        for (std::size_t length = 0; length < Scorer::kCharacterContextLength ||
                                     words.size() < Scorer::kWordContextLength;) {
            while (text.ends_with(' ')) text.remove_suffix(1);
            if (text.empty()) break;
            words.push_back(find_last_word(text));
            length += words.back().text.size();
            text.remove_suffix(words.back().text.size());
        }
        Scorer::State state = text.empty() ? scorer.make_start_state() : Scorer::State{};
        for (std::size_t index = words.size(); index-- > 0;) {
            Scorer::PendingState next;
            (void)scorer.score_word(state, words[index], next);
            state = scorer.resolve_state(next);
        }
        return state;
    }

    void visit_word(WordHandle handle, std::size_t unit_count, SegmentVisitor visit) const {
        const Word word = dictionary.get_word(handle);
        std::array<char, kMaxTextBytes> text;
        std::array<char16_t, pinyin::kMaxSpellingLength> letters;
        const bool has_syllables =
            model.method == InputMethod::kPinyin && handle.source != WordHandle::kLiteral;
        visit({to_utf8(word.text, text),
               has_syllables ? pinyin::spell_reading(model, word.reading, letters) : word.reading,
               unit_count});
    }

    ConversionModel model;
    UserIndex user;
    Dictionary dictionary;
    Scorer scorer;
    Lattice lattice;
    CandidateList candidates;
    ContextBuffer context{};
    std::size_t context_length = 0;
};

std::size_t Converter::memory_needed() {
    return Arena::get_size<State>() + UserIndex::memory_needed() + Lattice::memory_needed() +
           CandidateList::memory_needed();
}

Converter::Converter(const PackView& pack, const UserHistory& user, Arena& arena)
    : state_(arena.make<State>(pack, user, arena)) {}

void Converter::convert(std::string_view text_before, std::u16string_view input) {
    State& state = *state_;
    ContextBuffer buffer;
    const std::u16string_view context = find_context(text_before, state.model.method, buffer);
    if (state.user.synchronize() ||
        context != std::u16string_view(state.context.data(), state.context_length)) {
        std::copy(context.begin(), context.end(), state.context.begin());
        state.context_length = context.size();
        state.lattice.reset(state.score_context(context));
    }
    const std::u16string_view previous = state.dictionary.input();
    const auto common_length = static_cast<std::size_t>(
        std::mismatch(input.begin(), input.end(), previous.begin(), previous.end()).first -
        input.begin());
    state.dictionary.set_input(input);
    state.candidates.clear();
    if (state.model.method != InputMethod::kHangul) state.lattice.update(common_length);
    if (input.empty() || state.model.method == InputMethod::kHangul) {
        if (input.empty() && context.empty()) return;
        rank_completions(state.dictionary, state.scorer, state.lattice[0].hypotheses[0].state,
                         trim_spaces(text_before), state.candidates);
    } else {
        rank_conversions(state.dictionary, state.scorer, state.lattice, state.candidates);
    }
}

std::size_t Converter::size() const {
    return state_->candidates.size();
}

Converter::Conversion Converter::operator[](std::size_t index) const {
    const Path path = state_->candidates.get_path(index);
    return {path.kind, path.end};
}

void Converter::for_each_segment(std::size_t index, SegmentVisitor visit) const {
    state_->candidates.for_each_word(state_->candidates.get_path(index),
                                     [&](WordHandle word, std::size_t unit_count) {
                                         state_->visit_word(word, unit_count, visit);
                                     });
}

void Converter::for_each_syllable(std::size_t offset,
                                  FunctionRef<void(std::string_view)> visit) const {
    const ConversionModel& model = state_->model;
    const std::u16string_view input = state_->dictionary.input();
    if (model.method != InputMethod::kPinyin || offset >= input.size()) return;
    // Each syllable before `offset` is fixed, and so ends in a separator.
    auto index = static_cast<std::size_t>(
        std::count(input.data(), input.data() + offset, kSyllableSeparator));
    std::string_view best;
    state_->candidates.for_each_word(
        state_->candidates.get_path(0), [&](WordHandle word, std::size_t /*unit_count*/) {
            const std::u16string_view reading = state_->dictionary.get_word(word).reading;
            if (index < reading.size()) best = model.get_syllable(reading[index]).get_letters();
            index = index < reading.size() ? SIZE_MAX : index - reading.size();
        });
    // If that syllable is abbreviated or unfinished, its longest listed prefix stands for it.
    const std::u16string_view keys = slice(input, offset, input.size());
    std::string_view first;
    pinyin::for_each_syllable(model, keys, [&](std::string_view letters) {
        if (first.empty() && best.starts_with(letters)) first = letters;
    });
    if (!first.empty()) visit(first);
    pinyin::for_each_syllable(model, keys, [&](std::string_view letters) {
        if (letters != first) visit(letters);
    });
}

void Converter::for_each_prefix_word(std::string_view text, SegmentVisitor visit) const {
    const ConversionModel& model = state_->model;
    std::array<char16_t, ConversionModel::kMaxReadingLength> buffer;
    // Entries that differ only in their classes are visited once.
    StaticVector<std::uint32_t, 64> visited_hashes;
    model.for_each_prefix_entry(to_utf16(text, buffer), [&](std::uint32_t index) {
        const ConversionModel::Entry& entry = model.entries[index];
        const std::uint32_t hash = hash_text(model.get_reading(entry), entry.text_length);
        if (std::count(visited_hashes.begin(), visited_hashes.end(), hash) != 0) return true;
        if (!visited_hashes.full()) visited_hashes.push_back(hash);
        state_->visit_word(make_handle(WordHandle::kPack, index), 0, visit);
        return true;
    });
}

}  // namespace ninekey
