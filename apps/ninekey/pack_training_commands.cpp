#include <memory>

#include "builder/conversion/character_model.hpp"
#include "builder/model_text.hpp"
#include "builder/token_text.hpp"
#include "commands.hpp"
#include "model_training.hpp"
#include "platform/output.hpp"

namespace ninekey {
namespace {

void add_train_command(CLI::App& group) {
    auto training = std::make_shared<TrainingOptions>();
    CLI::App& command =
        *group.add_subcommand("train", "Print a model as text, as input for `pack build --model`");
    training->add_options(command);
    command.callback([training] {
        std::optional<Layout> layout = training->layout.load();
        SkippedWords skipped;
        Output output(write_standard_output);
        write_model(train_model(*training, layout, skipped), output);
        output.flush();
        report_skipped(skipped);
    });
}

void add_train_clauses_command(CLI::App& group, const char* name, const char* summary,
                               void (ClauseTrainer::*add_text)(std::string_view, double)) {
    struct Options {
        std::vector<std::string> texts;
        std::size_t order = 4;
        std::size_t max_ngram_count = 1'000'000;
    };
    auto options = std::make_shared<Options>();
    CLI::App& command = *group.add_subcommand(name, summary);
    command.add_option("--text", options->texts, "The training text")
        ->type_name("FILE[:WEIGHT]")
        ->required();
    command.add_option("--order", options->order, "The length of the longest n-grams")
        ->check(CLI::Range(std::size_t{2}, ClauseTrainer::kMaxOrder))
        ->capture_default_str();
    command
        .add_option("--max-grams", options->max_ngram_count,
                    "The maximum count of n-grams other than unigrams")
        ->capture_default_str();
    command.callback([options, add_text] {
        ClauseTrainer trainer(options->order);
        for (const std::string& argument : options->texts) {
            const WeightedInput source(argument);
            source.input.read(
                [&](std::string_view text) { (trainer.*add_text)(text, source.weight); });
        }
        Output output(write_standard_output);
        write_model(trainer.finish(options->max_ngram_count), output);
        output.flush();
    });
}

void add_tokens_command(CLI::App& group) {
    auto options = std::make_shared<LayoutOptions>();
    auto path = std::make_shared<std::string>();
    CLI::App& command = *group.add_subcommand(
        "tokens", "Print the tokens of a text, as input for network training");
    command.add_option("TEXT", *path, "A file with one message per line, or - for standard input")
        ->required();
    options->add_options(command);
    command.callback([options, path] {
        std::optional<Layout> layout = options->load();
        const Input input(*path);
        if (!layout) {
            LetterCounts letters;
            count_letters(input, letters);
            layout = letters.build_layout();
        }
        Output output(write_standard_output);
        input.read([&](std::string_view text) { write_tokens(*layout, text, output); });
        output.flush();
    });
}

}  // namespace

void add_pack_training_commands(CLI::App& group) {
    add_train_command(group);
    add_train_clauses_command(group, "train-characters",
                              "Print a character model of Chinese, Japanese or Korean text",
                              &ClauseTrainer::add_characters);
    add_train_clauses_command(group, "train-words",
                              "Print a word model of text that has one segmented clause per line",
                              &ClauseTrainer::add_words);
    add_tokens_command(group);
}

}  // namespace ninekey
