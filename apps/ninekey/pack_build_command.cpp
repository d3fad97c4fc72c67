#include <algorithm>
#include <memory>

#include "builder/abbreviations.hpp"
#include "builder/dictionary.hpp"
#include "builder/emoji_keywords.hpp"
#include "builder/frequency_words.hpp"
#include "builder/hunspell_files.hpp"
#include "builder/keymap_layout.hpp"
#include "builder/model_text.hpp"
#include "builder/number_suffixes.hpp"
#include "builder/offensive_marking.hpp"
#include "builder/pack_budget.hpp"
#include "builder/pack_reader.hpp"
#include "commands.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "model_training.hpp"
#include "platform/diagnostics.hpp"
#include "platform/files.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

struct BuildCommand {
    void add_options(CLI::App& command) {
        training.add_options(command);
        command.get_option("--lang")->required();
        command
            .add_option("-o,--output", output,
                        "The pack to write; by default it is installed for the current user")
            ->type_name("PACK");
        command.add_option("--model", model_path, "A model from `pack train`, or an ARPA model")
            ->type_name("FILE")
            ->excludes("--words", "--extra-words", "--text", "--context-text", "--offensive",
                       "--min-count", "--min-sources", "--drop-typos", "--max-grams",
                       "--both-cases");
        command
            .add_option("--dictionary", dictionary,
                        "More words: a Hunspell .dic file, or lines with one word's forms each")
            ->type_name("FILE");
        command
            .add_option("--keymap", keymap_name,
                        "Other letter keys than a phone's: abc4, qwerty14, qwerty20 or a file")
            ->type_name("NAME|FILE");
        command.add_option("--network", network, "A network to re-rank with")->type_name("FILE");
        command.add_option("--credits", credits, "Text that names the sources and their licenses")
            ->type_name("FILE");
        command.add_option("--max-size", budget, "Prune the pack to this size, such as 200KB")
            ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
            ->type_name("BYTES");
    }

    void check_output() const {
        const auto is_output = [&](const std::string& path) {
            std::error_code ignored;
            return std::filesystem::equivalent(path, output, ignored);
        };
        for (const auto& sources :
             {training.lists,
              training.extra_lists,
              training.texts,
              training.context_texts,
              training.offensive,
              {training.layout.path, model_path, dictionary, keymap_name, network, credits}}) {
            if (std::ranges::any_of(sources, is_output))
                throw CLI::ValidationError("--output",
                                           format_text("'{}' is also an input file", output));
        }
    }

    /// Adds what the installed data files have for `language`.
    void add_language_data(const std::string& language, const Layout& layout, Model& model) const {
        mark_offensive_words(language, model);
        // A pack of word lists has exactly their words, and a rebuilt pack keeps its own.
        const bool is_rebuild = model_path.empty() && !training.has_sources();
        if (!model.ngrams.empty() && !is_rebuild && training.layout.path.empty())
            add_abbreviations(language, layout, model);
        add_number_suffixes(language, layout, model);
        if (model.emoji.texts.empty()) set_emoji(read_annotated_emoji(language), layout, model);
    }

    /// Also sets the credits, and the layout unless `--layout` has.
    Model read_installed_model(PackMetadata& metadata, std::optional<Layout>& layout) const {
        if (training.layout.path.empty() && keymap_name.empty() && dictionary.empty() &&
            budget == SIZE_MAX)
            throw CLI::RequiredError("--words, --text, --model, --layout, --keymap or --max-size");
        const PackFiles installed(InstalledLanguages().resolve_paths(metadata.language),
                                  Pack::Parts::kAll);
        const Pack pack = installed.packs()[0];
        if (PackView(pack).conversion.get_method() != InputMethod::kNone)
            throw std::runtime_error(format_text(
                "the pack for {0} has a conversion model, which cannot be resized or given "
                "another layout or keymap; `ninekey lang add {0}` builds it again",
                metadata.language));
        metadata.credits = pack.credits();
        if (training.layout.path.empty()) layout = *PackView(pack).layout;
        return extract_model(pack);
    }

    void run() const {
        check_output();
        PackMetadata metadata = {normalize_language_code(training.layout.language), {}};
        std::optional<Layout> layout = training.layout.load();
        const auto keymap =
            keymap_name.empty() ? std::nullopt : std::optional(load_keymap(keymap_name));
        SkippedWords skipped;
        Model model;
        bool replaces_only_copy = false;
        if (!model_path.empty()) {
            Input(model_path).read([&](std::string_view text) { read_model(text, model); });
        } else if (training.has_sources()) {
            model = train_model(training, layout, skipped);
        } else {
            model = read_installed_model(metadata, layout);
            replaces_only_copy =
                output.empty() &&
                std::filesystem::exists(InstalledLanguages::get_user_pack_path(metadata.language));
        }
        if (!layout) {
            LetterCounts letters;
            for (const Model::Word& word : model.words) letters.add(word.text);
            layout = letters.build_layout();
        }
        const auto add_forms = [&](std::string_view text) {
            add_dictionary(text, *layout, model, skipped);
        };
        if (is_hunspell_dictionary(dictionary)) {
            add_forms(expand_hunspell_dictionary(dictionary));
        } else if (!dictionary.empty()) {
            Input(dictionary).read(add_forms);
        }
        add_language_data(metadata.language, *layout, model);
        if (!network.empty())
            Input(network).read([&](std::string_view text) { read_network(text, model); });
        if (!credits.empty()) {
            Input(credits).read([&](std::string_view text) {
                check_text(text);
                metadata.credits = text;
            });
        }
        if (keymap && replaces_only_copy)
            throw std::runtime_error(
                "this would replace the keys of your installed pack; write a new one with -o");
        if (keymap) layout = apply_keymap(*keymap, *layout);
        const std::string pack =
            write_pack_within(budget, std::move(model), *layout, metadata, skipped);
        report_skipped(skipped);
        if (replaces_only_copy && (skipped.count != 0 || budget != SIZE_MAX))
            throw std::runtime_error(
                "this would drop words from your installed pack; write a new one with -o");
        if (!output.empty()) {
            replace_file(output, pack);
            return;
        }
        InstalledLanguages::install(metadata.language, pack);
        print_diagnostic(format_text(
            "installed for --lang {0}; `ninekey lang remove {0}` removes it", metadata.language));
    }

    TrainingOptions training;
    std::string model_path;
    std::string dictionary;
    std::string keymap_name;
    std::string network;
    std::string credits;
    std::string output;
    std::size_t budget = SIZE_MAX;
};

}  // namespace

void add_pack_build_command(CLI::App& group) {
    auto build = std::make_shared<BuildCommand>();
    CLI::App& command = *group.add_subcommand(
        "build", "Build a pack from word lists and text, a model, or the installed pack");
    command.footer(R"(Examples:
  ninekey pack build --lang en --words words.txt --text letters.txt -o my.pack
  ninekey pack build --lang ru --layout my-keys.txt
  ninekey pack build --lang en --keymap qwerty14 -o qwerty.pack
  ninekey pack build --lang en --max-size 200KB -o small.pack)");
    build->add_options(command);
    command.callback([build] { build->run(); });
}

}  // namespace ninekey
