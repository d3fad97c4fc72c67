#include "model_training.hpp"

#include <charconv>
#include <list>

#include "builder/frequency_words.hpp"
#include "builder/layout_text.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "platform/diagnostics.hpp"
#include "platform/progress.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

std::string WeightedInput::parse_argument(const std::string& argument) {
    const std::size_t colon = argument.rfind(':');
    const char* end = argument.data() + argument.size();
    if (colon == std::string::npos || std::filesystem::exists(argument) ||
        std::from_chars(&argument[colon + 1], end, weight).ptr != end) {
        return argument;
    }
    if (!(weight >= 1e-6 && weight <= 1e6))
        throw CLI::ValidationError(argument,
                                   format_text("weight {} is outside 0.000001..1000000", weight));
    return argument.substr(0, colon);
}

void LayoutOptions::add_options(CLI::App& command) {
    command.add_option("--lang", language, "The language's code, which selects its layout");
    command.add_option("--layout", path, "A layout file, as `pack layout` prints")
        ->type_name("FILE");
}

std::optional<Layout> LayoutOptions::load() const {
    std::optional<Layout> layout;
    if (!path.empty()) {
        Input(path).read([&](std::string_view text) { layout = read_layout(text); });
    } else if (!language.empty()) {
        layout = read_shipped_layout(normalize_language_code(language));
    }
    return layout;
}

void TrainingOptions::add_options(CLI::App& command) {
    layout.add_options(command);
    command.add_option("--words", lists, "A list of `word` or `word count` lines")
        ->type_name("FILE[:WEIGHT]");
    command
        .add_option("--extra-words", extra_lists,
                    "A list that does not make rare words outside it doubtful")
        ->type_name("FILE[:WEIGHT]");
    command.add_option("--text", texts, "Running text, one message or paragraph per line")
        ->type_name("FILE[:WEIGHT]");
    command
        .add_option("--context-text", context_texts,
                    "Running text that adds counts and n-grams, but no words")
        ->type_name("FILE[:WEIGHT]");
    command.add_option("--offensive", offensive, "A list of words never to suggest")
        ->type_name("FILE");
    command.add_option("--min-count", trainer.min_count,
                       "The minimum count of a word that is in no list");
    command.add_option("--min-sources", trainer.min_source_count,
                       "The minimum count of texts with a rare word that is in no list");
    command.add_flag("--drop-typos", trainer.drops_typos,
                     "Drop unlisted words that are one edit from a far more frequent word");
    command
        .add_option("--max-grams", trainer.max_ngram_count,
                    "The maximum count of bigrams and trigrams")
        ->capture_default_str();
    command.add_flag("--both-cases", trainer.both_cases,
                     "Keep both cases of a word as separate words, as German needs");
}

void report_skipped(const SkippedWords& skipped) {
    if (skipped.count == 0) return;
    print_diagnostic(format_text("skipped {} {} that the keypad cannot type, such as '{}'",
                                 skipped.count, skipped.count == 1 ? "entry" : "entries",
                                 skipped.first));
}

void count_letters(const Input& input, LetterCounts& letters) {
    input.read([&](std::string_view text) {
        for_each_line(text, [&](std::string_view line) { letters.add(normalize_nfc(line)); });
    });
}

Model train_model(const TrainingOptions& training, std::optional<Layout>& layout,
                  SkippedWords& skipped) {
    if (!training.has_sources()) throw CLI::RequiredError("--words or --text");
    const std::list<WeightedInput> lists(training.lists.begin(), training.lists.end());
    const std::list<WeightedInput> extra_lists(training.extra_lists.begin(),
                                               training.extra_lists.end());
    const std::list<WeightedInput> texts(training.texts.begin(), training.texts.end());
    const std::list<WeightedInput> context_texts(training.context_texts.begin(),
                                                 training.context_texts.end());
    LetterCounts letters;
    std::size_t byte_count = 0;
    for (const auto* sources : {&lists, &extra_lists, &texts, &context_texts}) {
        for (const WeightedInput& source : *sources) {
            if (!layout) count_letters(source.input, letters);
            byte_count += source.input.text().size();
        }
    }
    const Progress progress(byte_count);
    if (!layout) layout = letters.build_layout();
    Trainer trainer(*layout);
    const auto add_sources = [&](const std::list<WeightedInput>& sources, auto add, auto role) {
        for (const WeightedInput& source : sources) {
            progress("reading " + source.input.name());
            source.input.read(
                [&](std::string_view text) { (trainer.*add)(text, source.weight, role); });
        }
    };
    add_sources(lists, &Trainer::add_list, Trainer::ListRole::kReference);
    add_sources(extra_lists, &Trainer::add_list, Trainer::ListRole::kSupplement);
    add_sources(texts, &Trainer::add_text, Trainer::TextRole::kVocabulary);
    add_sources(context_texts, &Trainer::add_text, Trainer::TextRole::kContextOnly);
    for (const std::string& path : training.offensive) {
        Input(path).read([&](std::string_view text) { trainer.add_offensive(text); });
    }
    skipped = trainer.skipped();
    progress("estimating the model");
    Model model = trainer.finish(training.trainer);
    progress(format_text("writing {} words", model.words.size()));
    if (model.words.empty()) report_skipped(skipped);
    return model;
}

}  // namespace ninekey
