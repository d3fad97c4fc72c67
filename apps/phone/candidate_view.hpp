// Draws what a session offers: candidates, symbols, the reading and its syllables. Use it from the
// Terminal's thread.
#pragma once

#include "area.hpp"
#include "ninekey/session.hpp"

namespace ninekey::phone {

/// Draws the candidates in a strip that it removes from the bottom of `area`. `is_tapping`
/// highlights the end of the reading, which the same key would change.
void draw_candidate_bar(Area& area, const Session& session, bool is_tapping);

/// Draws the pinyin syllables in a strip that it removes from the right of `area`, if that fits.
void draw_syllable_column(Area& area, const Session& session);

}  // namespace ninekey::phone
