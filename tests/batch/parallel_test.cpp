// Multi-threaded results must equal single-threaded results.
#include <gtest/gtest.h>

#include <algorithm>

#include "formatting/format_text.hpp"
#include "ninekey/classic_typing.hpp"
#include "ninekey/contact_search.hpp"
#include "ninekey/keypad.hpp"
#include "ninekey/word_lookup.hpp"
#include "support/answers.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t kThreadCount = 4;

enum class Order { kSorted, kSortedHalves, kRandom };

/// Returns enough words for each thread to get a part. Words in sorted halves are out of order only
/// at the boundary between two parts.
Lines generate_words(Order order) {
    Random random(1);
    Lines words(240'000);
    for (std::string& word : words) word = random.draw_text({"a", "b", "d", "e"}, 8, 8);
    const auto middle = words.begin() + std::ssize(words) / 2 + 1;
    if (order == Order::kSorted) std::ranges::sort(words);
    if (order == Order::kSortedHalves) {
        std::sort(words.begin(), middle);
        std::sort(middle, words.end());
    }
    return words;
}

class ParallelWords : public testing::TestWithParam<Order> {
protected:
    const Lines words = generate_words(GetParam());
};

TEST_P(ParallelWords, Lookup) {
    std::string list;
    for (const std::string& word : words) list += word + '\n';
    constexpr std::string_view kQueries = "22222222\n23232323\n33333333\n4\n";
    const WordLookup serial(list, kQueries);
    const WordLookup parallel(list, kQueries, kThreadCount);
    EXPECT_EQ(parallel.words_searched(), words.size());
    EXPECT_FALSE(parallel[0].empty());
    for (std::size_t index = 0; index < serial.size(); ++index)
        EXPECT_EQ(parallel[index], serial[index]);
}

TEST_P(ParallelWords, ClassicTyping) {
    Random random(2);
    std::string dictionary;
    for (const std::string& word : words)
        dictionary += format_text("{} {}\n", word, random.draw_integer(1, 3));
    std::string presses;
    for (int count = 0; count < 300; ++count)
        presses += keys_of(random.pick(words)) + random.draw_text({"*"}, 0, 40) +
                   random.draw_text({" ", "1"}, 1, 1);
    const auto type_message = [&](ClassicTyping typing) {
        std::string message;
        for (const char key : presses)
            EXPECT_EQ(typing.press(key, message), ClassicTyping::Outcome::kDone);
        return message;
    };
    EXPECT_EQ(type_message({dictionary, presses, kThreadCount}),
              type_message(ClassicTyping(dictionary)));
}

// The command prunes the candidates that no selection reaches, which ClassicTyping keeps.
TEST_P(ParallelWords, SmsCommandAgreesWithClassicTyping) {
    Random random(3);
    std::string dictionary;
    for (const std::string& word : words)
        dictionary += format_text("{} {}\n", word, random.draw_integer(1, 3));
    std::string presses;
    for (int count = 0; count < 1000; ++count) {
        for (const char key : keys_of(random.pick(words)))
            presses += key + random.draw_text({"*"}, 0, random.draw_one_in(8) ? 9 : 0);
        presses += random.draw_text({" ", "1", "1*", " *"}, 1, 3);
    }
    ClassicTyping typing(dictionary);
    std::string expected;
    for (const char key : presses + '2')
        ASSERT_EQ(typing.press(key, expected), ClassicTyping::Outcome::kDone);
    const std::string input = format_text("{}\n{}{}\n", words.size(), dictionary, presses);
    EXPECT_EQ(run_format(kSmsFormat, input), expected + '\n');
    EXPECT_EQ(run_format(kSmsFormat, input, 100'000), expected + '\n');
}

INSTANTIATE_TEST_SUITE_P(Words, ParallelWords,
                         testing::Values(Order::kSorted, Order::kSortedHalves, Order::kRandom));

std::string generate_contact_list() {
    std::string contact_list;
    for (const std::string& word : generate_words(Order::kRandom)) contact_list += word + "::5\n";
    return contact_list;
}

TEST(ParallelContactSearch, PreservesInputOrder) {
    const std::string contact_list = generate_contact_list();
    const ContactSearch serial(contact_list, "23332");
    const ContactSearch parallel(contact_list, "23332", kThreadCount);
    EXPECT_EQ(parallel.contacts_searched(), serial.contacts_searched());
    ASSERT_EQ(parallel.size(), serial.size());
    ASSERT_GT(parallel.size(), 0U);
    for (std::size_t index = 0; index < serial.size(); ++index)
        ASSERT_EQ(parallel[index].contact.data(), serial[index].contact.data());
}

TEST(ParallelContactSearch, ReportsTheEarliestError) {
    std::string contact_list = generate_contact_list();
    const std::size_t earliest = contact_list.find('\n', contact_list.size() / 3) + 1;
    contact_list[earliest] = contact_list[contact_list.rfind(':') - 2] = ':';
    try {
        const ContactSearch search(contact_list, "2", kThreadCount);
        ADD_FAILURE() << "accepted";
    } catch (const TextError& error) {
        EXPECT_EQ(error.where(), &contact_list[earliest]);
    }
}

}  // namespace
}  // namespace ninekey
