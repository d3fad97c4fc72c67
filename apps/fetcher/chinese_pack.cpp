#include "chinese_pack.hpp"

#include <algorithm>

#include "builder/conversion/character_model.hpp"
#include "builder/conversion/chinese_source.hpp"
#include "builder/conversion/chinese_traditional.hpp"
#include "builder/conversion/conversion_writer.hpp"
#include "builder/offensive_marking.hpp"
#include "builder/system_data.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "model_files.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

constexpr SystemFile kLexicon = {"libime-data", "/usr/share/libime/sc.dict"};
constexpr SystemFile kLexiconProgram = {"libime-bin", "libime_pinyindict"};
constexpr SystemFile kWordModel = {"libime-data-language-model", "/usr/lib/*/libime/zh_CN.lm"};
constexpr SystemFile kOpencc = {"opencc", "opencc"};
constexpr SystemFile kFormsProgram = {"opencc", "opencc_dict"};
constexpr SystemFile kForms = {"opencc", "/usr/share/opencc/STCharacters.ocd2"};

ConversionSource read_libime(const std::string& lexicon_path, const std::string& program_path,
                             const std::string& model_path) {
    const std::string lexicon = capture_output({program_path, "-d", lexicon_path, "-"});
    const Input model_file(model_path);
    try {
        return build_chinese_source(lexicon, read_kenlm_model(model_file.bytes()));
    } catch (const TextError& error) {
        const auto line_number = 1 + std::count(lexicon.c_str(), error.where(), '\n');
        throw std::runtime_error(
            format_text("{}: entry {}: {}", lexicon_path, line_number, error.what()));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(format_text("{}: {}", model_path, error.what()));
    }
}

}  // namespace

std::string build_chinese_pack(const CatalogEntry& language) {
    const bool is_traditional = language.code == "zh_tw";
    const std::vector<std::string> paths =
        is_traditional ? find_system_files(language.name, {kLexicon, kLexiconProgram, kWordModel,
                                                           kOpencc, kFormsProgram, kForms})
                       : find_system_files(language.name, {kLexicon, kLexiconProgram, kWordModel});
    ConversionSource source = read_libime(paths[0], paths[1], paths[2]);
    read_character_model(read_model_file("zh/characters.txt.xz"), source);
    allow_partial_clauses(source.character_ngrams);
    source.credits = read_model_file("zh/credits.txt");
    mark_offensive_words(language.code, source);
    if (is_traditional) {
        const std::string character_forms = capture_output(
            {paths[4], "-i", paths[5], "-f", "ocd2", "-o", "/dev/stdout", "-t", "text"});
        convert_to_traditional(source, character_forms, paths[3]);
    }
    const PackFiles english({InstalledLanguages::get_shared_directory() / "en.pack"},
                            Pack::Parts::kAll);
    return write_conversion_pack(source, language.code, english.packs()[0]);
}

}  // namespace ninekey
