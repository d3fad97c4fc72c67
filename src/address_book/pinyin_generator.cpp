// Writes the definitions of pinyin_table.hpp. usage: pinyin-generator OUTPUT_FILE
#include <unicode/translit.h>
#include <unicode/uchar.h>

#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <string>

namespace {

std::unique_ptr<icu::Transliterator> create_transliterator(const char* id) {
    UErrorCode status = U_ZERO_ERROR;
    return std::unique_ptr<icu::Transliterator>(
        icu::Transliterator::createInstance(id, UTRANS_FORWARD, status));
}

/// Returns "" if `character` has no reading.
std::string transliterate(const icu::Transliterator& transliterator, UChar32 character) {
    icu::UnicodeString text(character);
    transliterator.transliterate(text);
    std::string reading;
    if (u_hasBinaryProperty(text.char32At(0), UCHAR_IDEOGRAPHIC) == 0) text.toUTF8String(reading);
    return reading;
}

}  // namespace

int main(int argc, char** argv) {
    const auto general = create_transliterator("Han-Latin");
    const auto surnames = create_transliterator("Han-Latin/Names");
    if (argc != 2 || !general || !surnames) {
        std::cerr << "pinyin-generator needs OUTPUT_FILE, and ICU data with Han-Latin\n";
        return 1;
    }
    std::map<std::string, std::size_t> offsets_by_syllable;
    std::string syllable_literals;
    std::size_t byte_count = 0;
    const auto intern_syllable = [&](const std::string& syllable) {
        const auto [entry, is_new] = offsets_by_syllable.try_emplace(syllable, byte_count);
        if (is_new) {
            syllable_literals += '"' + syllable + "\\0\"\n";
            byte_count += syllable.size() + 1;
        }
        return entry->second;
    };

    std::ofstream output(argv[1]);
    output << "#include \"address_book/pinyin_table.hpp\"\nnamespace ninekey {\n"
              "constexpr PinyinEntry kEntries[] = {\n";
    for (UChar32 character = 0; character <= UCHAR_MAX_VALUE; ++character) {
        if (u_hasBinaryProperty(character, UCHAR_IDEOGRAPHIC) == 0) continue;
        const std::string reading = transliterate(*general, character);
        if (reading.empty()) continue;
        output << '{' << character << ',' << intern_syllable(reading) << ','
               << intern_syllable(transliterate(*surnames, character)) << "},\n";
    }
    output << "};\nstd::span<const PinyinEntry> get_pinyin_entries() { return kEntries; }\n"
              "const char* get_pinyin_syllable(std::uint16_t offset) { return &"
           << syllable_literals << "[offset]; }\n}\n";
    output.close();
    return output ? 0 : 1;
}
