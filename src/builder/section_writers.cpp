#include "builder/section_writers.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

/// A prefix with more completions than this gets an entry in the completion cache.
constexpr std::size_t kMaxScannedCompletionCount = 40;
constexpr std::size_t kWordsPerBucket = 32;

void sort_by_keys(const Layout& layout, std::vector<LexiconEntry>& entries,
                  const TieBreak& tie_break) {
    std::vector<std::pair<KeyCode, std::uint32_t>> order;
    order.reserve(entries.size());
    for (const LexiconEntry& entry : entries)
        order.emplace_back(layout.get_coder().encode(layout.get_keys(entry.spelling)),
                           order.size());
    std::ranges::stable_sort(order, [&](const auto& a, const auto& b) {
        if (a.first != b.first) return a.first < b.first;
        const auto get_keys_and_cost = [&](std::uint32_t index) {
            return std::tuple(layout.get_keys(entries[index].spelling).items, entries[index].cost);
        };
        if (const auto ordering = get_keys_and_cost(a.second) <=> get_keys_and_cost(b.second);
            std::is_neq(ordering))
            return std::is_lt(ordering);
        return tie_break(entries[a.second].source, entries[b.second].source);
    });
    std::vector<LexiconEntry> sorted;
    sorted.reserve(entries.size());
    for (const auto& [code, index] : order) sorted.push_back(entries[index]);
    entries = std::move(sorted);
}

/// `previous_code` is the previous entry's code, or `code` if this entry starts a block.
EntryHeader write_entry(const Layout& layout, const LexiconEntry& entry, KeyCode code,
                        KeyCode previous_code, BitStream& stream) {
    Spelling letters = entry.spelling;
    const KeyCoder coder = layout.get_coder();
    const auto coded_key_count =
        static_cast<unsigned>(std::min<std::size_t>(letters.size, coder.get_max_key_count()));
    unsigned shared_key_count = 0;
    while (shared_key_count < coded_key_count &&
           (code ^ previous_code) >> coder.get_shift(shared_key_count + 1) == 0)
        ++shared_key_count;
    const unsigned bit_count = coder.get_key_width() * (coded_key_count - shared_key_count);
    stream.append(code >> coder.get_shift(coded_key_count) & make_low_mask(bit_count),
                  bit_count + bit_count % 2);

    letters[0] = fold_case(letters[0]);
    unsigned narrow_count = 0;
    for (; narrow_count < coded_key_count; ++narrow_count) {
        const auto index_on_key = static_cast<unsigned>(
            letters[narrow_count] - layout.get_narrow_base(layout.get_key(letters[narrow_count])));
        if (index_on_key > 3) break;
        stream.append(index_on_key, 2);
    }
    for (unsigned index = narrow_count; index < letters.size; ++index)
        stream.append(letters[index], 8);
    return {shared_key_count, narrow_count, letters.size, is_capitalized(entry.spelling),
            entry.status};
}

std::vector<std::uint32_t> build_buckets(const std::vector<KeyCode>& first_codes) {
    std::size_t depth = 0;
    std::size_t count = 1;
    for (; 10 * count * kWordsPerBucket <= first_codes.size() * Lexicon::kBlockSize; count *= 10)
        ++depth;
    std::vector<std::uint32_t> buckets(count + 1);
    for (const KeyCode code : first_codes) ++buckets[Lexicon::find_bucket(code, depth) + 1];
    std::partial_sum(buckets.begin(), buckets.end(), buckets.begin());
    return buckets;
}

using CompletionCache = Lexicon::CompletionCache;
using CacheEntries = std::vector<std::pair<std::uint32_t, Lexicon::Completions>>;

/// Returns sort keys.
Lexicon::Completions find_best_completions(const std::vector<LexiconEntry>& entries,
                                           WordRange range) {
    Lexicon::Completions best;
    for (WordId id = range.begin; id < range.end; ++id) {
        if (entries[id].status == WordStatus::kGood)
            best.insert_top_k(Lexicon::make_sort_key(entries[id].cost, id));
    }
    return best;
}

CacheEntries collect_cache_entries(const std::vector<LexiconEntry>& entries,
                                   const std::vector<KeyCode>& codes, KeyCoder coder) {
    CacheEntries cache_entries;
    for (std::size_t size = 0; CompletionCache::can_hold(coder, size); ++size) {
        for (WordId begin = 0, end = 0; begin < codes.size(); begin = end) {
            const KeyCode prefix = codes[begin] & ~make_low_mask(coder.get_shift(size));
            while (end < codes.size() && codes[end] < coder.get_prefix_end(prefix, size)) ++end;
            while (begin < end && codes[begin] == prefix) ++begin;
            if (end - begin <= kMaxScannedCompletionCount) continue;
            const Lexicon::Completions best = find_best_completions(entries, {begin, end});
            if (best.full()) cache_entries.emplace_back(CompletionCache::make_key(prefix), best);
        }
    }
    return cache_entries;
}

void write_completion_cache(const CacheEntries& cache_entries, ArrayWriter& writer) {
    // Short prefixes are inserted first, and so take the fewest probes. Probing does not wrap
    // around: an entry that overflows the table is dropped, and the reader scans its range.
    std::vector<std::uint32_t> prefixes(cache_entries.size() * 6 / 5);
    std::vector<WordId> ids(prefixes.size() * Lexicon::kMaxCompletionCount);
    for (const auto& [prefix, best] : cache_entries) {
        std::size_t slot = CompletionCache::find_first_slot(prefix, prefixes.size());
        while (slot < prefixes.size() && prefixes[slot] != 0) ++slot;
        if (slot == prefixes.size()) continue;
        prefixes[slot] = prefix;
        for (std::size_t i = 0; i < best.size(); ++i)
            ids[slot * best.size() + i] = best[i] & Lexicon::kIdMask;
    }
    writer.write_array(prefixes);
    writer.write_bits(ids);
}

}  // namespace

void write_lexicon(const Layout& layout, std::vector<LexiconEntry>& entries, ArrayWriter& writer,
                   const TieBreak& tie_break) {
    if (entries.size() > Lexicon::kMaxWordCount)
        throw std::runtime_error(format_text("the word count {} exceeds a pack's limit of {}",
                                             entries.size(), Lexicon::kMaxWordCount));
    sort_by_keys(layout, entries, tie_break);
    std::vector<KeyCode> codes;
    std::vector<KeyCode> first_codes;
    std::vector<std::uint32_t> offsets;
    std::vector<EntryHeader> headers;
    std::vector<std::uint8_t> costs;
    BitStream stream;
    for (const LexiconEntry& entry : entries) {
        const KeyCode code = layout.get_coder().encode(layout.get_keys(entry.spelling));
        const bool starts_block = codes.size() % Lexicon::kBlockSize == 0;
        if (starts_block) {
            first_codes.push_back(code);
            offsets.push_back(static_cast<std::uint32_t>(stream.size() / 2));
        }
        headers.push_back(
            write_entry(layout, entry, code, starts_block ? code : codes.back(), stream));
        costs.push_back(entry.cost);
        codes.push_back(code);
    }
    writer.write_bits(build_buckets(first_codes));
    writer.write_array(first_codes);
    writer.write_bits(offsets);
    writer.write_array(headers);
    writer.write_array(costs);
    writer.write_array(stream, 2);
    write_completion_cache(collect_cache_entries(entries, codes, layout.get_coder()), writer);
}

void write_lexicon_index(const Layout& layout, const std::vector<LexiconEntry>& entries,
                         ArrayWriter& writer) {
    const auto encode = [&](std::size_t id) {
        return layout.get_coder().encode(layout.get_keys(entries[id].spelling));
    };
    std::vector<std::uint16_t> deltas;
    for (std::size_t first = 0; first + Lexicon::kBlockSize < entries.size();
         first += Lexicon::kBlockSize) {
        const KeyCode first_code = encode(first);
        const unsigned shift =
            Lexicon::get_delta_shift(first_code, encode(first + Lexicon::kBlockSize));
        for (std::size_t id = first; id < first + Lexicon::kBlockSize; ++id)
            deltas.push_back(
                static_cast<std::uint16_t>((encode(id) >> shift) - (first_code >> shift)));
    }
    writer.write_array(deltas);
}

void write_bounds(const Layout& layout, const std::vector<LexiconEntry>& entries,
                  ArrayWriter& writer) {
    // With fewer words than slots, the speedup does not justify the size of the table.
    std::vector<std::uint8_t> bounds(
        entries.size() < CostBounds::kSlotCount ? 0 : CostBounds::kSlotCount, CostBounds::kNoWord);
    for (const LexiconEntry& entry : entries) {
        if (bounds.empty() || entry.status != WordStatus::kGood) continue;
        std::uint8_t& bound = bounds[CostBounds::find_slot(layout.get_keys(entry.spelling))];
        bound = std::min({bound, entry.cost, std::uint8_t{CostBounds::kNoWord - 1}});
    }
    writer.write_array(bounds);
}

void write_ngrams(std::vector<Ngram> ngrams, ArrayWriter& writer) {
    const auto get_sort_key = [](const Ngram& ngram) {
        return std::tie(ngram.order, ngram.tokens);
    };
    std::ranges::sort(
        ngrams, [&](const Ngram& a, const Ngram& b) { return get_sort_key(a) < get_sort_key(b); });
    std::vector<std::uint8_t> costs;
    std::vector<Token> last_tokens;
    std::vector<std::uint32_t> contexts;
    std::vector<std::uint32_t> starts;
    std::vector<std::int8_t> back_offs;
    std::uint32_t parent = 0;
    for (Ngram ngram : ngrams) {
        costs.push_back(ngram.cost);
        if (ngram.order == 1) continue;
        last_tokens.push_back(std::exchange(ngram.tokens[--ngram.order], 0));
        while (get_sort_key(ngrams[parent]) < get_sort_key(ngram)) ++parent;
        if (!contexts.empty() && contexts.back() == parent) continue;
        contexts.push_back(parent);
        starts.push_back(static_cast<std::uint32_t>(costs.size() - 1));
        back_offs.push_back(ngrams[parent].back_off);
    }
    starts.push_back(static_cast<std::uint32_t>(costs.size()));
    writer.write_array(costs);
    writer.write_bits(last_tokens);
    writer.write_set(contexts);
    writer.write_bits(starts);
    writer.write_array(back_offs);
}

}  // namespace ninekey
