// The options in Fcitx5's configuration dialog, which are stored in conf/ninekey.conf.
#pragma once

#include <fcitx-config/configuration.h>
#include <fcitx-config/enum.h>

#include <string>

namespace ninekey::fcitx5 {

enum class TopRow { k789, k123 };
FCITX_CONFIG_ENUM_NAME(TopRow, "7 8 9", "1 2 3");

FCITX_CONFIGURATION(
    Settings,
    fcitx::Option<std::string> languages{this, "Languages",
                                         "Languages, such as en,es or zh (empty for the locale's)"};
    fcitx::Option<bool> sentence{this, "Sentence", "Let later words correct earlier ones", false};
    fcitx::Option<bool> learn{this, "Learn", "Learn from what I type", true};
    fcitx::Option<bool> number_row{this, "NumberRow", "Use the number row too", false};
    fcitx::Option<TopRow> top_row{this, "TopRow", "The number pad's top row acts as", TopRow::k789};
    fcitx::Option<bool> hold{this, "Hold", "Detect long presses", true};
    fcitx::Option<bool> hints{this, "Hints", "Show hints about the keys", true};);

}  // namespace ninekey::fcitx5
