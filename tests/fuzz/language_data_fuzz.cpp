// The data that `lang add` reads from other packages is rejected or gives consistent entries. The
// first line selects Chinese, Korean, emoji or else Japanese, and empty lines separate the files.
#include <algorithm>

#include "builder/conversion/character_model.hpp"
#include "builder/conversion/chinese_source.hpp"
#include "builder/conversion/japanese_source.hpp"
#include "builder/conversion/korean_source.hpp"
#include "builder/emoji_sources.hpp"
#include "fuzz.hpp"
#include "support/conversion_checks.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

std::string_view consume_file(std::string_view& text) {
    const std::string_view file = text.substr(0, text.find("\n\n"));
    text.remove_prefix(std::min(file.size() + 2, text.size()));
    return file;
}

/// IPADIC rows, word counts, a supplement and Unihan lines.
ConversionSource read_japanese(std::string_view text) {
    std::vector<IpadicEntry> dictionary;
    parse_ipadic(consume_file(text), dictionary);
    JapaneseSourceBuilder builder(dictionary);
    builder.add_word_counts(consume_file(text));
    builder.add_supplement(consume_file(text));
    const std::vector<CharacterReading> kanji = parse_kanji_readings(text);
    builder.add_kanji(kanji);
    builder.add_word_model("ninekey model 1\n");
    return builder.finish();
}

/// libime's lexicon and a character model.
ConversionSource read_chinese(std::string_view text) {
    ConversionSource source = build_chinese_source(
        consume_file(text), {.words = {"<unk>"}, .ngrams = {{.tokens = {0}, .order = 1}}});
    read_character_model(text, source);
    allow_partial_clauses(source.character_ngrams);
    return source;
}

/// A word model and Unihan lines.
ConversionSource read_korean(std::string_view text) {
    const std::string_view word_model = consume_file(text);
    return build_korean_source(word_model, parse_hanja_readings(text));
}

void check_source(const ConversionSource& source) {
    for (const ConversionSource::Entry& entry : source.entries) {
        const bool has_reading = !entry.reading.empty() || source.method == InputMethod::kHangul;
        expect(entry.word < source.words.size() && has_reading, "an entry is complete");
    }
    std::string bytes;
    try {
        bytes = build_conversion_pack(source);
    } catch (const std::runtime_error&) {
        return;  // No entry can be typed, or the model is inconsistent.
    }
    const Pack pack = view_pack(bytes);
    expect(pack.verify() == Pack::Status::kOk, "its pack is valid");
    expect(are_conversions_well_formed(pack), "conversions are well formed");
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ninekey;
    const std::string_view text = to_text(data, size);
    accepts(text, [&] { (void)decode_euc_jp(text); });
    ConversionSource source;
    const bool is_accepted = accepts(text, [&] {
        if (text.starts_with("zh\n")) {
            source = read_chinese(text.substr(3));
        } else if (text.starts_with("ko\n")) {
            source = read_korean(text.substr(3));
        } else if (text.starts_with("emoji\n")) {
            for (const AnnotatedEmoji& emoji : parse_emoji_list(text)) check_utf8(emoji.text);
        } else {
            source = read_japanese(text);
        }
    });
    if (is_accepted && !source.entries.empty()) check_source(source);
    return 0;
}
