#include "builder/pack_writer.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "builder/abbreviations.hpp"
#include "builder/network_writer.hpp"
#include "builder/oov_model.hpp"
#include "builder/section_writers.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

constexpr Token kOmitted = UINT32_MAX;
/// A smaller lexicon stays in the processor's cache, and is fast enough without an index.
constexpr std::size_t kMinIndexedWordCount = 32'768;

constexpr std::string_view kEmojiCredits =
    "\nEmoji and their keywords are from Unicode's emoji data and CLDR, copyright Unicode, Inc.,\n"
    "under the Unicode License: https://www.unicode.org/license.txt\n";

/// `credits` may be those of an earlier pack, whose emoji `model` has kept or dropped.
std::string make_credits(std::string credits, const Model& model) {
    if (credits.ends_with(kEmojiCredits)) credits.resize(credits.size() - kEmojiCredits.size());
    if (!model.emoji.texts.empty()) credits += kEmojiCredits;
    return credits;
}

std::vector<LexiconEntry> make_entries(const Model& model, const Layout& layout,
                                       SkippedWords& skipped) {
    std::vector<LexiconEntry> entries;
    entries.reserve(model.words.size());
    for (std::uint32_t index = 0; index < model.words.size(); ++index) {
        const Model::Word& word = model.words[index];
        const auto spelling = layout.spell(word.text);
        if (spelling && !layout.is_combining((*spelling)[0])) {
            entries.push_back({*spelling, word.cost, word.status, index});
        } else {
            skipped.add(word.text);
        }
    }
    if (entries.empty()) throw std::runtime_error("there are no words that the keypad can type");
    return entries;
}

/// Returns the pack's token, or kOmitted, for each token of `model`.
std::vector<Token> map_tokens(const Model& model, const std::vector<LexiconEntry>& entries) {
    std::vector<Token> tokens(Model::kFirstWord + model.words.size(), kOmitted);
    std::iota(tokens.begin(), tokens.begin() + Model::kFirstWord, entries.size());
    for (Token id = 0; id < entries.size(); ++id)
        tokens[Model::kFirstWord + entries[id].source] = id;
    return tokens;
}

void write_contexts(const Model& model, const std::vector<Token>& tokens, ArrayWriter& writer) {
    std::vector<Ngram> ngrams;
    std::vector<int> unigram_counts(model.ngrams.empty() ? 0 : tokens.size());
    for (Ngram ngram : model.ngrams) {
        if (ngram.order == 1) ++unigram_counts[ngram.tokens[0]];
        const std::span ngram_tokens(ngram.tokens.data(), ngram.order);
        for (Token& token : ngram_tokens) token = tokens[token];
        if (std::ranges::find(ngram_tokens, kOmitted) == ngram_tokens.end())
            ngrams.push_back(ngram);
    }
    for (Token token = 0; token < unigram_counts.size(); ++token) {
        if (unigram_counts[token] == 1) continue;
        throw std::runtime_error(
            format_text("the model has {} unigrams for '{}', expected 1; it may be truncated",
                        unigram_counts[token], model.get_token_name(token)));
    }
    write_ngrams(std::move(ngrams), writer);
}

void write_counts(const Model& model, const std::vector<LexiconEntry>& entries,
                  ArrayWriter& writer) {
    std::vector<std::uint64_t> counts;
    counts.reserve(entries.size());
    for (const LexiconEntry& entry : entries) counts.push_back(model.words[entry.source].count);
    if (std::ranges::max(counts) == 0) counts.clear();
    writer.write_bits(counts);
}

void write_emoji(const Model& model, const std::vector<LexiconEntry>& entries,
                 ArrayWriter& writer) {
    std::string text;
    std::vector<std::uint16_t> ends;
    for (const std::string& emoji : model.emoji.texts) {
        text += emoji;
        ends.push_back(static_cast<std::uint16_t>(text.size()));
    }
    if (text.size() > UINT16_MAX)
        throw std::runtime_error(
            format_text("the emoji take {} bytes; the limit is {}", text.size(), UINT16_MAX));
    std::vector<WordId> keywords;
    std::vector<std::uint16_t> matches;
    for (WordId id = 0; id < entries.size(); ++id) {
        const auto found = model.emoji.matches.find(model.words[entries[id].source].text);
        if (found == model.emoji.matches.end()) continue;
        keywords.insert(keywords.end(), found->second.size(), id);
        matches.insert(matches.end(), found->second.begin(), found->second.end());
    }
    writer.write_array(text);
    writer.write_array(ends);
    writer.write_array(keywords);
    writer.write_array(matches);
}

template <class T>
void append_value(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

/// A reader can still decode and rank words without the optional sections.
std::uint16_t get_section_flags(SectionTag tag) {
    const bool is_optional = tag == SectionTag::kCounts || tag == SectionTag::kNetwork ||
                             tag == SectionTag::kBounds || tag == SectionTag::kNumberSuffixes ||
                             tag == SectionTag::kEmoji || tag == SectionTag::kWordIndex;
    return is_optional ? 0 : SectionEntry::kRequired;
}

std::string assemble_pack(const std::vector<PackSection>& sections, std::uint16_t version) {
    std::size_t file_size = PackHeader::get_data_offset(sections.size());
    for (const PackSection& section : sections) file_size += section.bytes.size();
    std::string bytes;
    bytes.reserve(file_size);
    append_value(
        bytes, PackHeader{PackHeader::kMagic, version, static_cast<std::uint16_t>(sections.size()),
                          static_cast<std::uint32_t>(file_size)});
    for (const auto& [tag, flags, contents] : sections) {
        append_value(bytes, SectionEntry{tag, flags, static_cast<std::uint32_t>(contents.size()),
                                         compute_checksum(std::as_bytes(std::span(contents)))});
    }
    append_value(bytes, compute_checksum(std::as_bytes(std::span(bytes))));
    for (const PackSection& section : sections) bytes += section.bytes;
    return bytes;
}

std::string write_pack(const Model& model, const Layout& layout, const PackMetadata& metadata,
                       SkippedWords& skipped, bool is_size_limited) {
    std::map<SectionTag, ArrayWriter> writers;
    writers[SectionTag::kMetadata].write_array(metadata.language);
    writers[SectionTag::kMetadata].write_array(make_credits(metadata.credits, model));
    writers[SectionTag::kLayout].write_array(std::array{layout});

    std::vector<LexiconEntry> entries = make_entries(model, layout, skipped);
    // Quantized costs are coarser than counts, so counts break their ties.
    write_lexicon(layout, entries, writers[SectionTag::kWords],
                  [&](std::uint32_t a, std::uint32_t b) {
                      const Model::Word& first = model.words[a];
                      const Model::Word& second = model.words[b];
                      return first.count != second.count ? first.count > second.count
                                                         : alphabetical(first.text, second.text);
                  });
    write_counts(model, entries, writers[SectionTag::kCounts]);
    write_contexts(model, map_tokens(model, entries), writers[SectionTag::kContexts]);
    if (model.network.empty()) {
        writers[SectionTag::kNetwork].write_array(std::vector<std::uint32_t>());
    } else {
        write_network(model, layout, entries, writers[SectionTag::kNetwork]);
    }
    write_bounds(layout, entries, writers[SectionTag::kBounds]);
    if (!is_size_limited && entries.size() >= kMinIndexedWordCount)
        write_lexicon_index(layout, entries, writers[SectionTag::kWordIndex]);
    if (!model.number_suffixes.empty())
        writers[SectionTag::kNumberSuffixes].write_array(model.number_suffixes);
    if (!model.emoji.texts.empty()) write_emoji(model, entries, writers[SectionTag::kEmoji]);

    // Abbreviations would teach the out-of-vocabulary models to put periods in their guesses.
    const auto has_abbreviation = [&](const LexiconEntry& entry) {
        return is_abbreviation(model.words[entry.source].text);
    };
    if (!std::ranges::all_of(entries, has_abbreviation)) std::erase_if(entries, has_abbreviation);
    const auto is_synthetic = [&](const LexiconEntry& entry) {
        return model.has_synthetic_words && entry.status == WordStatus::kDoubtful;
    };
    if (!std::ranges::all_of(entries, is_synthetic)) std::erase_if(entries, is_synthetic);
    const std::size_t max_letter_ngram_count =
        model.has_synthetic_words ? 200'000
                                  : std::clamp<std::size_t>(entries.size() / 3, 1000, 60000);
    write_ngrams(train_letter_model(entries, max_letter_ngram_count),
                 writers[SectionTag::kLetters]);
    ArrayReader words(std::as_bytes(std::span(writers[SectionTag::kWords].bytes())));
    Affixes affixes = find_affixes(entries, Lexicon(words, &layout), layout);
    write_lexicon(layout, affixes.prefixes, writers[SectionTag::kAffixes]);
    write_lexicon(layout, affixes.suffixes, writers[SectionTag::kAffixes]);

    std::vector<PackSection> sections;
    sections.reserve(writers.size());
    for (const auto& [tag, writer] : writers)
        sections.push_back({tag, get_section_flags(tag), writer.bytes()});
    return assemble_pack(sections,
                         layout.has_keymap() ? PackHeader::kKeymapVersion : PackHeader::kVersion);
}

}  // namespace ninekey
