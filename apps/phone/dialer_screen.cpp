#include "dialer_screen.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "contacts/phone_number.hpp"

namespace ninekey::phone {
namespace {

constexpr std::size_t kMaxResultCount = 200;

void write_highlighted(RowWriter& writer, std::string_view text, const Highlight& match) {
    std::size_t position = 0;
    const auto write_until = [&](std::size_t end, Style style) {
        const char* start = text.data();
        for (; position < end && !text.empty(); ++position) utf8::consume(text);
        writer.write({start, text.data()}, style);
    };
    for (const auto& [begin, end] : match.ranges) {
        write_until(begin, Style::kDefault);
        write_until(end, Style::kMatched);
    }
    writer.write(text);
}

}  // namespace

void DialerScreen::handle_event(const Event& event) {
    using enum Event::Kind;
    const char32_t key = event.kind == kCharacter ? event.character : 0;
    if (event.kind == kPaste) {
        for (const char byte : event.pasted) append_key(static_cast<unsigned char>(byte));
        search();
    } else if (append_key(key)) {
        search();
    } else if ((event.kind == kBackspace || key == '<') && !digits_.empty()) {
        digits_.pop_back();
        search();
    } else if ((event.kind == kDown || event.kind == kRight) && !rows_.empty()) {
        selected_ = (selected_ + 1) % rows_.size();
    } else if ((event.kind == kUp || event.kind == kLeft) && selected_ > 0) {
        --selected_;
    }
}

bool DialerScreen::append_key(char32_t key) {
    const bool is_key =
        std::u32string_view(U"0123456789*#").contains(key) || (key == '+' && digits_.empty());
    if (is_key) digits_ += static_cast<char>(key);
    return is_key;
}

void DialerScreen::search() {
    rows_.clear();
    error_.clear();
    selected_ = 0;
    if (digits_ == "+") return;
    try {
        for (const DialerResult& result : search_contacts(digits_, kMaxResultCount, 0)) {
            const auto first_index = result.get_number_index();
            rows_.push_back({result, first_index, true});
            for (const std::size_t index : result.contact.rank_numbers()) {
                if (index != first_index) rows_.push_back({result, index, false});
            }
        }
    } catch (const std::runtime_error& error) {
        error_ = error.what();
    }
}

Point DialerScreen::draw(Area area) const {
    const Area display = area.split_top(area.height >= 6 ? 3 : 1).draw_frame("Dialer");
    const Area list = area.draw_frame({});
    const auto page_size = static_cast<std::size_t>(std::max(list.height, 1));
    const std::size_t first = selected_ / page_size * page_size;
    Area remaining = list;
    for (std::size_t index = first; index < std::min(first + page_size, rows_.size()); ++index)
        rows_[index].draw(remaining.split_top(1), index == selected_);
    return display.get_writer(0).write(digits_).position();
}

std::string_view DialerScreen::Row::get_number() const {
    return number_index ? result.contact.numbers[*number_index].text : std::string_view();
}

void DialerScreen::Row::draw(Area area, bool is_selected) const {
    const ContactRecord& record = result.contact;
    const std::optional<Highlight>& match = result.match;
    RowWriter number_writer =
        area.split_right(std::min(get_display_width(get_number()), area.width / 2) + 1)
            .get_writer(0, 1);
    if (number_index) {
        const std::string& text = record.numbers[*number_index].label;
        area.split_right(std::min(get_display_width(text), area.width / 3) + 1)
            .get_writer(0, 1)
            .write(text, Style::kDim);
    }
    RowWriter name_writer = area.get_writer(0).write(is_selected ? "> " : "  ", Style::kBold);
    if (shows_name && match && match->is_number()) {
        write_highlighted(number_writer, get_number(), *match);
    } else {
        number_writer.write(get_number());
    }
    if (!shows_name) return;
    if (match && !match->is_number()) {
        write_highlighted(name_writer, record.names[match->field].text, *match);
        if (match->field != 0) name_writer.write(" · ").write(record.get_display_name());
    } else {
        name_writer.write(record.get_display_name());
    }
    if (record.is_favourite) name_writer.write(" ★");
}

std::string_view DialerScreen::get_hint() const {
    if (!error_.empty()) return error_;
    if (digits_.empty() || digits_ == "+")
        return "Dial a name, initials or a part of a number: 5646 finds John.";
    if (is_service_code(digits_)) return "With * or #, no contacts are searched.";
    return rows_.empty() ? "No contact matches. Add contacts with `ninekey contacts import FILE`."
                         : "";
}

std::string DialerScreen::get_number() const {
    return rows_.empty() ? digits_ : std::string(rows_[selected_].get_number());
}

}  // namespace ninekey::phone
