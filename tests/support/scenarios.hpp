// Reads tests/scenarios, whose README specifies the format.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iomanip>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "base/ascii.hpp"
#include "ninekey/session.hpp"
#include "platform/input.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

struct Step {
    explicit Step(std::string_view source_line) : line(source_line) {
        std::istringstream(line) >> verb >> std::quoted(text) >> kind;
    }

    /// Throws std::out_of_range unless the verb changes the user's words.
    [[nodiscard]] Change to_change() const {
        using enum Change::Kind;
        static const std::map<std::string, Change::Kind> kinds = {
            {"add", kAdd}, {"forget", kForget}, {"block", kBlock}, {"unblock", kUnblock}};
        return {kinds.at(verb), text};
    }

    /// Returns the index of the step's word, ignoring case. "offers" searches only the first ten.
    [[nodiscard]] std::optional<std::size_t> find_word(
        const std::vector<std::string>& words) const {
        const std::size_t limit = verb == "offers" ? 10 : words.size();
        for (std::size_t index = 0; index < std::min(limit, words.size()); ++index) {
            if (is_equal_ignoring_ascii_case(words[index], text)) return index;
        }
        return std::nullopt;
    }

    std::string line;
    std::string verb;
    std::string text;
    std::string kind;
};

struct Scenario {
    explicit Scenario(std::string_view line)
        : title(line),
          languages(line.starts_with("= [") ? line.substr(3, line.find(']') - 3) : "en"),
          options{.sentence = line.ends_with("(sentence)"),
                  .learn = !line.ends_with("(private)"),
                  .field = find_field(line)},
          is_classic(line.ends_with("(classic)")) {}

    static Session::Field find_field(std::string_view line) {
        for (std::size_t index = 0; index < kFieldNames.size(); ++index) {
            if (line.ends_with('(' + std::string(kFieldNames[index]) + ')'))
                return static_cast<Session::Field>(index);
        }
        return Session::Field::kText;
    }

    std::string title;
    std::string languages;  ///< comma-separated
    Session::Options options;
    bool is_classic;
    std::vector<Step> steps;
};

/// Throws std::runtime_error if a file does not start with a title.
inline std::vector<Scenario> read_scenarios() {
    const std::set<std::filesystem::path> paths(
        std::filesystem::directory_iterator(NINEKEY_SCENARIOS), {});
    std::vector<Scenario> scenarios;
    for (const auto& path : paths) {
        if (path.extension() != ".txt") continue;
        const Input file(path);
        if (!file.text().starts_with("= "))
            throw std::runtime_error(path.string() + ":1: expected a title");
        for_each_line(file.text(), [&](std::string_view line) {
            if (line.starts_with("= ")) {
                scenarios.emplace_back(line);
            } else {
                scenarios.back().steps.emplace_back(line);
            }
        });
    }
    return scenarios;
}

inline std::ostream& operator<<(std::ostream& stream, const Scenario& scenario) {
    return stream << scenario.title;
}

inline std::string format_test_name(const testing::TestParamInfo<Scenario>& info) {
    std::string name;
    for (const unsigned char byte : info.param.title.substr(2)) {
        const char character = std::isalnum(byte) != 0 ? static_cast<char>(byte) : '_';
        if (character != '_' || (!name.empty() && !name.ends_with('_'))) name += character;
    }
    return name;
}

/// Constructs a Player from `scenario`, and calls its `play` with each step.
template <class Player>
void replay(const Scenario& scenario) {
    Player player(scenario);
    for (const Step& step : scenario.steps) {
        SCOPED_TRACE(step.line);
        player.play(step);
    }
}

}  // namespace ninekey
