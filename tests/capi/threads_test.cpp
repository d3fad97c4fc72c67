// Tests the thread safety that the headers document. `.ci/run threads` runs this under
// ThreadSanitizer.
#include <gmock/gmock.h>

#include <array>
#include <latch>
#include <string>
#include <thread>

#include "ninekey/contact_index.hpp"
#include "ninekey/ninekey.h"

namespace ninekey {
namespace {

/// The threads run before the reference call, so that they race on any lazy initialization.
template <class Work>
void expect_equal_results_on_all_threads(Work work) {
    std::array<std::string, 4> results;
    {
        std::latch ready(results.size());
        std::vector<std::jthread> threads;
        threads.reserve(results.size());
        for (std::string& result : results) {
            threads.emplace_back([&] {
                ready.arrive_and_wait();
                result = work();
            });
        }
    }
    const std::string expected = work();
    EXPECT_NE(expected, "");
    EXPECT_THAT(results, testing::Each(expected));
}

/// Returns the concatenation of all candidates.
std::string type_sample_keys(ninekey_pack* pack, bool sentence) {
    const ninekey_session_options options = {sizeof options, sentence, false, 0, {}, false};
    ninekey_user* user = nullptr;
    ninekey_session* session = nullptr;
    EXPECT_EQ(ninekey_user_new(&pack, 1, nullptr, &user), NINEKEY_OK);
    EXPECT_EQ(ninekey_session_new(user, &options, &session), NINEKEY_OK);
    std::string output = ninekey_pack_letters(pack, '2');
    ninekey_result result{};
    result.size = sizeof result;
    for (const char key : std::string_view("93046075683770942*29<<10##4663>3#22#5#9304663")) {
        EXPECT_EQ(ninekey_session_press(session, key, &result), NINEKEY_OK);
        ninekey_candidate candidate{};
        candidate.size = sizeof candidate;
        for (std::size_t index = 0;
             ninekey_session_candidate(session, index, &candidate) == NINEKEY_OK; ++index)
            output += candidate.text;
    }
    ninekey_user_free(user);
    ninekey_session_free(session);
    return output;
}

TEST(Threads, SessionsShareAPack) {
    ninekey_pack* pack = nullptr;
    ASSERT_EQ(ninekey_pack_open_file(NINEKEY_FIXTURES "/pack-1.pack", &pack), NINEKEY_OK);
    expect_equal_results_on_all_threads(
        [&] { return type_sample_keys(pack, false) + type_sample_keys(pack, true); });
    ninekey_pack_free(pack);
}

TEST(Threads, SearchesShareAContactIndex) {
    const auto make_contact = [](ContactId id) {
        return Contact{.names = {{id % 2 == 0 ? "Zoë Plover" : "Жук Zibby"}},
                       .numbers = {{std::to_string(5550000 + id)}}};
    };
    ContactIndex index;
    for (ContactId id = 0; id < 300; ++id) index.put(id, make_contact(id));
    index.remove(7);
    expect_equal_results_on_all_threads([&] {
        std::string output;
        for (const char* digits : {"9", "97", "963756837", "683", "555", "012"}) {
            for (const auto& [id, kind] : index.find(digits))
                output +=
                    std::to_string(id + highlight(make_contact(id), digits).value().ranges[0].end);
        }
        return output;
    });
}

}  // namespace
}  // namespace ninekey
