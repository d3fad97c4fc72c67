#include "batch/formats.hpp"

#include <optional>
#include <utility>

#include "batch/index/word_list.hpp"
#include "platform/input.hpp"

namespace ninekey {

void answer_file(const LineFormat& format, const std::string& path) {
    std::optional<PrefixEncoder> encoder;
    if (format.word_syntax != nullptr) encoder.emplace(*format.word_syntax);
    const Input input(path, [&](std::string_view text) {
        if (encoder) encoder->update(text);
    });
    EncodedPrefix prefix = encoder ? std::move(*encoder).release_prefix() : EncodedPrefix();
    Output output(write_standard_output);
    input.read([&](std::string_view text) { format.answer(text, prefix, output); });
    output.flush();
}

}  // namespace ninekey
