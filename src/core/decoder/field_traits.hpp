// What each field type changes. docs/typing.md has the same table.
#pragma once

#include <array>
#include <cstddef>

#include "ninekey/session.hpp"

namespace ninekey {

struct FieldTraits {
    const char* punctuation = "";  ///< These precede the layout's other punctuation on key 1.
    Session::Capitals capitals = Session::Capitals::kNoSentenceStart;
    Session::Mode mode = Session::Mode::kPredict;  ///< the initial one
    bool learns = false;
    bool is_prose = false;    ///< Has predictions, emoji, and the language's punctuation spacing.
    bool is_address = false;  ///< Has no automatic spaces, and no apostrophes in words.
};

[[nodiscard]] inline const FieldTraits& get_traits(Session::Field field) {
    using Capitals = Session::Capitals;
    static constexpr std::array<FieldTraits, kFieldNames.size()> kTraits = {{
        {.capitals = Capitals::kAutomatic, .learns = true, .is_prose = true},
        {.punctuation = "-'.", .capitals = Capitals::kAutomatic, .learns = true},
        {.punctuation = ".@_-+", .capitals = Capitals::kLowerCase, .is_address = true},
        {.punctuation = "./:-_?=&", .capitals = Capitals::kLowerCase, .is_address = true},
        {},
        {.mode = Session::Mode::kMultiTap},
        {.mode = Session::Mode::kDigits},
    }};
    return kTraits[static_cast<std::size_t>(field)];
}

}  // namespace ninekey
