#pragma once

#include <string_view>

#include "builder/conversion/conversion_source.hpp"
#include "builder/model.hpp"

namespace ninekey {

/// Marks the words of `model` that are obscene in any language of data/offensive/, except those
/// that are ordinary words of `language_code`. Never clears a status. Throws std::runtime_error if
/// the installed by-language.txt cannot be read.
void mark_offensive_words(std::string_view language_code, Model& model);
void mark_offensive_words(std::string_view language_code, ConversionSource& source);

}  // namespace ninekey
