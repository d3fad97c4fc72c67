#include "builder/system_data.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace ninekey {
namespace {

using testing::EndsWith;
using testing::ThrowsMessage;

std::string find_program(std::string_view name) {
    return find_system_files("Test", {{"coreutils", name}}).front();
}

TEST(SystemData, FindsProgramsAndPatterns) {
    EXPECT_THAT(find_system_files("Test", {{"a", "cat"}, {"b", NINEKEY_FIXTURES "/pack-*.pack"}}),
                testing::ElementsAre(EndsWith("/cat"), NINEKEY_FIXTURES "/pack-1.pack"));
}

TEST(SystemData, NamesEachMissingPackageOnce) {
    const auto find = [] {
        return find_system_files("Test", {{"tools", "ninekey-missing"},
                                          {"coreutils", "cat"},
                                          {"data", NINEKEY_FIXTURES "/*.missing"},
                                          {"tools", "ninekey-missing-too"}});
    };
    EXPECT_THAT(find, ThrowsMessage<std::runtime_error>(EndsWith("apt install tools data")));
}

TEST(SystemData, PassesStreamsLargerThanAPipeBuffer) {
    const std::string input(1 << 20, 'x');
    EXPECT_TRUE(capture_output({find_program("cat")}, input) == input);
}

TEST(SystemData, PassesArgumentsWithoutExpansion) {
    EXPECT_EQ(capture_output({find_program("echo"), "$HOME  *"}), "$HOME  *\n");
}

TEST(SystemData, ReportsExitStatusAndStandardError) {
    const auto run = [] { return capture_output({find_program("cat"), NINEKEY_FIXTURES "/none"}); };
    EXPECT_THAT(run, ThrowsMessage<std::runtime_error>(
                         testing::ContainsRegex("cat exited with status 1: .*/none")));
}

}  // namespace
}  // namespace ninekey
