#include "japanese_korean_packs.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "builder/conversion/character_model.hpp"
#include "builder/conversion/conversion_writer.hpp"
#include "builder/conversion/japanese_source.hpp"
#include "builder/conversion/korean_source.hpp"
#include "builder/offensive_marking.hpp"
#include "builder/system_data.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "model_files.hpp"
#include "platform/diagnostics.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

constexpr SystemFile kIpadic = {"mecab-ipadic", "/usr/share/mecab/dic/ipadic/Noun.csv"};
constexpr SystemFile kUnihan = {"unicode-data", "/usr/share/unicode/Unihan_Readings.txt.bz2"};
constexpr SystemFile kBzcat = {"bzip2", "bzcat"};

std::string read_unihan(std::string_view language_name) {
    return capture_output(find_system_files(language_name, {kBzcat, kUnihan}));
}

/// The entries point into `texts`, which gets each decoded file.
std::vector<IpadicEntry> read_ipadic(const std::filesystem::path& directory,
                                     std::list<std::string>& texts) {
    // Sorted, so that the pack does not depend on the file system.
    std::set<std::filesystem::path> paths;
    for (const auto& file : std::filesystem::directory_iterator(directory)) {
        if (file.path().extension() == ".csv") paths.insert(file.path());
    }
    std::vector<IpadicEntry> entries;
    for (const std::filesystem::path& path : paths) {
        Input(path).read([&](std::string_view bytes) { texts.push_back(decode_euc_jp(bytes)); });
        try {
            parse_ipadic(texts.back(), entries);
        } catch (const TextError& error) {
            const auto line_number = 1 + std::count(texts.back().c_str(), error.where(), '\n');
            throw std::runtime_error(
                format_text("{}:{}: {}", path.string(), line_number, error.what()));
        }
    }
    return entries;
}

std::string finish_pack(ConversionSource source, const std::string& language_code) {
    source.credits = read_model_file(language_code + "/credits.txt");
    mark_offensive_words(language_code, source);
    const PackFiles english({InstalledLanguages::get_shared_directory() / "en.pack"},
                            Pack::Parts::kAll);
    return write_conversion_pack(source, language_code, english.packs()[0]);
}

}  // namespace

std::string build_japanese_pack() {
    const std::filesystem::path noun_path =
        find_system_files("Japanese", {kIpadic, kUnihan, kBzcat}).front();
    std::list<std::string> texts;
    const auto read_text = [&](std::string_view name) -> std::string_view {
        return texts.emplace_back(read_model_file(name));
    };
    const std::vector<CharacterReading> kanji = parse_kanji_readings(read_unihan("Japanese"));
    JapaneseSourceBuilder builder(read_ipadic(noun_path.parent_path(), texts));
    builder.add_word_counts(read_text("ja/word-counts.txt.xz"));
    builder.add_class_counts(read_text("ja/class-counts.txt.xz"));
    builder.add_supplement(read_text("ja/words.txt"));
    builder.add_kanji(kanji);
    builder.add_word_model(read_text("ja/model.txt.xz"));
    ConversionSource source = builder.finish();
    read_character_model(read_text("ja/characters.txt.xz"), source);
    return finish_pack(std::move(source), "ja");
}

std::string build_korean_pack() {
    std::vector<CharacterReading> hanja;
    try {
        hanja = parse_hanja_readings(read_unihan("Hanja input"));
    } catch (const std::runtime_error& error) {
        print_diagnostic(format_text("Korean has no Hanja: {}", error.what()));
    }
    return finish_pack(build_korean_source(read_model_file("ko/model.txt.xz"), hanja), "ko");
}

}  // namespace ninekey
