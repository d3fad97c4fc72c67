// The transitions of an open symbol page.
#include "base/utf8.hpp"
#include "core/session/session_state.hpp"

namespace ninekey {

void Session::State::open_symbols() {
    const bool has_automatic_space = has_automatic_space_ && !has_word();
    commit_preedit();
    has_automatic_space_ = has_automatic_space;
    symbols_.open_page(vocabulary_, 0);
}

bool Session::State::perform_on_symbols(Action action) {
    const std::size_t page = symbols_.get_page();
    if (action == Action::kNone || action >= Action::kPreviousPage) return false;
    if (action == Action::kSpace) {
        pick_symbol(SymbolPages::kPageSize - 1);
    } else if (action == Action::kNextCandidate || action == Action::kRight) {
        symbols_.open_page(vocabulary_, page + 1);
    } else if (action == Action::kPreviousCandidate || action == Action::kLeft) {
        symbols_.open_page(vocabulary_, page + symbols_.get_page_count() - 1);
    } else if (action == Action::kBackspace && page != 0) {
        symbols_.open_page(vocabulary_, 0);
    } else {
        symbols_.close();
    }
    return true;
}

bool Session::State::pick_symbol(std::size_t index) {
    if (index >= symbols_.size()) return false;
    if (symbols_.get_page() == 0) {
        symbols_.open_page(vocabulary_, index + 1);
        return true;
    }
    // In an order that spells no smiley.
    constexpr std::string_view kClosingSymbols = ".,?!;:}])\n”’»…";
    const std::string_view symbol = symbols_[index];
    const bool is_closing = kIsSmall ? symbol.size() == 1 && kClosingSymbols.contains(symbol[0])
                                     : kClosingSymbols.contains(symbol);
    if (is_closing && !has_spacing(utf8::get_last(symbol), Layout::kSpaceBefore))
        remove_automatic_space();
    emit_literal(symbol);
    return true;
}

}  // namespace ninekey
