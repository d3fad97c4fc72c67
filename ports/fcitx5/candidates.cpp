#include "candidates.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/session/composition.hpp"
#include "core/session/symbol_pages.hpp"
#include "core/text/graphemes.hpp"
#include "engine/key_legends.hpp"

namespace ninekey::fcitx5 {
namespace {

class ClickableCandidate final : public fcitx::CandidateWord {
public:
    ClickableCandidate(std::string text, std::string label, std::function<void()> pick)
        : CandidateWord(fcitx::Text(std::move(text))), pick_(std::move(pick)) {
        if (!label.empty()) setCustomLabel(fcitx::Text(std::move(label)));
    }

    // Calls a copy, since picking destroys this object.
    void select(fcitx::InputContext* /*context*/) const override { std::invoke(auto(pick_)); }

private:
    std::function<void()> pick_;
};

/// One page of a list that may have thousands of candidates.
class CandidatePage final : public fcitx::CommonCandidateList {
public:
    CandidatePage(std::size_t first_index, std::size_t candidate_count, CandidateCallback select)
        : first_index_(first_index),
          candidate_count_(candidate_count),
          select_(std::move(select)) {}

    [[nodiscard]] bool hasPrev() const override { return first_index_ != 0; }
    [[nodiscard]] bool hasNext() const override {
        return first_index_ + Composition::kPageSize < candidate_count_;
    }

    // These call a copy, since selecting destroys this object.
    void prev() override {
        if (hasPrev()) std::invoke(auto(select_), first_index_ - Composition::kPageSize);
    }
    void next() override {
        if (hasNext()) std::invoke(auto(select_), first_index_ + Composition::kPageSize);
    }

private:
    std::size_t first_index_;
    std::size_t candidate_count_;
    CandidateCallback select_;
};

}  // namespace

std::size_t get_page_size(const Session& session) {
    if (session.mode() == Session::Mode::kCompose) return Composition::kPageSize;
    return session.mode() == Session::Mode::kSymbols ? SymbolPages::kPageSize : kWordPageSize;
}

std::unique_ptr<fcitx::CandidateList> create_candidate_list(const Session& session,
                                                            InputMethod method,
                                                            const CandidateCallback& pick,
                                                            const CandidateCallback& select) {
    const std::size_t page_size = get_page_size(session);
    std::size_t begin = 0;
    std::size_t end = session.candidate_count();
    std::unique_ptr<fcitx::CommonCandidateList> list;
    if (session.mode() == Session::Mode::kCompose) {
        begin = session.selected().value_or(0) / page_size * page_size;
        list = std::make_unique<CandidatePage>(begin, end, select);
        end = std::min(end, begin + page_size);
        // As in other Japanese input methods, since Left and Right resize the segment.
        if (method == InputMethod::kKana) list->setLayoutHint(fcitx::CandidateLayoutHint::Vertical);
    } else {
        list = std::make_unique<fcitx::CommonCandidateList>();
    }
    const bool has_symbols = session.mode() == Session::Mode::kSymbols;
    list->setPageSize(static_cast<int>(page_size));
    list->setLabels();
    const auto left_index = session.find_side_candidate(Action::kLeft);
    const auto right_index = session.find_side_candidate(Action::kRight);
    for (std::size_t index = begin; index < end; ++index) {
        const Candidate candidate = session.candidate(index);
        std::string label;
        if (has_symbols) label = "  " + std::to_string((index + 1) % SymbolPages::kPageSize) + ' ';
        // In a short list, the side candidates wrap around to the selected one.
        if (index != session.selected()) {
            if (index == left_index) label += "←";
            if (index == right_index) label += "→";
        }
        // In one row, the samples of adjacent pages would run together.
        if (candidate.kind == Candidate::Kind::kPage)
            list->setLayoutHint(fcitx::CandidateLayoutHint::Vertical);
        list->append<ClickableCandidate>(make_visible(candidate.text()), std::move(label),
                                         [pick, index] { pick(index); });
    }
    if (const auto selected = session.selected()) {
        list->setPage(static_cast<int>((*selected - begin) / page_size));
        list->setGlobalCursorIndex(static_cast<int>(*selected - begin));
    }
    return list;
}

fcitx::Text format_reading(const Session& session, bool is_tapping) {
    using enum fcitx::TextFormatFlag;
    const Session::Reading reading = session.reading();
    if (reading.text.empty()) return {};
    const std::string_view last = is_tapping ? get_last_grapheme(reading.text) : "";
    fcitx::Text line;
    line.append(std::string(reading.text.substr(0, reading.text.size() - last.size())), Underline);
    if (!last.empty()) line.append(std::string(last), HighLight);
    line.append("    ");
    // Some panels ignore the highlight, hence the brackets.
    for (std::size_t index = 0; index < reading.syllables.size(); ++index) {
        const std::string syllable(reading.syllables[index]);
        const bool is_selected = index == reading.selected_syllable;
        line.append(is_selected ? '[' + syllable + ']' : syllable,
                    is_selected ? HighLight : NoFlag);
        line.append(index + 1 < reading.syllables.size() ? "  " : "    ");
    }
    return line;
}

}  // namespace ninekey::fcitx5
