// Selects the best emoji for each word of a model.
#pragma once

#include <vector>

#include "builder/emoji_sources.hpp"
#include "builder/model.hpp"

namespace ninekey {

/// Replaces `model.emoji` with `list`, and with the matches of each word of `model` that occurs in
/// an annotation and is not a function word. docs/packs.md specifies the ranking. Throws TextError
/// unless the annotations are UTF-8.
void set_emoji(const std::vector<AnnotatedEmoji>& list, const Layout& layout, Model& model);

}  // namespace ninekey
