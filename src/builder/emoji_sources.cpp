#include "builder/emoji_sources.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <pugixml.hpp>
#include <ranges>
#include <stdexcept>
#include <unordered_map>

#include "builder/language_lines.hpp"
#include "core/model/emoji_table.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "platform/input.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Returns an empty path if no directory of $XDG_DATA_DIRS has unicode/`relative_path`.
std::filesystem::path find_unicode_file(const std::string& relative_path) {
    const char* variable = std::getenv("XDG_DATA_DIRS");
    const std::string_view directories =
        variable != nullptr && *variable != '\0' ? variable : "/usr/local/share:/usr/share";
    for (const auto directory : directories | std::views::split(':')) {
        auto path = std::filesystem::path(std::string_view(directory)) / "unicode" / relative_path;
        std::error_code ignored;
        if (path.is_absolute() && std::filesystem::exists(path, ignored)) return path;
    }
    return {};
}

/// Returns the CLDR locales whose annotations apply to `language_code`.
std::vector<std::string> list_locales(std::string_view language_code) {
    const std::string language(get_base_language(language_code));
    // CLDR's pt is Brazilian and its sr is Cyrillic; Ninekey's are European and Latin.
    if (language_code == "pt") return {language, "pt_PT"};
    if (language_code == "sr") return {language, "sr_Latn"};
    // The root locale has no keywords, but lets the pack have the emoji.
    const std::unordered_map<std::string_view, std::string> substitutes = {
        {"ber", "kab"}, {"eo", "root"},  {"kmr", "ku"},  {"la", "root"}, {"sr_cyrl", "sr"},
        {"tl", "fil"},  {"tok", "root"}, {"yi", "root"}, {"zgh", "root"}};
    if (substitutes.contains(language_code)) return {substitutes.at(language_code)};
    if (language_code == language) return {language};
    std::string region(language_code.substr(language.size()));
    for (char& letter : region)
        letter = static_cast<char>(to_upper(char32_t{static_cast<unsigned char>(letter)}));
    return {language, language + region};
}

/// CLDR identifies an emoji without its variation selectors.
std::string remove_variation_selectors(std::string_view emoji) {
    return emoji | std::views::split(std::string_view("\uFE0F")) | std::views::join |
           std::ranges::to<std::string>();
}

std::size_t count_skin_tones(std::string_view emoji) {
    std::size_t count = 0;
    while (!emoji.empty()) {
        const char32_t character = utf8::consume(emoji);
        if (character >= 0x1F3FB && character <= 0x1F3FF) ++count;
    }
    return count;
}

void rank_by_popularity(std::vector<AnnotatedEmoji>& list) {
    const Input input(InstalledLanguages::get_shared_directory() / "popular-emoji.txt");
    std::size_t rank = 0;
    for_each_line(input.text(), [&](std::string_view line) {
        if (line.starts_with('#')) return;
        const bool is_top = consume_field(line) == "top";
        while (!line.empty()) {
            const auto found = std::ranges::find(list, consume_field(line), &AnnotatedEmoji::text);
            if (found == list.end()) continue;
            found->rank = rank++;
            found->is_top = is_top;
        }
    });
    std::ranges::stable_sort(list, {}, [](const AnnotatedEmoji& emoji) {
        return emoji.is_top ? emoji.rank : AnnotatedEmoji::kUnranked;
    });
}

/// By the emoji's text without variation selectors.
using EmojiIndex = std::unordered_map<std::string, AnnotatedEmoji*>;

void parse_annotations(std::string_view text, const EmojiIndex& index) {
    check_text(text);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result)
        throw TextError(text.data() + std::min(result.offset, std::ssize(text)),
                        format_text("malformed XML: {}", result.description()));
    for (const pugi::xml_node node :
         document.child("ldml").child("annotations").children("annotation")) {
        const auto found = index.find(node.attribute("cp").value());
        if (found == index.end()) continue;
        const std::string_view value = node.child_value();
        if (std::string_view(node.attribute("type").value()) == "tts") {
            found->second->names.emplace_back(value);
            continue;
        }
        for (const auto keyword : value | std::views::split('|'))
            found->second->keywords.emplace_back(trim(std::string_view(keyword)));
    }
}

}  // namespace

std::vector<AnnotatedEmoji> parse_emoji_list(std::string_view text) {
    check_text(text);
    std::vector<AnnotatedEmoji> list;
    for_each_line(text, [&](std::string_view line) {
        if (line.starts_with('#') || !line.contains(';')) return;
        line = trim(line.substr(line.find(';') + 1));
        const std::string_view status = consume_field(line);
        if (consume_field(line) != "#") throw TextError(status.data(), "expected `status # emoji`");
        const std::string_view emoji = consume_field(line);
        const bool is_listed =
            count_skin_tones(emoji) == 0 ? status == "fully-qualified" : status == "component";
        if (is_listed && !emoji.empty() && emoji.size() <= EmojiTable::kMaxEmojiBytes)
            list.push_back({std::string(emoji)});
    });
    return list;
}

std::vector<AnnotatedEmoji> read_annotated_emoji(std::string_view language_code) {
    std::vector<std::filesystem::path> annotation_paths;
    for (const std::string& locale : list_locales(language_code)) {
        // The derived annotations name the flags, the keycaps and some ZWJ sequences.
        for (const char* directory : {"annotations", "annotationsDerived"}) {
            const auto path =
                find_unicode_file(format_text("cldr/common/{}/{}.xml", directory, locale));
            if (!path.empty()) annotation_paths.push_back(path);
        }
    }
    const std::filesystem::path list_path = find_unicode_file("emoji/emoji-test.txt");
    if (list_path.empty() || annotation_paths.empty()) return {};

    std::vector<AnnotatedEmoji> list;
    Input(list_path).read([&](std::string_view text) { list = parse_emoji_list(text); });
    rank_by_popularity(list);
    EmojiIndex index;
    for (AnnotatedEmoji& emoji : list) index[remove_variation_selectors(emoji.text)] = &emoji;
    for (const std::filesystem::path& path : annotation_paths)
        Input(path).read([&](std::string_view text) { parse_annotations(text, index); });
    return list;
}

}  // namespace ninekey
