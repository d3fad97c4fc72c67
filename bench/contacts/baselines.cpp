#include "baselines.hpp"

#include <divsufsort.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "base/static_vector.hpp"
#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

/// The match's offset in its field in the high 32 bits, and the contact index in the low 32 bits.
using Hit = std::uint64_t;
constexpr unsigned kOffsetShift = 32;

/// Keeps the smallest hit of each of the top contacts.
class TopHits {
public:
    void insert_top_k(Hit hit) {
        if (hits_.full() && hit >= hits_.back()) return;
        Hit* duplicate = std::ranges::find(hits_, get_contact_index(hit), get_contact_index);
        if (duplicate != hits_.end()) {
            if (*duplicate <= hit) return;
            std::copy(duplicate + 1, hits_.end(), duplicate);
            hits_.truncate(hits_.size() - 1);
        }
        hits_.insert_top_k(hit);
    }

    /// Whether all hits have offset 0, so that no later contact can displace one.
    [[nodiscard]] bool is_final() const {
        return hits_.full() && hits_.back() >> kOffsetShift == 0;
    }

    [[nodiscard]] std::size_t write(std::span<std::uint32_t> contacts) const {
        std::ranges::transform(hits_, contacts.begin(), get_contact_index);
        return hits_.size();
    }

private:
    static std::uint32_t get_contact_index(Hit hit) { return static_cast<std::uint32_t>(hit); }

    StaticVector<Hit, kResultCount> hits_;
};

/// The concatenated keys of all fields, and the hit for each offset in them.
struct KeyText {
    explicit KeyText(const std::vector<Person>& people) {
        for (std::size_t contact = 0; contact < people.size(); ++contact) {
            const auto& [first, last, number] = people[contact];
            for (const std::string& field : {first, last, number}) {
                keys += keys_of(field) + ':';
                for (Hit offset = 0; offset <= field.size(); ++offset)
                    hits.push_back(offset << kOffsetShift | contact);
            }
        }
    }

    std::string keys;
    std::vector<Hit> hits;
};

class MemoryDatabase {
public:
    explicit MemoryDatabase(const char* schema) {
        sqlite3_open(":memory:", std::out_ptr(database_, sqlite3_close));
        execute(schema);
    }

    void execute(const char* sql) {
        check_status(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
    }

    /// Returns a function that binds text parameters, writes each row's first column to a span, and
    /// returns the row count.
    auto prepare(const char* sql) {
        sqlite3_stmt* raw = nullptr;
        check_status(sqlite3_prepare_v2(database_.get(), sql, -1, &raw, nullptr));
        return [owner = database_,
                statement = std::shared_ptr<sqlite3_stmt>(raw, sqlite3_finalize)](
                   std::initializer_list<std::string> texts, std::span<std::uint32_t> rows = {}) {
            for (int index = 0; const std::string& text : texts)
                sqlite3_bind_text(statement.get(), ++index, text.c_str(), -1, nullptr);
            std::size_t count = 0;
            while (sqlite3_step(statement.get()) == SQLITE_ROW)
                rows[count++] = static_cast<std::uint32_t>(sqlite3_column_int(statement.get(), 0));
            sqlite3_reset(statement.get());
            return count;
        };
    }

    std::size_t get_byte_count() {
        std::uint32_t size = 0;
        prepare("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")(
            {}, {&size, 1});
        return size;
    }

private:
    void check_status(int status) {
        if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errmsg(database_.get()));
    }

    std::shared_ptr<sqlite3> database_;
};

}  // namespace

Searcher create_memmem_searcher(const std::vector<Person>& people) {
    const auto text = std::make_shared<KeyText>(people);
    const auto find = [text](const std::string& digits, std::span<std::uint32_t> contacts) {
        TopHits top_hits;
        const std::string& keys = text->keys;
        for (std::size_t offset = 0; !top_hits.is_final(); ++offset) {
            const void* found =
                memmem(&keys[offset], keys.size() - offset, digits.data(), digits.size());
            if (found == nullptr) break;
            offset = static_cast<std::size_t>(static_cast<const char*>(found) - keys.data());
            top_hits.insert_top_k(text->hits[offset]);
        }
        return top_hits.write(contacts);
    };
    return {find, text->keys.size() * (1 + sizeof(Hit))};
}

Searcher create_suffix_array_searcher(const std::vector<Person>& people) {
    const auto text = std::make_shared<KeyText>(people);
    const auto size = static_cast<saidx_t>(text->keys.size());
    const auto* keys = reinterpret_cast<const sauchar_t*>(text->keys.data());
    std::vector<saidx_t> suffixes(text->keys.size());
    divsufsort(keys, suffixes.data(), size);
    // Stored in suffix order, so that a range is read sequentially.
    std::vector<Hit> hits(suffixes.size());
    std::ranges::transform(suffixes, hits.begin(), [&](saidx_t offset) {
        return text->hits[static_cast<std::size_t>(offset)];
    });
    const auto find = [=, owner = text](const std::string& digits,
                                        std::span<std::uint32_t> contacts) {
        saidx_t first = 0;
        const saidx_t count =
            sa_search(keys, size, reinterpret_cast<const sauchar_t*>(digits.data()),
                      static_cast<saidx_t>(digits.size()), suffixes.data(), size, &first);
        TopHits top_hits;
        for (const Hit hit : std::span(hits.data() + first, static_cast<std::size_t>(count)))
            top_hits.insert_top_k(hit);
        return top_hits.write(contacts);
    };
    return {find, hits.size() * (1 + sizeof(saidx_t) + sizeof(Hit))};
}

Searcher create_trigram_searcher(const std::vector<Person>& people) {
    MemoryDatabase database(
        "CREATE VIRTUAL TABLE contacts USING fts5(a, b, c, tokenize = 'trigram'); BEGIN");
    const auto insert = database.prepare("INSERT INTO contacts VALUES (?, ?, ?)");
    for (const auto& [first, last, number] : people)
        insert({keys_of(first), keys_of(last), number});
    database.execute("COMMIT; INSERT INTO contacts(contacts) VALUES ('optimize')");
    const auto prepare_query = [&](const std::string& condition) {
        return database.prepare(
            ("SELECT rowid - 1 FROM contacts WHERE " + condition +
             " ORDER BY min(instr(a, ?1) + 99 * (NOT instr(a, ?1)), instr(b, ?1) + 99 * (NOT "
             "instr(b, ?1)), instr(c, ?1) + 99 * (NOT instr(c, ?1))), rowid LIMIT 20")
                .c_str());
    };
    // Trigrams cannot find fewer than three keys.
    const auto find = [indexed = prepare_query("contacts MATCH ?1"),
                       scanned = prepare_query("instr(a, ?1) OR instr(b, ?1) OR instr(c, ?1)")](
                          const std::string& digits, std::span<std::uint32_t> contacts) {
        return (digits.size() < 3 ? scanned : indexed)({digits}, contacts);
    };
    return {find, database.get_byte_count()};
}

Searcher create_prefix_searcher(const std::vector<Person>& people) {
    MemoryDatabase database(
        "CREATE TABLE prefixes (keys TEXT, rank INTEGER, PRIMARY KEY (keys, rank)) WITHOUT ROWID; "
        "BEGIN");
    const auto insert = database.prepare("INSERT OR IGNORE INTO prefixes VALUES (?, ?)");
    for (std::size_t rank = 0; const auto& [first, last, number] : people) {
        for (const std::string& form :
             {first + last, last, first[0] + last, number, number.substr(3), "1" + number})
            insert({keys_of(form), std::to_string(rank)});
        ++rank;
    }
    database.execute("COMMIT; VACUUM");
    const auto find = [select =
                           database.prepare("SELECT DISTINCT rank FROM prefixes WHERE keys >= ?1 "
                                            "AND keys < ?1 || ':' ORDER BY rank LIMIT 20")](
                          const std::string& digits, std::span<std::uint32_t> contacts) {
        return select({digits}, contacts);
    };
    return {find, database.get_byte_count()};
}

}  // namespace ninekey
