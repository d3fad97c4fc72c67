// Orders the candidates of a lattice as users of pinyin and kana keyboards expect.
#pragma once

#include "core/conversion/candidate_list.hpp"

namespace ninekey::conversion {

/// Fills `candidates`, which is empty, from a lattice that is up to date with the dictionary's
/// input, which is not.
void rank_conversions(const Dictionary& dictionary, const Scorer& scorer, const Lattice& lattice,
                      CandidateList& candidates);

}  // namespace ninekey::conversion
