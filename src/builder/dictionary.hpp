// Extends the vocabulary of a model that was trained on little text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "builder/model.hpp"
#include "builder/skipped_words.hpp"

namespace ninekey {

/// Adds the words of the spelling dictionary `text` that `model` lacks, with costs estimated from
/// their letters and their other inflections. A line has the forms of one word, separated by
/// whitespace. Throws TextError unless `text` is UTF-8 without control characters, and
/// std::runtime_error if `layout` can type no word of `model`.
void add_dictionary(std::string_view text, const Layout& layout, Model& model,
                    SkippedWords& skipped);

/// Returns about `max_form_count` forms of the dictionary `text`: three quarters from the lines in
/// which `is_attested` accepts the highest fraction, and then the first form of other lines.
[[nodiscard]] std::string abridge_dictionary(
    std::string_view text, std::size_t max_form_count,
    const std::function<bool(std::string_view form)>& is_attested);

}  // namespace ninekey
