// Implements `ninekey lang add` as a separate executable, so that no other command links network
// code. usage: ninekey-fetch online|offline MIRROR OUTPUT LANGUAGE...   (MIRROR and OUTPUT may be
// empty)
#include <algorithm>

#include "chinese_pack.hpp"
#include "core/pack/pack_view.hpp"
#include "download.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "japanese_korean_packs.hpp"
#include "platform/diagnostics.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"
#include "word_pack.hpp"

namespace ninekey {
namespace {

struct Options {
    bool is_offline;
    std::string mirror;
    std::string output_path;
};

std::string build_pack(const CatalogEntry& language, const Options& options) {
    // A language with a `conversion` section has its own builder.
    if (language.code == "zh" || language.code == "zh_tw") return build_chinese_pack(language);
    if (language.code == "ja") return build_japanese_pack();
    if (language.code == "ko") return build_korean_pack();

    const bool has_list = !language.sha256.empty() && !options.is_offline;
    std::string pack =
        build_word_pack(language, has_list ? download_word_list(language, options.mirror) : "");
    if (PackView(std::as_bytes(std::span(pack))).emoji.size() == 0)
        print_diagnostic(
            format_text("{} has no emoji; install the Debian packages unicode-cldr-core and "
                        "unicode-data, and add it again",
                        language.name));
    return pack;
}

void add_language(const CatalogEntry& language, const Options& options) {
    if (language.is_bundled) {
        if (options.output_path.empty())
            return write_standard_output(language.name + " comes with Ninekey\n");
        const Input pack(InstalledLanguages::get_shared_directory() / (language.code + ".pack"));
        return replace_file(options.output_path, pack.bytes());
    }
    const std::string pack = build_pack(language, options);
    if (!options.output_path.empty()) return replace_file(options.output_path, pack);
    InstalledLanguages::install(language.code, pack);
    write_standard_output(format_text("Added {}. Use --lang {}\n", language.name, language.code));
}

int run(std::span<char*> arguments) {
    if (arguments.size() < 4) throw std::runtime_error("run this through `ninekey lang add`");
    const Options options = {std::string_view(arguments[0]) == "offline", arguments[1],
                             arguments[2]};
    const std::vector<CatalogEntry> catalog =
        read_catalog(InstalledLanguages::get_shared_directory());
    std::vector<CatalogEntry> requested_languages;
    for (const char* argument : arguments.subspan(3)) {
        const std::string code = normalize_language_code(argument);
        const auto found = std::ranges::find(catalog, code, &CatalogEntry::code);
        if (found == catalog.end())
            throw std::runtime_error(
                "no word list is available for the language '" + code +
                "'; see `ninekey lang list`, or make a pack with `ninekey pack build`");
        requested_languages.push_back(*found);
    }
    for (const CatalogEntry& language : requested_languages) add_language(language, options);
    return 0;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] { return ninekey::run({argv + 1, argv + argc}); });
}
