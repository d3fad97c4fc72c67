// Compares each batch command with a naive reference implementation on random inputs.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "ninekey/keypad.hpp"
#include "support/answers.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Lines = std::vector<std::string>;

Lines pick_alphabet(Random& random) {
    const std::vector<Lines> alphabets = {{"a", "b"},
                                          {"a", "B", "c", "d"},
                                          {"a", "d", "g", "w", "'"},
                                          {"a", "é", "e\u0301", "Б", "E"}};
    return random.pick(alphabets);
}

/// Returns words that often share keys, sometimes after a prefix longer than an exact key code.
Lines generate_words(Random& random) {
    const Lines alphabet = pick_alphabet(random);
    const std::string prefix = random.draw_text(alphabet, 0, random.draw_one_in(3) ? 40 : 0);
    Lines words(random.draw_integer(1, random.draw_one_in(20) ? 3000 : 30));
    for (std::string& word : words) word = prefix + random.draw_text(alphabet, 1, 3);
    if (random.draw_one_in(2)) std::ranges::sort(words, alphabetical);
    return words;
}

/// Checks the input unchanged, from a pipe, without its final newline, and with CRLF and blank
/// lines.
void expect_output(const LineFormat& format, const std::string& input,
                   const std::string& expected) {
    ASSERT_EQ(run_format(format, input), expected) << input;
    ASSERT_EQ(run_format(format, input, 1 + input.size() / 7), expected) << input;
    ASSERT_EQ(run_format(format, input.substr(0, input.size() - 1)), expected) << input;
    std::string with_crlf = "\r\n ";
    for (const char byte : input) with_crlf += byte == '\n' ? "\r\n" : std::string(1, byte);
    ASSERT_EQ(run_format(format, with_crlf + "\r\n\r\n", input.size() % 2 * 50), expected) << input;
}

TEST(FormatProperties, Dialer) {
    for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
        Random random(seed);
        Lines alphabet = pick_alphabet(random);
        alphabet.emplace_back(random.draw_one_in(2) ? " " : "-");
        const std::size_t max_length = random.draw_one_in(4) ? 150 : 6;
        const std::string query =
            keys_of(random.draw_text(alphabet, 1, random.draw_one_in(4) ? 9 : 3));
        Lines contacts;
        std::multimap<std::size_t, std::string> matches;
        for (std::size_t remaining = random.draw_integer(1, random.draw_one_in(10) ? 900 : 12);
             remaining > 0; --remaining) {
            const Lines fields = {random.draw_text(alphabet, 1, max_length),
                                  random.draw_text(alphabet, 0, max_length),
                                  random.draw_text({"2", "3", "0"}, 1, 9)};
            contacts.push_back(fields[0] + ':' + fields[1] + ':' + fields[2]);
            std::size_t position = std::string::npos;
            for (const auto& field : fields)
                position = std::min(position, keys_of(field).find(query));
            if (position != std::string::npos) matches.emplace(position, contacts.back());
        }
        std::string expected = matches.empty() ? "NOT FOUND\n" : "";
        for (const auto& match : matches) expected += match.second + '\n';
        expect_output(kDialerFormat, make_section(contacts) + query + '\n', expected);
    }
}

TEST(FormatProperties, Lookup) {
    for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
        Random random(seed);
        const Lines words = generate_words(random);
        std::map<std::string, Lines> by_keys;
        for (const std::string& word : words) by_keys[keys_of(word)].push_back(word);
        Lines queries(random.draw_integer(1, 12));
        std::string expected;
        for (std::string& query : queries) {
            query = keys_of(random.pick(words)) + random.draw_text({"2", "9"}, 0, 1);
            Lines& matches = by_keys[query];
            std::ranges::sort(matches, alphabetical);
            expected += matches.empty() ? "NO MATCHES " : join_lines(matches, " ");
            expected.back() = '\n';
        }
        expect_output(kLookupFormat, make_section(words) + make_section(queries), expected);
    }
}

struct SmsWord {
    std::size_t frequency;
    std::size_t last_accepted;
    std::string text;

    bool operator<(const SmsWord& other) const {
        const auto get_rank = [](const SmsWord& word) {
            return std::tie(word.frequency, word.last_accepted);
        };
        return get_rank(*this) != get_rank(other) ? get_rank(*this) > get_rank(other)
                                                  : alphabetical(text, other.text);
    }
};

TEST(FormatProperties, Sms) {
    for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
        Random random(seed);
        Lines lines;
        Lines sequences;
        std::map<std::string, std::vector<SmsWord>> by_keys;
        for (std::string word : generate_words(random)) {
            std::ranges::replace(word, '\'', 'z');
            const std::size_t frequency =
                random.draw_one_in(9) ? 5'000'000'000 : random.draw_integer(0, 3);
            lines.push_back(word + (random.draw_one_in(9) ? " \t" : " ") +
                            std::to_string(frequency));
            sequences.push_back(keys_of(word));
            by_keys[sequences.back()].push_back({frequency, 0, word});
        }
        std::string keys;
        std::string expected;
        for (std::size_t time = 1; time <= 20; ++time) {
            const std::string& sequence = random.pick(sequences);
            std::vector<SmsWord>& candidates = by_keys[sequence];
            std::sort(candidates.begin(), candidates.end());
            const std::size_t star_count = random.draw_integer(0, 9);
            SmsWord& selected = candidates[star_count % candidates.size()];
            selected = {selected.frequency + 1, time, selected.text};
            const std::size_t punctuation_index = random.draw_integer(0, 9);
            keys += sequence + std::string(star_count, '*') + (punctuation_index < 5 ? '1' : ' ') +
                    std::string(punctuation_index, '*');
            expected += selected.text + (punctuation_index < 5 ? ".,?.,"[punctuation_index] : ' ');
        }
        expect_output(kSmsFormat, make_section(lines) + keys + '\n', expected + '\n');
    }
}

}  // namespace
}  // namespace ninekey
