#include "ninekey/contact_search.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "batch/dialer/key_finder.hpp"
#include "batch/scanner/scanner.hpp"

namespace ninekey {
namespace {

/// Validates the line that starts at `begin`, whose delimiters are a prefix of `delimiters`.
/// Returns its three delimiters, or one if it is blank.
std::span<const std::uint32_t> parse_line(const Scanner& scanner, std::uint32_t begin,
                                          std::span<const std::uint32_t> delimiters) {
    const char* line = scanner.get_chunk().data() + begin;
    if (scanner.is_line_end(delimiters[0]) && trim({line, delimiters[0] - begin}).empty()) {
        return delimiters.first(1);
    }
    if (scanner.is_line_end(delimiters[0]) || scanner.is_line_end(delimiters[1])) {
        throw TextError(line, "a field is missing; a contact is first:last:number");
    }
    if (!scanner.is_line_end(delimiters[2])) {
        throw TextError(line, "too many fields; a contact is first:last:number");
    }
    if (delimiters[0] == begin) throw TextError(line, "the first name is missing");
    if (trim_end(scanner.get_field(delimiters[1] + 1, delimiters[2]).text).empty()) {
        throw TextError(line, "the number is missing");
    }
    return delimiters.first(3);
}

std::size_t find_min_position(const Scanner& scanner, KeyFinder& finder, std::uint32_t begin,
                              std::span<const std::uint32_t> ends) {
    std::size_t position = finder.find_in_field(scanner.get_field(begin, ends[0]).keys);
    if (position == 0) return position;
    position =
        std::min(position, finder.find_in_field(scanner.get_field(ends[0] + 1, ends[1]).keys));
    return std::min(position,
                    finder.find_in_field(trim_end(scanner.get_field(ends[1] + 1, ends[2])).keys));
}

}  // namespace

/// One thread's part of the contact list.
struct alignas(64) ContactSearch::Part {
    void search(std::string_view contact_list, std::string_view digits);

    std::string_view lines;
    std::vector<Match> matches = {};
    std::size_t contact_count = 0;
};

void ContactSearch::Part::search(std::string_view contact_list, std::string_view digits) {
    KeyFinder finder(digits);
    matches.reserve(estimate_result_count(contact_list, "a::1\n"));
    for (Scanner scanner(lines, {':', ':'}, digits.size()); scanner.scan_next_chunk();) {
        const auto chunk_offset =
            static_cast<std::uint32_t>(scanner.get_chunk().data() - contact_list.data());
        finder.set_keys({scanner.get_keys(), scanner.get_chunk().size()});
        std::size_t candidate = finder.find_candidate(0);
        std::uint32_t begin = 0;
        for (auto delimiters = scanner.get_delimiters(); !delimiters.empty();) {
            const auto ends = parse_line(scanner, begin, delimiters);
            const bool is_contact = ends.size() == 3;
            if (is_contact && candidate < ends.back()) {
                const std::size_t position = find_min_position(scanner, finder, begin, ends);
                if (position != KeyFinder::kNotFound)
                    matches.push_back({chunk_offset + begin, static_cast<std::uint32_t>(position)});
                candidate = finder.find_candidate(ends.back());
            }
            contact_count += is_contact ? 1 : 0;
            begin = ends.back() + 1;
            delimiters = delimiters.subspan(ends.size());
        }
    }
}

ContactSearch::ContactSearch(std::string_view contact_list, std::string_view digits,
                             std::size_t thread_count)
    : contact_list_(contact_list) {
    check_query(digits);
    check_size(contact_list);
    std::vector<Part> parts = split_into_parts<Part>(contact_list, thread_count);
    run_in_parallel(parts, [&](Part& part) { part.search(contact_list, digits); });
    matches_ = std::exchange(parts[0].matches, {});
    std::vector<Match> scratch;
    for (Part& part : parts) {
        contacts_searched_ += part.contact_count;
        matches_.append_range(part.matches);
        scratch = std::move(part.matches);
    }
    radix_sort(matches_, scratch, [](const Match& match) { return match.position; });
}

ContactMatch ContactSearch::operator[](std::size_t index) const {
    // Sorted matches are scattered over the contact list, so prefetch their lines.
    constexpr std::size_t kPrefetchDistance = 16;
    const std::size_t prefetch_offset =
        matches_[std::min(index + kPrefetchDistance, size() - 1)].line_offset;
    for (std::size_t offset = 0; offset <= 4 * kBlockSize; offset += kBlockSize)
        prefetch(contact_list_.data(), prefetch_offset + offset);
    const std::string_view suffix = contact_list_.substr(matches_[index].line_offset);
    return {trim_end(suffix.substr(0, suffix.find('\n'))), matches_[index].position};
}

}  // namespace ninekey
