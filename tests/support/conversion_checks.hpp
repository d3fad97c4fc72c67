// Corrupts and exercises conversion packs, for the unit tests and the fuzzer.
#pragma once

#include "base/heap_buffer.hpp"
#include "core/conversion/converter.hpp"
#include "core/model/conversion_model.hpp"
#include "core/model/printable_text.hpp"
#include "support/conversion_packs.hpp"

namespace ninekey {

/// Each three bytes of `patches` are a 16-bit offset and a value. The offset wraps around before
/// the table of character tokens, which is most of a tiny section.
inline std::string patch_conversion_section(const std::string& original, std::string_view patches) {
    const std::size_t begin =
        SectionTable(original.data()).find_extent(SectionTag::kConversion).offset;
    const ConversionModel model(PackView(view_pack(original)).conversion);
    const auto* const end =
        reinterpret_cast<const char*>(model.syllables.data()) + model.syllables.size_bytes() + 32;
    const std::size_t size =
        std::min(static_cast<std::size_t>(end - original.data()), original.size()) - begin;
    std::string bytes = original;
    for (; patches.size() >= 3; patches.remove_prefix(3))
        bytes[begin + load<std::uint16_t>(patches.data()) % size] = patches[2];
    return bytes;
}

/// Whether every candidate is printable, fits kMaxTextBytes, and replaces a prefix of the input.
inline bool are_candidates_well_formed(const Converter& converter, std::size_t input_length) {
    for (std::size_t index = 0; index < converter.size(); ++index) {
        std::string text;
        std::size_t unit_count = 0;
        converter.for_each_segment(index, [&](const Converter::Segment& segment) {
            text += segment.text;
            unit_count += segment.unit_count;
        });
        if (text.empty() || text.size() > Converter::kMaxTextBytes || !is_printable_text(text) ||
            unit_count != converter[index].unit_count || unit_count > input_length)
            return false;
    }
    return true;
}

/// Uses every function of a converter, with some learned words. `pack` has status kOk.
inline bool are_conversions_well_formed(const Pack& pack) {
    constexpr UserModel::Limits kLimits = {16, 16};
    const HeapBuffer memory(UserModel::memory_needed(kLimits));
    UserModel user = UserModel::create(Packs(&pack, 1), kLimits, memory.bytes()).value();
    for (const char* word : {"我们", "倪行", "私", "綿ポプラ", "나는", "김철수"})
        user.apply({Change::Kind::kLearn, word});
    user.apply({Change::Kind::kAddShortcut, "绿火\tnihao"});
    user.apply({Change::Kind::kBlock, "西安"});
    static const HeapBuffer converter_memory(Converter::memory_needed());
    Arena arena(converter_memory.bytes());
    const PackView view(pack);
    Converter converter(view, user.memory(), arena);

    // By input method: a context, and inputs.
    using Case = std::pair<std::string_view, std::array<std::u16string_view, 3>>;
    constexpr std::array<Case, 3> kCases = {{{"我们", {u"644264", u"zh'g'94'269", u""}},
                                             {"私", {u"はしをわたぽ", u"あり", u""}},
                                             {"나는 ", {u"ㅇ", u"ㅎㅣㆍㄴㄱㅡㆍㄱ", u""}}}};
    const auto& [context, inputs] =
        kCases.at(std::to_underlying(view.conversion.get_method()) - 1U);
    bool is_well_formed = true;
    for (const std::u16string_view input : inputs) {
        converter.convert(context, input);
        is_well_formed &= are_candidates_well_formed(converter, input.size());
        converter.for_each_syllable(
            0, [&](std::string_view letters) { is_well_formed &= is_printable_text(letters); });
    }
    converter.for_each_prefix_word(context, [&](const Converter::Segment& word) {
        is_well_formed &= is_printable_text(word.text);
    });
    return is_well_formed;
}

}  // namespace ninekey
