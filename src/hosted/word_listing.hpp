// Lists words without a session. Use a model from one thread at a time. Only allocation can fail.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "ninekey/user_model.hpp"

namespace ninekey {

enum class WordOrder : std::uint8_t {
    kProbability,  ///< Without context.
    kAlphabetical,
};

/// Returns every exact match of `labels`, one per line. Requires only Pack::Parts::kWords.
[[nodiscard]] std::string list_words(Packs packs, UserModel user, std::string_view labels,
                                     WordOrder order = WordOrder::kProbability);

/// The views are valid only during the visit.
struct ListedWord {
    enum class Kind : std::uint8_t { kAdded, kLearned, kBlocked };

    Kind kind;
    std::string_view text;
    std::string_view shortcut;  ///< empty if there is none
};

void for_each_user_word(UserModel user, FunctionRef<void(const ListedWord&)> visit);

}  // namespace ninekey
