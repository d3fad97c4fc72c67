// Packs for tests.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "builder/model_text.hpp"
#include "builder/pack_writer.hpp"
#include "builder/standard_layout.hpp"
#include "builder/trainer.hpp"
#include "ninekey/pack.hpp"
#include "platform/input.hpp"

namespace ninekey {

inline Pack view_pack(std::string_view bytes) {
    return Pack(std::as_bytes(std::span(bytes)));
}

inline std::string build_pack(std::string_view list, std::string_view text = {},
                              std::string_view network = {}, Model::Emoji emoji = {},
                              std::string number_suffixes = {}) {
    LetterCounts letters;
    letters.add(list);
    letters.add(text);
    const Layout layout = letters.build_layout();
    Trainer trainer(layout);
    trainer.add_list(list, 1);
    trainer.add_text(text, 1);
    Model model = trainer.finish({});
    read_network(network, model);
    model.emoji = std::move(emoji);
    model.number_suffixes = std::move(number_suffixes);
    SkippedWords skipped;
    return write_pack(model, layout, {"xx", "Made up"}, skipped);
}

/// Returns a pack of a few words that has every section.
inline std::string build_small_pack(const std::string& more_words = {}) {
    std::string network;
    for (int gate = 0; gate < 4; ++gate) network += "<gate> 100 900 5 -7 9\n";
    network +=
        "<output> 0 4000 100\n<output> 0 4000 -50\n<start> 0 999 9 1\ngood 9 999 8 -8\n<-s> 1 999 "
        "3 3\n";
    Model::Emoji emoji = {{"👍", "❤️", "🏠"}, {}};
    for (const std::uint16_t index : {std::uint16_t{2}, std::uint16_t{1}})
        emoji.matches["home"].push_back(index);
    emoji.matches["good"].push_back(0);
    return build_pack("hood\ngoods\nhomes\ngames\ngame\nété\n" + more_words,
                      "I'm good. We go home, good!\nCan't we go home?\n", network, emoji,
                      "st nd ème");
}

}  // namespace ninekey
