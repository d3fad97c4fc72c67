#include "contact_views.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "unicode/strings.hpp"

namespace ninekey {
namespace {

const std::string& get_matched_text(const ContactRecord& contact, const Highlight& match) {
    return match.is_number() ? contact.numbers[match.field].text : contact.names[match.field].text;
}

std::string format_highlight(std::string_view text, const Highlight& match) {
    const char* no_color = std::getenv("NO_COLOR");
    const bool is_styled = isatty(STDOUT_FILENO) != 0 && (no_color == nullptr || *no_color == '\0');
    std::string result;
    std::size_t index = 0;
    const auto copy_until = [&](std::size_t end) {
        const std::string_view before = text;
        for (; index < end; ++index) consume_character(text);
        result += before.substr(0, before.size() - text.size());
    };
    for (const auto& [begin, end] : match.ranges) {
        copy_until(begin);
        result += is_styled ? "\x1B[1;4m" : "[";
        copy_until(end);
        result += is_styled ? "\x1B[0m" : "]";
    }
    return result += text;
}

nlohmann::ordered_json make_common_json(ContactId id, const ContactRecord& contact) {
    return {{"id", id}, {"name", contact.get_display_name()}, {"favourite", contact.is_favourite}};
}

}  // namespace

const char* get_kind_name(MatchKind kind) {
    constexpr std::array kNames = {"whole",  "start",         "number-start",
                                   "middle", "number-middle", "typo"};
    return kNames[static_cast<std::size_t>(kind)];
}

std::string format_list_line(ContactId id, const ContactRecord& contact) {
    std::string line =
        std::to_string(id) + '\t' + contact.get_display_name() + (contact.is_favourite ? " ★" : "");
    for (const Contact::Number& number : contact.numbers) (line += '\t') += number.text;
    return line;
}

std::string format_list_json(ContactId id, const ContactRecord& contact) {
    nlohmann::ordered_json json = make_common_json(id, contact);
    json["numbers"] = json["labels"] = json["other_names"] = nlohmann::json::array();
    for (const Contact::Number& number : contact.numbers) {
        json["numbers"].push_back(number.text);
        json["labels"].push_back(number.label);
    }
    for (std::size_t index = 1; index < contact.names.size(); ++index)
        json["other_names"].push_back(contact.names[index].text);
    return json.dump();
}

std::string format_result_line(const DialerResult& result) {
    const ContactRecord& contact = result.contact;
    const std::optional<Highlight>& match = result.match;
    std::string line = contact.get_display_name();
    if (match && !match->is_number()) {
        const std::string text = format_highlight(get_matched_text(contact, *match), *match);
        line = match->field == 0 ? text : line + " (" + text + ')';
    }
    line += contact.is_favourite ? " ★\t" : "\t";
    std::vector<std::size_t> indexes = contact.rank_numbers();
    // The second column is the number to dial.
    std::ranges::stable_partition(
        indexes, [&](std::size_t index) { return index == result.get_number_index(); });
    for (const std::size_t index : indexes) {
        const Contact::Number& number = contact.numbers[index];
        if (index != indexes[0]) line += '\t';
        line += match && match->is_number() && index == match->field
                    ? format_highlight(number.text, *match)
                    : number.text;
        if (!number.label.empty() && indexes.size() > 1) (line += '\t') += number.label;
    }
    return line;
}

std::string format_result_json(const DialerResult& result) {
    const ContactRecord& contact = result.contact;
    nlohmann::ordered_json json = make_common_json(result.id, contact);
    const auto number_index = result.get_number_index();
    json["number"] = number_index ? contact.numbers[*number_index].text : "";
    json["numbers"] = json["labels"] = nlohmann::json::array();
    for (const std::size_t index : contact.rank_numbers()) {
        json["numbers"].push_back(contact.numbers[index].text);
        json["labels"].push_back(contact.numbers[index].label);
    }
    if (!result.match) return json.dump();
    const Highlight& match = *result.match;
    json["kind"] = get_kind_name(match.kind);
    json["field"] = match.is_number() ? "number" : contact.names[match.field].label;
    json["text"] = get_matched_text(contact, match);
    json["ranges"] = nlohmann::json::array();
    for (const auto& [begin, end] : match.ranges) json["ranges"].push_back({begin, end});
    return json.dump();
}

}  // namespace ninekey
