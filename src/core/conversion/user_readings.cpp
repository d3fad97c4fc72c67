#include "core/conversion/user_readings.hpp"

#include "core/conversion/pinyin.hpp"
#include "core/conversion/utf16.hpp"
#include "core/text/hangul.hpp"

namespace ninekey::conversion {
namespace {

constexpr std::size_t kMaxReadingCount = 6;

/// The longest word of the pack that starts a text.
struct Piece {
    std::size_t length = 0;
    StaticVector<std::uint32_t, kMaxReadingCount> entries;  ///< Best first; one for each reading.
};

struct PhraseReading {
    bool operator<(const PhraseReading& other) const { return cost < other.cost; }

    Symbols symbols;
    int cost = 0;  ///< In units of kCostStep.
};
using PhraseReadings = StaticVector<PhraseReading, kMaxReadingCount>;

std::u16string_view view_symbols(const Symbols& symbols) {
    return {symbols.begin(), symbols.size()};
}

Piece find_piece(const ConversionModel& model, std::u16string_view text) {
    Piece piece;
    model.for_each_prefix_entry(text, [&](std::uint32_t index) {
        const ConversionModel::Entry& entry = model.entries[index];
        const std::size_t length = model.get_text(entry).size();
        if (length < piece.length) return false;
        piece.length = length;
        if (std::none_of(piece.entries.begin(), piece.entries.end(), [&](std::uint32_t other) {
                return model.get_reading(model.entries[other]) == model.get_reading(entry);
            }))
            piece.entries.push_back(index);
        return !piece.entries.full();
    });
    return piece;
}

int get_relative_cost(const ConversionModel& model, const Piece& piece, std::uint32_t entry) {
    const int difference = model.entries[entry].estimate - model.entries[piece.entries[0]].estimate;
    return std::clamp<Cost>(difference * ConversionModel::kEstimateStep / kCostStep, 0, UINT8_MAX);
}

/// Returns the units that type kana or Hangul as it stands, or none if `text` has anything else.
Symbols read_literally(InputMethod method, std::u16string_view text) {
    Symbols symbols;
    bool is_truncated = false;
    const auto append = [&](char16_t unit) {
        is_truncated = symbols.full();
        if (!is_truncated) symbols.push_back(unit);
    };
    for (const char16_t character : text) {
        const auto hiragana = static_cast<char16_t>(character - kKatakanaOffset);
        if (method == InputMethod::kHangul && hangul::is_hangul(character)) {
            hangul::for_each_unit(character, append);
        } else if (method == InputMethod::kKana &&
                   (is_hiragana(character) || is_hiragana(hiragana) || character == u'ー')) {
            append(is_hiragana(hiragana) ? hiragana : character);
        } else {
            return {};
        }
    }
    return is_truncated ? Symbols() : symbols;
}

void extend_readings(const PhraseReadings& prefixes, std::u16string_view suffix, int cost,
                     PhraseReadings& readings) {
    for (PhraseReading reading : prefixes) {
        if (suffix.empty() ||
            reading.symbols.size() + suffix.size() > ConversionModel::kMaxReadingLength)
            continue;
        for (const char16_t symbol : suffix) reading.symbols.push_back(symbol);
        reading.cost += cost;
        readings.insert_top_k(reading);
    }
}

void insert_piece(const ConversionModel& model, const Piece& piece, UserLexicon::Entry entry,
                  UserLexicon& lexicon) {
    for (const std::uint32_t index : piece.entries) {
        entry.pack_entry = index;
        entry.reading_cost = static_cast<std::uint8_t>(get_relative_cost(model, piece, index));
        lexicon.insert(entry, model.get_text(model.entries[index]),
                       model.get_reading(model.entries[index]));
    }
}

/// Segments `text` by longest match, inserts its words, and completes `phrase` from them.
PhraseReadings read_phrase(const ConversionModel& model, std::u16string_view text,
                           UserLexicon::Entry& phrase, UserLexicon& lexicon) {
    const UserLexicon::Entry usage = {.last_use = phrase.last_use, .use_count = phrase.use_count};
    PhraseReadings readings;
    readings.push_back({});
    for (std::size_t offset = 0; offset < text.size() && !readings.empty();) {
        const Piece piece = find_piece(model, slice(text, offset, text.size()));
        const PhraseReadings prefixes = std::exchange(readings, {});
        if (piece.entries.empty()) {
            const Symbols literal = read_literally(model.method, slice(text, offset, offset + 1));
            extend_readings(prefixes, view_symbols(literal), 0, readings);
            phrase.pack_entry = UserLexicon::kNoPackEntry;
            ++offset;
            continue;
        }
        for (const std::uint32_t index : piece.entries) {
            extend_readings(prefixes, model.get_reading(model.entries[index]),
                            get_relative_cost(model, piece, index), readings);
        }
        insert_piece(model, piece, usage, lexicon);
        phrase.pack_entry = piece.entries[0];
        if (offset == 0) phrase.left_class = model.entries[phrase.pack_entry].left_class;
        offset += piece.length;
    }
    return readings;
}

}  // namespace

void insert_user_word(const ConversionModel& model, std::string_view record,
                      const UserLexicon::Entry& usage, UserLexicon& lexicon) {
    const EntryRecord parts(record);
    // Words of the Latin modes are the majority of some histories.
    if (parts.shortcut.empty() && static_cast<unsigned char>(record.front()) < 0xE3) return;
    std::array<char16_t, kMaxEntryBytes> text_buffer;
    const std::u16string_view text = to_utf16(parts.text, text_buffer);
    UserLexicon::Entry phrase = usage;
    phrase.is_phrase = true;
    phrase.left_class = model.parameters.unknown_class;

    if (!parts.shortcut.empty()) {
        std::array<char16_t, kMaxShortcutBytes> buffer;
        const Symbols symbols =
            model.method == InputMethod::kPinyin
                ? pinyin::parse_reading(model, parts.shortcut)
                : read_literally(model.method, to_utf16(parts.shortcut, buffer));
        return lexicon.insert(phrase, text, view_symbols(symbols));
    }
    if (const Piece piece = find_piece(model, text); piece.length == text.size())
        return insert_piece(model, piece, usage, lexicon);
    if (const Symbols literal = read_literally(model.method, text); !literal.empty())
        return lexicon.insert(phrase, text, view_symbols(literal));
    if (model.method == InputMethod::kHangul) return;
    for (const PhraseReading& reading : read_phrase(model, text, phrase, lexicon)) {
        phrase.reading_cost = static_cast<std::uint8_t>(std::min<int>(reading.cost, UINT8_MAX));
        lexicon.insert(phrase, text, view_symbols(reading.symbols));
    }
}

}  // namespace ninekey::conversion
