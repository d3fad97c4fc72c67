// The options that name a model's sources, and its training, which `pack build` and `pack train`
// share. Failures are std::exception. Not thread-safe.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "builder/standard_layout.hpp"
#include "builder/trainer.hpp"
#include "platform/input.hpp"

namespace ninekey {

/// An input file, from an argument of the form PATH or PATH:WEIGHT.
struct WeightedInput {
    explicit WeightedInput(const std::string& argument) : input(parse_argument(argument)) {}

    double weight = 1;
    Input input;

private:
    /// Sets `weight`, and returns the path.
    std::string parse_argument(const std::string& argument);
};

struct LayoutOptions {
    void add_options(CLI::App& command);

    /// Returns `nullopt` if the layout must be derived from the words.
    [[nodiscard]] std::optional<Layout> load() const;

    std::string language;
    std::string path;
};

struct TrainingOptions {
    void add_options(CLI::App& command);

    [[nodiscard]] bool has_sources() const { return !lists.empty() || !texts.empty(); }

    LayoutOptions layout;
    std::vector<std::string> lists;
    std::vector<std::string> extra_lists;
    std::vector<std::string> texts;
    std::vector<std::string> context_texts;
    std::vector<std::string> offensive;
    Trainer::Options trainer;
};

void report_skipped(const SkippedWords& skipped);

void count_letters(const Input& input, LetterCounts& letters);

/// Derives `layout` from the sources if it has no value.
Model train_model(const TrainingOptions& training, std::optional<Layout>& layout,
                  SkippedWords& skipped);

}  // namespace ninekey
