#include "address_book/number_labels.hpp"

#include <array>
#include <utility>

#include "address_book/terms.hpp"

namespace ninekey {

std::vector<std::string_view> get_vcard_types(const std::string& label) {
    // MAIN, TLX and ASSISTANT are common extensions to the types of RFC 2426.
    constexpr auto kTypes = std::to_array<std::pair<TermKinds, std::string_view>>({
        {term::kHome, "home"},
        {term::kWork | term::kCompany, "work"},
        {term::kMobile, "cell"},
        {term::kFax, "fax"},
        {term::kPager, "pager"},
        {term::kCar, "car"},
        {term::kIsdn, "isdn"},
        {term::kMain, "main"},
        {term::kTelex, "tlx"},
        {term::kAssistant, "assistant"},
    });
    const TermKinds label_kinds = classify_label(label);
    std::vector<std::string_view> types;
    for (const auto& [kinds, type] : kTypes) {
        if ((label_kinds & kinds) != 0) types.push_back(type);
    }
    return types;
}

bool is_mobile(const Contact::Number& number) {
    return (classify_label(number.label) & term::kMobile) != 0;
}

bool is_direct_line(const Contact::Number& number) {
    constexpr TermKinds kIndirect = term::kFax | term::kPager | term::kTelex | term::kAssistant;
    return (classify_label(number.label) & kIndirect) == 0;
}

}  // namespace ninekey
