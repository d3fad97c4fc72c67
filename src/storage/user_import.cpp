#include "storage/user_import.hpp"

#include "core/text/word_identity.hpp"
#include "formatting/format_text.hpp"
#include "hosted/user_export.hpp"
#include "ninekey/text_error.hpp"
#include "storage/user_entries.hpp"
#include "storage/word_index.hpp"
#include "unicode/strings.hpp"
#include "word_list/keyboard_lists.hpp"
#include "word_list/word_list.hpp"

namespace ninekey {
namespace {

std::vector<std::string_view> import_list(std::string_view text, UserModel model) {
    // Traditional T9 exports the words of all its languages together, so the selected keypad does
    // not limit them. Its emoji have no reading in any language.
    bool is_multilingual = true;
    read_word_list(text, [&](std::string_view /*word*/, std::optional<double> count) {
        is_multilingual = is_multilingual && count && is_language_id(*count);
    });
    std::vector<std::string_view> skipped_entries;
    read_word_list(text, [&](std::string_view word, std::optional<double> /*count*/) {
        std::string_view letters = word;
        const bool is_kept =
            is_multilingual && get_category(utf8::consume(letters)) == Category::kLetter;
        if (!is_kept && !has_reading(model, NormalizedWord(word).view()))
            return skipped_entries.push_back(word);
        if (!NormalizedWord(word).view().empty()) store_entry(model, Change::Kind::kAdd, word);
    });
    return skipped_entries;
}

}  // namespace

std::vector<std::string_view> import_user(std::string_view text, UserModel model) {
    check_text(text);
    if (trim(text).empty()) throw TextError(text.data(), "the file is empty");
    const BulkInsertion bulk_insertion(model);
    if (!has_export_header(text)) return import_list(text, model);
    if (const auto error = merge_export(text, model)) {
        const std::string quote =
            error->value.empty() ? "" : format_text(" '{:.100}'", error->value);
        throw TextError(error->value.data(),
                        format_text("{}{}: {}", error->subject, quote, error->constraint));
    }
    return {};
}

}  // namespace ninekey
