#include "builder/conversion/korean_source.hpp"

#include "builder/conversion/character_model.hpp"

namespace ninekey {

ConversionSource build_korean_source(std::string_view word_model,
                                     std::span<const CharacterReading> hanja) {
    ConversionSource source;
    source.method = InputMethod::kHangul;
    source.weights = {.word_weight = 256, .character_weight = 0};
    const auto add_word = [&](std::string text, Token token, std::string reading,
                              std::uint8_t cost) {
        source.entries.push_back(
            {static_cast<std::uint32_t>(source.words.size()), std::move(reading), cost});
        source.words.push_back({.text = std::move(text), .token = token});
    };
    Token token = ConversionSource::kFirstToken;
    for (Model::Word& word : read_word_model(word_model, source))
        add_word(std::move(word.text), token++, "", 0);
    for (const auto& [character, syllable] : hanja)
        add_word(character, ConversionSource::kUnknown, syllable, UINT8_MAX);
    return source;
}

}  // namespace ninekey
