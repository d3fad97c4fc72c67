#pragma once

#include <string>
#include <vector>

#include "base/heap_buffer.hpp"
#include "core/conversion/converter.hpp"
#include "support/conversion_packs.hpp"

namespace ninekey {

/// A converter with its own memory.
class OwnedConverter {
public:
    OwnedConverter(const Pack& pack, UserModel user)
        : view_(pack), arena_(memory_.bytes()), converter_(view_, user.memory(), arena_) {}

    Converter& converter() { return converter_; }

    [[nodiscard]] std::string get_text(std::size_t index) const {
        std::string text;
        converter_.for_each_segment(
            index, [&](const Converter::Segment& segment) { text += segment.text; });
        return text;
    }

    /// Returns the texts of the first `max_count` candidates.
    std::vector<std::string> convert(std::u16string_view input, std::string_view text_before = {},
                                     std::size_t max_count = SIZE_MAX) {
        converter_.convert(text_before, input);
        std::vector<std::string> texts;
        for (std::size_t index = 0; index < std::min(converter_.size(), max_count); ++index)
            texts.push_back(get_text(index));
        return texts;
    }

private:
    HeapBuffer memory_{Converter::memory_needed()};
    PackView view_;
    Arena arena_;
    Converter converter_;
};

/// A pack, an empty user model and a converter.
struct ConverterFixture {
    explicit ConverterFixture(const ConversionSource& source)
        : bytes(build_conversion_pack(source)) {}

    std::vector<std::string> convert(std::u16string_view input, std::string_view text_before = {},
                                     std::size_t max_count = SIZE_MAX) {
        return owned.convert(input, text_before, max_count);
    }

    std::string convert_best(std::u16string_view input, std::string_view text_before = {}) {
        return convert(input, text_before, 1).at(0);
    }

    void apply(Change::Kind kind, std::string_view word = {}) { (void)user.apply({kind, word, 1}); }

    /// Learns a message of words that are separated by spaces.
    void learn(std::string_view words) {
        apply(Change::Kind::kStart);
        for (const std::string_view word : split_fields(words, ' '))
            apply(Change::Kind::kLearn, word);
    }

    std::string bytes;
    Pack pack = view_pack(bytes);
    HeapBuffer user_memory{UserModel::memory_needed({})};
    UserModel user = UserModel::create(Packs(&pack, 1), {}, user_memory.bytes()).value();
    OwnedConverter owned{pack, user};
    Converter& converter = owned.converter();
};

}  // namespace ninekey
