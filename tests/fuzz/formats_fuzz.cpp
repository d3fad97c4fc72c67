// Every input produces either output without control characters, or no output and a TextError that
// points into the input. The output is the same from a pipe.
#include "fuzz.hpp"
#include "support/answers.hpp"
#include "unicode/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    const std::string_view input = to_text(data, size);
    for (const LineFormat* format : {&kDialerFormat, &kSmsFormat, &kLookupFormat}) {
        const auto answer = [&](std::size_t read_size) {
            std::string written;
            Output output([&](std::string_view chunk) { written += chunk; });
            const bool is_accepted =
                accepts(input, [&] { write_answer(*format, input, read_size, output); });
            output.flush();
            expect(is_accepted || written.empty(), "a rejected input produces no output");
            check_text(written);
            return written;
        };
        expect(answer(0) == answer(1 + size / 5), "a pipe produces the same output as a file");
    }
    return 0;
}
