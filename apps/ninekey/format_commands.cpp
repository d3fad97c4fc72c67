#include <memory>
#include <string>

#include "batch/formats.hpp"
#include "commands.hpp"

namespace ninekey {
namespace {

void add_format_command(CLI::App& app, const char* name, const LineFormat& format,
                        const char* summary, const char* help) {
    auto path = std::make_shared<std::string>("-");
    CLI::App* command = app.add_subcommand(name, summary)->footer(help);
    command->add_option("FILE", *path, "The input; standard input if absent or -");
    command->callback([path, &format] { answer_file(format, *path); });
}

}  // namespace

void add_format_commands(CLI::App& app) {
    add_format_command(app, "dialer", kDialerFormat,
                       "Find the contacts that contain a digit sequence",
                       R"(Input: a count, that many lines of first:last:number, and the digits.

Example:
  $ printf '2\nAda:Byron:555\nJohn::777\n5646\n' | ninekey dialer
  John::777)");
    add_format_command(app, "sms", kSmsFormat, "Replay key presses over an adaptive dictionary",
                       R"(Input: a count, that many lines of `word frequency`, and a line of keys:
2-9 letters, * next candidate, 1 punctuation, space.

Example:
  $ printf '2\ngood 5\nhome 3\n4663 4663*1\n' | ninekey sms
  good home.)");
    add_format_command(
        app, "lookup", kLookupFormat, "List the words that match key sequences",
        R"(Input: a count and that many words, then a count and that many key sequences.

Example:
  $ printf '2\ngood\nhome\n1\n4663\n' | ninekey lookup
  good home)");
}

}  // namespace ninekey
