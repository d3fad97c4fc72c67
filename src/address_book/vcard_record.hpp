// The meaning of vCard properties: collects the decoded properties of one card into a RawRecord.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "address_book/address_book.hpp"
#include "address_book/content_lines.hpp"

namespace ninekey {

/// How much a contact loses if a property cannot be read.
enum class PropertyRole : std::uint8_t { kUnused, kMetadata, kContent };

[[nodiscard]] PropertyRole get_property_role(const ContentLine& property);

/// Use from one thread at a time.
class VcardRecordBuilder {
public:
    explicit VcardRecordBuilder(std::size_t line_number) { record_.line = line_number; }

    /// The value and the TYPE parameters of `property` must be UTF-8.
    void add_property(const ContentLine& property);

    void mark_incomplete() { record_.is_incomplete = true; }

    [[nodiscard]] std::size_t get_line_number() const { return record_.line; }

    /// Whether the card is a list of contacts (KIND:group).
    [[nodiscard]] bool is_group() const { return is_group_; }

    [[nodiscard]] RawRecord build() &&;

private:
    struct Telephone {
        Contact::Number number;  // Its label is its types.
        std::string group;
        std::uint32_t preference;  // Lower is more preferred.
    };

    void add_telephone(const ContentLine& property, const std::string& text);
    void add_name(const ContentLine& property, const std::string& text);
    void add_structured_name(const ContentLine& property);

    RawRecord record_;
    std::vector<Telephone> telephones_;
    std::map<std::string, std::string> labels_by_group_;
    bool is_group_ = false;
};

}  // namespace ninekey
