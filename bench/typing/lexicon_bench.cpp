// Compares exact lookup and completion with marisa-trie, SQLite, a sorted array and a hash map.
// Debian's Abseil uses this header without including it.
#include <cstdint>

#include <absl/container/flat_hash_map.h>
#include <benchmark/benchmark.h>
#include <malloc.h>
#include <marisa.h>
#include <sqlite3.h>

#include <filesystem>
#include <map>
#include <random>

#include "builder/section_writers.hpp"
#include "builder/standard_layout.hpp"
#include "platform/files.hpp"
#include "platform/input.hpp"
#include "storage/database.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kQueryCount = 1 << 16;
constexpr std::size_t kMaxPrefixLength = 6;

struct WordRecord {
    std::string digits;
    std::string text;
    std::uint8_t cost;
};

/// A uniform sample of wamerican-insane without possessives, with seeded random costs.
struct WordSample {
    explicit WordSample(std::size_t count) {
        const Input list("/usr/share/dict/american-english-insane");
        LetterCounts letters;
        letters.add(list.text());
        layout = letters.build_layout();
        std::mt19937 random(1);
        for_each_line(list.text(), [&](std::string_view word) {
            const auto spelling = layout.spell(word);
            if (spelling && !word.ends_with("'s"))
                entries.push_back({*spelling, static_cast<std::uint8_t>(random())});
        });
        std::shuffle(entries.begin(), entries.end(), random);
        entries.resize(std::min(count, entries.size()));
        write_lexicon(layout, entries, section);
        write_lexicon_index(layout, entries, section);
        for (const LexiconEntry& entry : entries) {
            WordRecord& word = records.emplace_back(
                WordRecord{{}, std::string(WordText(layout, entry.spelling).view()), entry.cost});
            for (const std::uint8_t key : layout.get_keys(entry.spelling))
                word.digits += static_cast<char>('0' + key);
        }
        for (std::size_t i = 0; i < kQueryCount; ++i) {
            exact.push_back(records[random() % records.size()].digits);
        }
    }

    static const WordSample& get_cached(const benchmark::State& state) {
        static std::map<std::int64_t, WordSample> cache;
        return cache.try_emplace(state.range(), state.range()).first->second;
    }

    Layout layout{};
    std::vector<LexiconEntry> entries;
    std::vector<WordRecord> records;  // in key order
    ArrayWriter section;
    std::vector<std::string> exact;
};

/// Returns the first 1 to `state.range(1)` keys of random words.
std::vector<std::string> create_prefix_queries(const benchmark::State& state) {
    std::mt19937 random(1);
    std::vector<std::string> queries = WordSample::get_cached(state).exact;
    for (std::string& query : queries)
        query = query.substr(0, 1 + random() % static_cast<std::size_t>(state.range(1)));
    return queries;
}

/// Times `look_up(digits)`. An exact lookup produces word texts, and a completion produces word
/// ids.
template <class Lookup>
void run_queries(benchmark::State& state, const std::vector<std::string>& queries,
                 std::size_t bytes, Lookup look_up) {
    for (std::size_t next = 0; state.KeepRunning(); ++next)
        benchmark::DoNotOptimize(look_up(queries[next % kQueryCount]));
    state.counters["bytes_per_word"] =
        static_cast<double>(bytes) /
        static_cast<double>(WordSample::get_cached(state).records.size());
}

Keys parse_keys(std::string_view digits) {
    Keys keys;
    keys.size = digits.size() & kMaxWordLength;
    std::transform(digits.begin(), digits.end(), keys.items.begin(),
                   [](char digit) { return digit - '0'; });
    return keys;
}

Lexicon open_lexicon(const WordSample& words) {
    ArrayReader reader(std::as_bytes(std::span(words.section.bytes())));
    Lexicon lexicon(reader, &words.layout);
    lexicon.read_index(reader);
    return lexicon;
}

void exact_ninekey(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    const Lexicon lexicon = open_lexicon(words);
    run_queries(state, words.exact, words.section.bytes().size(), [&](const std::string& digits) {
        std::size_t found = 0;
        lexicon.for_each_match(parse_keys(digits), [&](const Lexicon::Cursor& entry) {
            const WordText text(words.layout, entry.spelling());
            benchmark::DoNotOptimize(text);
            return ++found != 0;
        });
        return found;
    });
}

void completions_ninekey(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    const Lexicon lexicon = open_lexicon(words);
    run_queries(
        state, create_prefix_queries(state), words.section.bytes().size(),
        [&](const std::string& digits) { return lexicon.find_completions(parse_keys(digits)); });
}

void exact_marisa(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    marisa::Keyset keys;
    for (const WordRecord& word : words.records)
        keys.push_back((word.digits + ' ' + word.text).c_str());
    marisa::Trie trie;
    trie.build(keys);
    marisa::Agent agent;
    std::string query;
    run_queries(state, words.exact, trie.io_size(), [&](const std::string& digits) {
        query.assign(digits).push_back(' ');
        agent.set_query(query.data(), query.size());
        std::size_t size = 0;
        while (trie.predictive_search(agent)) size += agent.key().length();
        return size;
    });
}

/// By default SQLite locks the file for each query. `holds_lock` keeps one transaction open
/// instead.
void exact_sqlite(benchmark::State& state, bool holds_lock) {
    const WordSample& words = WordSample::get_cached(state);
    const std::string path = std::filesystem::temp_directory_path() / "ninekey-bench.db";
    replace_file(path, {});
    Database database(path, std::chrono::milliseconds(0));
    database.execute(
        "CREATE TABLE words (keys, word, cost, PRIMARY KEY (keys, word)) WITHOUT ROWID; PRAGMA "
        "cache_size = -65536; BEGIN");
    Database::Statement insert(database, "INSERT INTO words VALUES (?, ?, ?)");
    for (const WordRecord& word : words.records)
        insert.reset().bind(word.digits).bind(word.text).bind(word.cost).step();
    database.execute(holds_lock ? "COMMIT; BEGIN" : "COMMIT");
    Database::Statement select(database, "SELECT word FROM words WHERE keys = ?");
    const std::int64_t bytes =
        database.query_integer("PRAGMA page_count") * database.query_integer("PRAGMA page_size");
    run_queries(state, words.exact, static_cast<std::size_t>(bytes),
                [&](const std::string& digits) {
                    std::size_t size = 0;
                    for (select.reset().bind(digits); select.step();)
                        size += select.get_bytes(0).size();
                    return size;
                });
    std::filesystem::remove(path);
}

/// Packs `cost` above the word's index in key order, so that completions sort by cost.
WordId pack_completion(std::uint8_t cost, std::size_t index) {
    constexpr unsigned kIndexBits = 24;
    return WordId{cost} << kIndexBits | static_cast<WordId>(index);
}

void completions_sorted_array(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    std::vector<KeyCode> codes;
    std::vector<std::uint8_t> costs;
    std::size_t bytes = 0;
    for (const WordRecord& word : words.records) {
        codes.push_back(kPhoneCoder.encode(parse_keys(word.digits)));
        costs.push_back(word.cost);
        bytes += sizeof(KeyCode) + 1 + sizeof(std::uint32_t) + word.text.size();
    }
    run_queries(state, create_prefix_queries(state), bytes, [&](const std::string& digits) {
        const KeyCode code = kPhoneCoder.encode(parse_keys(digits));
        const auto begin = std::upper_bound(codes.begin(), codes.end(), code);
        const auto end =
            std::lower_bound(begin, codes.end(), kPhoneCoder.get_prefix_end(code, digits.size()));
        Lexicon::Completions best;
        for (auto id = static_cast<WordId>(begin - codes.begin()); id < end - codes.begin(); ++id)
            best.insert_top_k(pack_completion(costs[id], id));
        return best;
    });
}

/// Precomputed results, keyed by the digits packed into an integer.
struct PrecomputedResults {
    explicit PrecomputedResults(const WordSample& words) {
        const auto get_heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
        const std::size_t before = get_heap_bytes();
        for (std::size_t index = 0; index < words.records.size(); ++index) {
            const WordRecord& word = words.records[index];
            const auto start = static_cast<std::uint32_t>(text.size());
            text += word.text + ' ';
            exact.try_emplace(pack_digits(word.digits), start, 0).first->second.second =
                static_cast<std::uint32_t>(text.size());
            for (std::size_t size = 1; size < word.digits.size() && size <= kMaxPrefixLength;
                 ++size) {
                completions[pack_digits(word.digits.substr(0, size))].insert_top_k(
                    pack_completion(word.cost, index));
            }
        }
        text.shrink_to_fit();
        bytes = get_heap_bytes() - before;
    }

    static std::uint64_t pack_digits(std::string_view digits) {
        std::uint64_t code = 0;
        for (const char digit : digits) code = code * 11 + static_cast<unsigned>(digit - '0');
        return code;
    }

    std::string text;
    absl::flat_hash_map<std::uint64_t, std::pair<std::uint32_t, std::uint32_t>> exact;
    absl::flat_hash_map<std::uint64_t, Lexicon::Completions> completions;
    std::size_t bytes = 0;
};

void exact_hash_map(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    const PrecomputedResults precomputed(words);
    std::string result;
    run_queries(state, words.exact, precomputed.bytes, [&](const std::string& digits) {
        const auto [begin, end] = precomputed.exact.at(PrecomputedResults::pack_digits(digits));
        return result.assign(precomputed.text, begin, end - begin).back();
    });
}

void completions_hash_map(benchmark::State& state) {
    const WordSample& words = WordSample::get_cached(state);
    const PrecomputedResults precomputed(words);
    run_queries(
        state, create_prefix_queries(state), precomputed.bytes, [&](const std::string& digits) {
            const auto found =
                precomputed.completions.find(PrecomputedResults::pack_digits(digits));
            return found == precomputed.completions.end() ? Lexicon::Completions() : found->second;
        });
}

void set_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(100'000)->Arg(490'000)->Iterations(4 * kQueryCount);
}

void set_sizes_and_prefixes(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgsProduct({{100'000, 490'000}, {3, kMaxPrefixLength}})
        ->Iterations(2 * kQueryCount);
}

BENCHMARK(exact_ninekey)->Apply(set_sizes);
BENCHMARK(exact_marisa)->Apply(set_sizes);
BENCHMARK_CAPTURE(exact_sqlite, shared, false)->Apply(set_sizes);
BENCHMARK_CAPTURE(exact_sqlite, locked, true)->Apply(set_sizes);
BENCHMARK(exact_hash_map)->Apply(set_sizes);
BENCHMARK(completions_ninekey)->Apply(set_sizes_and_prefixes);
BENCHMARK(completions_sorted_array)->Apply(set_sizes_and_prefixes);
BENCHMARK(completions_hash_map)->Apply(set_sizes_and_prefixes);

}  // namespace
}  // namespace ninekey
