// `ninekey filter`. It answers one query, so it scans the lines and builds no index.
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "commands.hpp"
#include "contact_views.hpp"
#include "contacts/matching.hpp"
#include "platform/diagnostics.hpp"
#include "platform/input.hpp"
#include "platform/output.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr int kNoMatchStatus = 1;

struct FilterOptions {
    std::string digits;
    std::string path = "-";
    std::size_t limit = SIZE_MAX;
    bool is_weighted = false;
    bool is_exact = false;
    bool is_json = false;

    [[nodiscard]] Tolerance get_tolerance() const {
        return is_exact ? Tolerance::kExact : Tolerance::kOneTypo;
    }
};

struct ListItem {
    std::string_view title;
    std::uint64_t weight = 0;
};

struct MatchedLine {
    std::string_view text;  ///< without its LF
    std::uint64_t weight;
    std::uint32_t number;
    MatchKind kind;
};

/// `line` has no terminator. Throws TextError if its weight is invalid.
ListItem parse_list_item(std::string_view line, bool is_weighted) {
    if (!is_weighted) return {line};
    std::string_view title = trim(line);
    const std::string_view field = consume_field(title);
    std::uint64_t weight = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), weight);
    if (error != std::errc() || end != field.data() + field.size()) {
        throw TextError(field.data(),
                        "with --weighted, a line must start with an integer from 0 to " +
                            std::to_string(UINT64_MAX) +
                            ", in plain digits, and then a space or a tab");
    }
    return {title, weight};
}

/// Rejects a long line, and the NUL and CR that indicate UTF-16 or lines that end with CR alone.
void check_list_line(std::string_view line, bool may_have_nul_or_cr) {
    if (line.size() > kMaxLineBytes)
        throw TextError(line.data(), "the line is longer than 1 MiB: it has " +
                                         std::to_string(line.size()) + " bytes");
    if (!may_have_nul_or_cr) return;
    if (const std::size_t offset = std::min(line.find('\0'), line.find('\r'));
        offset != std::string_view::npos) {
        check_utf8(line.substr(0, offset));
        check_text(line.substr(offset));
    }
}

/// Keeps the best `limit` of `matches`, in order. Ties keep their order.
void rank_lines(std::vector<MatchedLine>& matches, std::size_t limit) {
    std::vector<MatchedLine> scratch;
    radix_sort(matches, scratch, [](const MatchedLine& line) { return ~line.weight; });
    radix_sort(matches, scratch,
               [](const MatchedLine& line) { return static_cast<unsigned>(line.kind); });
    matches.resize(std::min(matches.size(), limit));
}

/// One thread's part of the list.
struct alignas(64) ListPart {
    /// Keeps at least the best `options.limit` matches, numbered from the start of the part.
    void match_lines(const FilterOptions& options) {
        constexpr std::size_t kMinRankedCount = 4096;  // amortizes the setup of a radix sort
        const std::string keys = encode_query(options.digits);
        const bool has_nul_or_cr = lines.contains('\r') || lines.contains('\0');
        TitleEncoder encoder;
        for (std::string_view text = lines; !text.empty();) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            ++line_count;
            const std::string_view content = has_nul_or_cr ? get_first_line(line) : line;
            check_list_line(content, has_nul_or_cr);
            if (trim_end(content).empty()) continue;
            const auto [title, weight] = parse_list_item(content, options.is_weighted);
            const auto kind = match_contact(encoder.encode(title), keys, options.get_tolerance());
            if (!kind) continue;
            matches.push_back({line, weight, line_count, *kind});
            if (matches.size() / 2 > std::max(options.limit, kMinRankedCount))
                rank_lines(matches, options.limit);
        }
    }

    std::string_view lines;
    std::uint32_t line_count = 0;
    std::vector<MatchedLine> matches = {};
};

/// Returns the best `options.limit` matches in order. Throws TextError if any line is invalid.
std::vector<MatchedLine> find_matching_lines(std::string_view text, const FilterOptions& options) {
    std::vector<ListPart> parts = split_into_parts<ListPart>(text, get_thread_count());
    run_in_parallel(parts, [&](ListPart& part) { part.match_lines(options); });
    std::vector<MatchedLine> matches;
    std::uint32_t previous_line_count = 0;
    for (ListPart& part : parts) {
        for (MatchedLine& line : part.matches) line.number += previous_line_count;
        previous_line_count += part.line_count;
        matches.append_range(std::exchange(part.matches, {}));
    }
    rank_lines(matches, options.limit);
    return matches;
}

std::string format_line_json(const MatchedLine& line, const FilterOptions& options,
                             bool is_ascii_only) {
    const std::string title(parse_list_item(get_first_line(line.text), options.is_weighted).title);
    nlohmann::ordered_json json = {{"line", line.number}, {"text", title}};
    if (options.is_weighted) json["weight"] = line.weight;
    if (!options.digits.empty()) {
        json["kind"] = get_kind_name(line.kind);
        const Highlight match =
            highlight({{{title}}, {}}, options.digits, options.get_tolerance()).value();
        for (const auto& [begin, end] : match.ranges) json["ranges"].push_back({begin, end});
    }
    return json.dump(-1, ' ', is_ascii_only);
}

void filter_lines(const FilterOptions& options) {
    if (!std::ranges::all_of(options.digits, is_digit))
        throw std::runtime_error("DIGITS is '" + options.digits + "'; expected the digits 0 to 9");
    const Input input(options.path);
    std::vector<MatchedLine> matches;
    input.read([&](std::string_view text) { matches = find_matching_lines(text, options); });
    if (matches.empty()) throw CLI::RuntimeError(kNoMatchStatus);

    const bool is_terminal = isatty(STDOUT_FILENO) != 0;
    Output output(write_standard_output);
    for (const MatchedLine& line : matches) {
        const std::string_view content = is_terminal ? get_first_line(line.text) : "";
        const bool needs_escapes = is_terminal && escape_controls(content) != content;
        if (options.is_json)
            output.write_line(format_line_json(line, options, needs_escapes));
        else
            output.write_line(needs_escapes ? escape_controls(content) : line.text);
    }
    output.flush();
}

}  // namespace

void add_filter_command(CLI::App& app) {
    auto options = std::make_shared<FilterOptions>();
    CLI::App& command =
        *app.add_subcommand("filter", "Print the lines of a list that DIGITS match, best first");
    command.footer(
        R"(From five digits, the lines that match with one mistyped key follow the exact matches.
The exit status is 0 if a line matched, 1 if none did, and 2 after an error.

Example:
  $ printf 'Netflix\nYouTube Music\nBBC One HD\n' | ninekey filter 968
  YouTube Music)");
    command.add_option("DIGITS", options->digits, "The keys; an empty argument matches every line")
        ->required();
    command.add_option("FILE", options->path,
                       "One title on each line; standard input if absent or -");
    command.add_option("--limit", options->limit, "The maximum number of lines; all by default")
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_flag("--exact", options->is_exact, "Tolerate no mistyped key");
    command.add_flag(
        "--weighted", options->is_weighted,
        "Each line starts with its weight, as `uniq -c` prints; the greatest is first");
    command.add_flag("--json", options->is_json,
                     "Print a JSON object for each line, with the matched ranges");
    command.callback([options] { filter_lines(*options); });
}

}  // namespace ninekey
