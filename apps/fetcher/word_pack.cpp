#include "word_pack.hpp"

#include <algorithm>
#include <filesystem>

#include "builder/abbreviations.hpp"
#include "builder/dictionary.hpp"
#include "builder/emoji_keywords.hpp"
#include "builder/foreign_words.hpp"
#include "builder/frequency_words.hpp"
#include "builder/inflections.hpp"
#include "builder/language_lines.hpp"
#include "builder/model_text.hpp"
#include "builder/number_suffixes.hpp"
#include "builder/offensive_marking.hpp"
#include "builder/pack_writer.hpp"
#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "model_files.hpp"
#include "platform/diagnostics.hpp"
#include "platform/output.hpp"
#include "system_dictionary.hpp"

namespace ninekey {
namespace {

/// The share of the probability that each source of words gets.
constexpr double kListWeight = 0.4;
constexpr double kLoanwordWeight = 0.015;
constexpr double kInflectionWeight = 0.02;
/// These bound the pack's size and the time to build it.
constexpr std::size_t kMaxDictionaryFormCount = 500'000;
constexpr std::size_t kMaxWordCount = 500'000;
constexpr std::size_t kMaxInflectionsPerWord = 3;

constexpr std::string_view kListCredits =
    "\nMore words and counts are from FrequencyWords by Hermit Dave, computed from OpenSubtitles:\n"
    "https://github.com/hermitdave/FrequencyWords. Entries that are not words were omitted.\n";

/// The installed packs whose words contaminate the models and the lists, English first.
PackFiles open_other_packs() {
    const std::filesystem::path directory = InstalledLanguages::get_shared_directory();
    std::vector<std::string> paths = {directory / "en.pack"};
    for (const char* name : {"es.pack", "ru.pack"}) {
        if (std::filesystem::exists(directory / name)) paths.push_back(directory / name);
    }
    return {paths, Pack::Parts::kAll};
}

/// Adds one source of words after another to a committed model.
class WordPackBuilder {
public:
    WordPackBuilder(std::string code, const Layout& layout, std::string_view word_list)
        : code_(std::move(code)), layout_(layout), other_packs_(open_other_packs()) {
        // A regional variant without a model shares its base language's.
        const std::string directory(
            std::filesystem::exists(get_model_path(code_)) ? code_ : get_base_language(code_));
        read_model(read_model_file(directory + "/model.txt.xz"), model_);
        // English and Spanish words in a model are mostly loanwords and parts of names.
        for (const Pack& pack : other_packs_.packs()) {
            if (pack.language() == "ru") remove_foreign_words(layout_, pack, model_);
        }
        credits_ = read_model_file(directory + "/credits.txt");
        if (!word_list.empty()) read_list(word_list);
    }

    /// Precedes `mix_words`, so that the dictionary gives the list's names their capitals.
    void add_system_dictionary() {
        std::optional<SystemDictionary> dictionary;
        try {
            dictionary = read_system_dictionary(code_);
        } catch (const std::runtime_error& error) {
            print_diagnostic(format_text("building without a dictionary: {}", error.what()));
        }
        if (!dictionary) return;
        WordMixer attested(layout_, model_);
        attested.mix(list_, kListWeight);
        const auto is_attested = [&](std::string_view form) {
            const std::optional<Spelling> spelling = layout_.spell(form);
            return spelling && attested.find(*spelling) != nullptr;
        };
        add_dictionary(abridge_dictionary(dictionary->forms, kMaxDictionaryFormCount, is_attested),
                       layout_, model_, skipped_);
        license_ += ", and the terms of its dictionary, which may be the GPL";
        credits_ += format_text("\nMore spellings are from {}.\n", dictionary->name);
        write_standard_output(format_text("With spellings from {}\n", dictionary->name));
    }

    void mix_words() {
        WordMixer mixer(layout_, model_);
        // Before the list, whose names are in lower case.
        const Pack english = other_packs_.packs()[0];
        const std::vector<WordMixer::Word> loanwords = list_loanwords(layout_, english);
        mixer.mix(loanwords, kLoanwordWeight);
        if (!loanwords.empty())
            credits_ +=
                "\nNames and loanwords are from Ninekey's English pack; `ninekey pack info "
                "--lang en` prints its credits.\n";
        mixer.mix(list_, kListWeight);
        const std::size_t size = std::min(mixer.words().size(), kMaxWordCount);
        const std::size_t count = std::min(kMaxInflectionsPerWord * size, kMaxWordCount - size);
        mixer.mix(predict_inflections(mixer, count), kInflectionWeight);
        mixer.finish();
        model_.has_synthetic_words = true;
    }

    std::string write() {
        mark_offensive_words(code_, model_);
        add_abbreviations(code_, layout_, model_);
        add_number_suffixes(code_, layout_, model_);
        set_emoji(read_annotated_emoji(code_), layout_, model_);
        const std::string credits =
            format_text("Licence of this pack: {}.\n\n{}", license_, credits_);
        return write_pack(model_, layout_, {code_, credits}, skipped_);
    }

private:
    void read_list(std::string_view word_list) {
        list_ = read_frequency_words(code_, layout_, word_list, skipped_);
        const std::size_t size = list_.size();
        remove_foreign_words(WordMixer(layout_, model_), other_packs_.packs(), list_);
        license_ = "CC BY-SA 4.0";
        credits_ += kListCredits;
        write_standard_output(format_text(
            "With FrequencyWords by Hermit Dave, under CC BY-SA 4.0, without {} entries that are "
            "not words of this language\n",
            skipped_.count + size - list_.size()));
    }

    std::string code_;
    const Layout& layout_;
    PackFiles other_packs_;
    Model model_;
    std::vector<WordMixer::Word> list_;
    std::string license_ = "CC BY 4.0";
    std::string credits_;
    SkippedWords skipped_;
};

}  // namespace

std::string build_word_pack(const CatalogEntry& language, std::string_view word_list) {
    const std::optional<Layout> layout = read_shipped_layout(language.code);
    if (!layout) throw std::runtime_error("the layout for " + language.name + " is missing");
    WordPackBuilder builder(language.code, *layout, word_list);
    builder.add_system_dictionary();
    builder.mix_words();
    return builder.write();
}

}  // namespace ninekey
