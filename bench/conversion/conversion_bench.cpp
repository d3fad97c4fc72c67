// usage: conversion_bench PACK DIRECTORY CLAUSES
// Types Chinese clauses on nine keys with Ninekey and with librime, and reports the CPU time of a
// key with its first page of candidates, and the character errors of the first conversion. A row of
// CLAUSES is WRITER<TAB>CLAUSE<TAB>DIGITS. librime compiles its schema into DIRECTORY.
#include <algorithm>
#include <ctime>
#include <format>
#include <fstream>
#include <numeric>
#include <print>
#include <ranges>
#include <sstream>
#include <vector>

#include "base/heap_buffer.hpp"
#include "base/utf8.hpp"
#include "engine/pack_discovery.hpp"
#include "hosted/owned_user_model.hpp"
#include "ninekey/session.hpp"
#include "platform/program.hpp"
#include "rime_engine.hpp"

namespace ninekey {
namespace {

struct Clause {
    std::string writer;
    std::string text;
    std::string digits;
};

std::vector<Clause> read_clauses(const std::string& path) {
    std::ifstream file(path);
    std::vector<Clause> clauses;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        Clause& clause = clauses.emplace_back();
        if (!(std::istringstream(line) >> clause.writer >> clause.text >> clause.digits))
            throw std::runtime_error(
                std::format("{}: '{}' does not have three fields", path, line));
    }
    if (clauses.empty()) throw std::runtime_error(std::format("{} has no clauses", path));
    return clauses;
}

class NinekeyEngine {
public:
    explicit NinekeyEngine(Packs packs)
        : user_(packs),
          memory_(Session::memory_needed(packs, {})),
          session_(Session::create(packs, user_.model(), {}, memory_.bytes()).value()) {}

    std::size_t press(char key) {
        session_.press(key);
        std::size_t byte_count = 0;
        for (std::size_t index = 0; index < get_page_size(); ++index)
            byte_count += session_.candidate(index).text().size();
        return byte_count;
    }

    /// Returns the first conversion. It then enters `expected` by picking from the first page, or
    /// else by inserting it, and so learns it.
    std::string finish_clause(std::string_view expected) {
        const std::string text(session_.candidate(0).text());
        while (!expected.empty()) {
            std::size_t best_index = 0;
            std::size_t best_size = 0;
            for (std::size_t index = 0; index < get_page_size(); ++index) {
                const Candidate candidate = session_.candidate(index);
                if (candidate.size <= best_size || !expected.starts_with(candidate.text()))
                    continue;
                best_index = index;
                best_size = candidate.size;
            }
            if (best_size == 0) break;
            session_.pick(best_index);
            expected.remove_prefix(best_size);
        }
        session_.cancel();
        session_.insert(expected);
        session_.reset();
        return text;
    }

private:
    [[nodiscard]] std::size_t get_page_size() const {
        return std::min(session_.candidate_count(), kPageSize);
    }

    OwnedUserModel user_;
    HeapBuffer memory_;
    Session session_;
};

double read_thread_microseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

std::u32string decode_text(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += utf8::consume(text);
    return characters;
}

std::size_t compute_edit_distance(std::u32string_view expected, std::u32string_view actual) {
    std::vector<std::size_t> row(actual.size() + 1);
    std::ranges::iota(row, 0);
    for (const char32_t character : expected) {
        std::size_t diagonal = row[0]++;
        for (std::size_t index = 0; index < actual.size(); ++index) {
            const std::size_t substitution = diagonal + (character == actual[index] ? 0 : 1);
            diagonal = row[index + 1];
            row[index + 1] = std::min({substitution, diagonal + 1, row[index] + 1});
        }
    }
    return row.back();
}

struct Measurement {
    template <class Engine>
    void type_clauses(Engine& engine, std::span<const Clause> clauses) {
        for (const Clause& clause : clauses) {
            for (const char key : clause.digits) {
                const double start = read_thread_microseconds();
                page_byte_count += engine.press(key);
                microseconds.push_back(read_thread_microseconds() - start);
            }
            const std::u32string expected = decode_text(clause.text);
            error_count +=
                compute_edit_distance(expected, decode_text(engine.finish_clause(clause.text)));
            character_count += expected.size();
        }
    }

    double compute_percentile(std::size_t percent) {
        std::ranges::sort(microseconds);
        return microseconds[microseconds.size() * percent / 100];
    }

    void print_row(std::string_view name) {
        if (page_byte_count == 0)
            throw std::runtime_error(std::format("{} has no candidates", name));
        std::println(
            "{:<34}{:>10.1f}{:>10.1f}{:>17.1f}%", name, compute_percentile(50),
            compute_percentile(99),
            100.0 * static_cast<double>(error_count) / static_cast<double>(character_count));
    }

    std::vector<double> microseconds;
    std::size_t page_byte_count = 0;
    std::size_t error_count = 0;
    std::size_t character_count = 0;
};

int run_benchmark(std::span<char*> arguments) {
    if (arguments.size() != 3)
        throw std::runtime_error("usage: conversion_bench PACK DIRECTORY CLAUSES");
    const PackFiles files({arguments[0]}, Pack::Parts::kAll);
    RimeEngine rime_engine(arguments[1]);
    const std::vector<Clause> clauses = read_clauses(arguments[2]);
    Measurement ninekey;
    Measurement rime;
    // The engines alternate, so that a change in the machine's speed affects both.
    const auto have_same_writer = [](const Clause& a, const Clause& b) {
        return a.writer == b.writer;
    };
    for (const auto writer_clauses : std::views::chunk_by(clauses, have_same_writer)) {
        NinekeyEngine engine(files.packs());
        ninekey.type_clauses(engine, writer_clauses);
        rime.type_clauses(rime_engine, writer_clauses);
    }
    std::println("{} clauses, {} keys", clauses.size(), ninekey.microseconds.size());
    std::println("{:<34}{:>10}{:>10}{:>18}", "", "median, us", "p99, us", "character errors");
    ninekey.print_row("Ninekey");
    rime.print_row(std::format("librime {}, no grammar model", rime_engine.get_version()));
    std::println("{:<34}{:>9.1f}x{:>9.1f}x", "librime / Ninekey",
                 rime.compute_percentile(50) / ninekey.compute_percentile(50),
                 rime.compute_percentile(99) / ninekey.compute_percentile(99));
    return 0;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] { return ninekey::run_benchmark({argv + 1, argv + argc}); });
}
