// Derives the readings of the user's words from the pack, since the history stores only texts.
#pragma once

#include "core/conversion/user_lexicon.hpp"

namespace ninekey::conversion {

/// Inserts the most probable readings of a record of the user's word table, and the pack's words
/// inside it, each with the `id` and the uses in `usage`. Inserts nothing if it has no reading.
void insert_user_word(const ConversionModel& model, std::string_view record,
                      const UserLexicon::Entry& usage, UserLexicon& lexicon);

}  // namespace ninekey::conversion
