#include <memory>

#include "builder/keymap_text.hpp"
#include "builder/layout_text.hpp"
#include "commands.hpp"
#include "core/model/conversion_model.hpp"
#include "core/pack/pack_view.hpp"
#include "formatting/format_text.hpp"
#include "pack_options.hpp"
#include "platform/output.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// A pack is untrusted input, so its text is validated before it reaches a terminal.
std::string sanitize_text(std::string_view text) {
    try {
        check_text(text);
        return std::string(trim_end(text));
    } catch (const TextError&) {
        return "(not plain text)";
    }
}

std::string format_info(const Pack& pack) {
    const PackView view(pack);
    const SectionTable table(pack.bytes().data());
    const auto format_size = [&](SectionTag tag, bool is_present = true) {
        return is_present ? format_text("{} bytes", table.find_extent(tag).size) : "none";
    };
    std::string text = format_text(
        "language: {}\nformat: {}\nsize: {} bytes\nwords: {}, {}\ncontexts: {}\nnetwork: "
        "{}\nletter model: {}\nemoji: {}\n",
        sanitize_text(view.language), table.header().version, table.header().file_size,
        view.words.size(), format_size(SectionTag::kWords),
        format_size(SectionTag::kContexts, view.contexts.token_count() != 0),
        format_size(SectionTag::kNetwork, !view.network.empty()), format_size(SectionTag::kLetters),
        view.emoji.size() == 0
            ? "none"
            : format_text("{}, {}", view.emoji.size(), format_size(SectionTag::kEmoji)));
    if (pack.has_keymap()) text += format_text("keymap: {} letter keys\n", pack.key_count() - 1);
    if (const InputMethod method = view.conversion.get_method(); method != InputMethod::kNone) {
        constexpr std::array kMethodNames = {"", "pinyin", "kana", "Hangul"};
        text += format_text("conversion: {}, {} readings, {}\n",
                            kMethodNames[std::to_underlying(method)],
                            ConversionModel(view.conversion).entries_by_text.size(),
                            format_size(SectionTag::kConversion));
    }
    return view.credits.empty() ? text : text + '\n' + sanitize_text(view.credits) + '\n';
}

std::string format_layout(const Pack& pack) {
    const Layout& layout = *PackView(pack).layout;
    return layout.has_keymap() ? write_keymap(layout) : write_layout(layout);
}

void add_inspection_command(CLI::App& group, const char* name, const char* summary,
                            std::string (*format_report)(const Pack&)) {
    auto options = std::make_shared<PackOptions>();
    CLI::App& command = *group.add_subcommand(name, summary);
    options->add_options(command);
    command.add_option("PACK", options->paths, "The same as --pack")->excludes("--lang", "--pack");
    command.callback([options, format_report] {
        const PackFiles files = options->open(Pack::Parts::kAll);
        for (const Pack& pack : files.packs()) write_without_bidi_formatting(format_report(pack));
    });
}

}  // namespace

void add_pack_commands(CLI::App& app) {
    CLI::App& group =
        *app.add_subcommand("pack", "Build and inspect language packs")->require_subcommand(1);
    add_pack_build_command(group);
    add_pack_training_commands(group);
    add_inspection_command(group, "info", "Show a pack's section sizes and credits", format_info);
    add_inspection_command(group, "layout",
                           "Print a pack's layout or keymap, as input for `pack build`",
                           format_layout);
    add_inspection_command(group, "verify", "Check a pack's structure and checksums",
                           [](const Pack&) { return std::string("ok\n"); });
}

}  // namespace ninekey
