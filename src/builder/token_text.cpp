#include "builder/token_text.hpp"

#include <utility>

#include "builder/model.hpp"
#include "core/text/tokenizer.hpp"
#include "unicode/lines.hpp"

namespace ninekey {

void write_tokens(const Layout& layout, std::string_view text, Output& output) {
    for_each_line(text, [&](std::string_view raw_line) {
        const std::string line = normalize_nfc(raw_line);
        std::string_view separator;
        for (Tokenizer tokens(layout, line); const auto token = tokens.next();) {
            output.write(std::exchange(separator, " "));
            output.write(token->spelling.empty()
                             ? Model::kSpecialNames[std::to_underlying(token->special)]
                             : WordText(layout, token->spelling).view());
        }
        output.write("\n");
    });
}

}  // namespace ninekey
