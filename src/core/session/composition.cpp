// The candidates, the selection and the undo history.
#include "core/session/composition.hpp"

#include <algorithm>
#include <bitset>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "core/pack/pack_header.hpp"
#include "core/session/candidate_text.hpp"
#include "core/text/hangul.hpp"

namespace ninekey {
namespace {

/// Shorter keys have too many coincidental matches.
constexpr std::size_t kMinEnglishLength = 2;
constexpr std::size_t kMaxEnglishMatchCount = 3;

/// The most frequent first. The symbol pages have the ASCII forms.
std::u16string_view get_punctuation(InputMethod method) {
    switch (method) {
        case InputMethod::kPinyin:
            return u"，。？！、：；…～“”（）《》—·‘’【】「」『』〈〉％￥℃";
        case InputMethod::kKana:
            return u"、。？！・「」〜…～（）『』：％／，．“”‘’―—－−＋＝＆；＃＊＠￥【】〈〉《》［］"
                   u"〔〕＜＞"
                   u"♪☆★○●◎△▲□■◇◆※→←↑↓℃〒①②③④⑤　 ";
        default:
            return u".,?!~^…·•♥♡★☆「」『』《》〈〉【】※→←↑↓○●△▲□■◆▶∼～㈜℃㎡㎞㎝㎜㎏₩";
    }
}

}  // namespace

Language find_composed_language(Packs packs) {
    Language language = 0;
    // A PackView would validate every section again.
    while (language < packs.size() &&
           SectionTable(packs[language].bytes().data()).find_extent(SectionTag::kConversion).size ==
               0)
        ++language;
    return language;
}

Composition::Composition(const Vocabulary& vocabulary, Language language, Arena& arena)
    : vocabulary_(vocabulary),
      method_(vocabulary.pack(language).conversion.get_method()),
      converter_(vocabulary.pack(language), vocabulary.user(), arena) {}

void Composition::clear() {
    composer_.remove_prefix(composer_.units().size());
    undo_steps_.clear();
    has_punctuation_ = has_conversions_ = is_chosen_ = false;
    literal_index_ = kNoIndex;
}

void Composition::rank(std::string_view text_before, bool has_predictions) {
    selected_ = selected_syllable_ = 0;
    is_chosen_ = false;
    literal_index_ = kNoIndex;
    has_conversions_ = has_reading() || (has_predictions && !has_punctuation_);
    if (has_conversions_) converter_.convert(text_before, composer_.units());
    if (!has_reading()) return;
    if (method_ == InputMethod::kPinyin) add_english_word();
    if (method_ != InputMethod::kHangul) return;
    literal_index_ = 0;
    literal_size_ = make_string_view(literal_.data(), write_reading(0, literal_.data())).size();
}

/// It is second if the keys are not whole syllables, and otherwise ends the first page.
void Composition::add_english_word() {
    Keys keys;
    for (const char16_t unit : composer_.units()) {
        if (unit < u'2' || unit > u'9' ||
            !keys.try_push_back(static_cast<std::uint8_t>(unit - u'0')))
            return;
    }
    if (keys.size < kMinEnglishLength) return;
    Word best;
    vocabulary_.for_each_match(keys, {}, kMaxEnglishMatchCount, [&](const Word& word) {
        if (word.cost() < best.cost() && !word.is_blocked && word.status == WordStatus::kGood)
            best = word;
    });
    if (best.spelling.empty()) return;
    const WordText letters = vocabulary_.write(best.spelling);
    const std::string_view entry = vocabulary_.get_entry_text(best);
    literal_size_ = (entry.empty() ? letters.view() : entry).copy(literal_.data(), literal_.size());
    // The converter also offers an entry whose shortcut is pinyin.
    for (std::size_t index = 0; !entry.empty() && index < std::min(converter_.size(), kPageSize);
         ++index) {
        if (get_candidate(index).text() == entry) return;
    }
    const bool is_pinyin = converter_[0].kind == Candidate::Kind::kMatch;
    literal_index_ = std::min(is_pinyin || keys.size == kMinEnglishLength ? kPageSize - 1 : 1,
                              converter_.size());
}

std::size_t Composition::size() const {
    if (has_punctuation_) return get_punctuation(method_).size();
    return (has_conversions_ ? converter_.size() : 0) + (literal_index_ != kNoIndex ? 1 : 0);
}

Converter::Conversion Composition::get_conversion(std::size_t index) const {
    if (has_punctuation_) return {Candidate::Kind::kSymbol, 0};
    if (index == literal_index_) return {Candidate::Kind::kMatch, composer_.units().size()};
    return converter_[to_converter_index(index)];
}

Candidate Composition::get_candidate(std::size_t index) const {
    std::array<char, Converter::kMaxTextBytes> text;
    Candidate candidate;
    char* text_end = text.data();
    char* reading_end = candidate.reading_bytes.data();
    const char* const reading_limit = &candidate.reading_bytes.back() - 3;
    const auto append = [&](const Converter::Segment& segment) {
        if (method_ == InputMethod::kPinyin && text_end != text.data() &&
            reading_end < reading_limit)
            *reading_end++ = '\'';
        text_end = std::copy(segment.text.begin(), segment.text.end(), text_end);
        for (auto units = segment.reading; !units.empty() && reading_end < reading_limit;)
            reading_end = utf8::encode(hangul::consume_character(units), reading_end);
    };
    if (has_punctuation_ || index == literal_index_) {
        text_end = write_text(index, text_end);
    } else {
        converter_.for_each_segment(to_converter_index(index), append);
    }
    const Converter::Conversion conversion = get_conversion(index);
    candidate.kind = conversion.kind;
    candidate.size = fill_field(make_string_view(text.data(), text_end), candidate.bytes);
    candidate.reading_size =
        static_cast<std::uint8_t>(reading_end - candidate.reading_bytes.data());
    candidate.keys_consumed = static_cast<std::uint8_t>(conversion.unit_count);
    return candidate;
}

void Composition::for_each_word(std::size_t index,
                                FunctionRef<void(std::string_view)> visit) const {
    if (has_punctuation_) {
        std::array<char, 3> bytes;
        return visit(make_string_view(bytes.data(),
                                      utf8::encode(get_punctuation(method_)[index], bytes.data())));
    }
    if (index == literal_index_) return visit({literal_.data(), literal_size_});
    converter_.for_each_segment(to_converter_index(index),
                                [&](const Converter::Segment& segment) { visit(segment.text); });
}

char* Composition::write_text(std::size_t index, char* output) const {
    for_each_word(index, [&](std::string_view word) {
        output = std::copy(word.begin(), word.end(), output);
    });
    return output;
}

char* Composition::write_preedit(char* output) const {
    if (!get_selected()) return output;
    return write_reading(get_conversion(selected_).unit_count, write_text(selected_, output));
}

std::optional<std::size_t> Composition::get_selected() const {
    return has_reading() || has_punctuation_ || is_chosen_ ? std::optional(selected_)
                                                           : std::nullopt;
}

void Composition::select(std::size_t index) {
    selected_ = index;
    is_chosen_ = true;
}

void Composition::keep_selection(FunctionRef<void()> rank_again) {
    if (!is_chosen_) return rank_again();
    const Candidate chosen = get_candidate(selected_);
    const std::size_t end = selected_ + kPageSize;
    rank_again();
    for (std::size_t index = 0; index < std::min(end, size()); ++index) {
        const Candidate other = get_candidate(index);
        if (other.text() == chosen.text() && other.keys_consumed == chosen.keys_consumed)
            return select(index);
    }
}

void Composition::resize_segment(bool is_longer) {
    const std::size_t length = get_conversion(selected_).unit_count;
    // The first step goes to a boundary between the words of the best conversion.
    std::bitset<Converter::kMaxInputLength + 1> is_preferred;
    if (length == composer_.units().size()) {
        std::size_t offset = 0;
        converter_.for_each_segment(0, [&](const Converter::Segment& segment) {
            is_preferred[offset += segment.unit_count] = true;
        });
    }
    std::size_t min_distance = SIZE_MAX;
    for (std::size_t index = 0; index < size(); ++index) {
        const std::size_t other = get_conversion(index).unit_count;
        if (other == length || (other > length) != is_longer) continue;
        if (is_preferred[other]) return select(index);
        const std::size_t distance = is_longer ? other - length : length - other;
        if (distance >= min_distance) continue;
        min_distance = distance;
        select(index);
    }
}

void Composition::push_undo_step(const Composer& before, std::size_t committed_size) {
    if (undo_steps_.full()) undo_steps_.clear();
    undo_steps_.push_back({before, composer_.units().size(), committed_size});
}

std::size_t Composition::consume_selected(std::size_t size) {
    const Composer before = composer_;
    composer_.remove_prefix(get_conversion(selected_).unit_count);
    if (has_reading()) {
        push_undo_step(before, size);
        return 0;
    }
    std::size_t earlier_size = 0;
    for (const UndoStep& step : undo_steps_) earlier_size += step.committed_size;
    clear();
    return earlier_size == 0 ? 0 : earlier_size + size;
}

char* Composition::consume_first_word(char* output) {
    std::u16string_view rest = composer_.units();
    std::size_t unit_count = 0;
    if (method_ == InputMethod::kHangul) {
        output = utf8::encode(hangul::consume_character(rest), output);
        unit_count = composer_.units().size() - rest.size();
    } else {
        converter_.for_each_segment(0, [&](const Converter::Segment& segment) {
            if (unit_count != 0) return;
            output = std::copy(segment.text.begin(), segment.text.end(), output);
            unit_count = segment.unit_count;
        });
    }
    composer_.remove_prefix(unit_count != 0 ? unit_count : rest.size());
    undo_steps_.clear();
    is_chosen_ = false;
    return output;
}

std::optional<std::size_t> Composition::undo() {
    if (!can_undo()) return std::nullopt;
    composer_ = undo_steps_.back().before;
    const std::size_t committed_size = undo_steps_.back().committed_size;
    undo_steps_.truncate(undo_steps_.size() - 1);
    return committed_size;
}

}  // namespace ninekey
