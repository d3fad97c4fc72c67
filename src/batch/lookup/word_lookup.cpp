#include "ninekey/word_lookup.hpp"

#include "batch/lookup/answers.hpp"

namespace ninekey {

WordLookup::WordLookup(std::string_view words, std::string_view queries, std::size_t thread_count)
    : answers_(std::make_unique<LookupAnswers>(words, EncodedPrefix(), queries, thread_count)) {}

WordLookup::WordLookup(WordLookup&& other) noexcept = default;
WordLookup& WordLookup::operator=(WordLookup&& other) noexcept = default;
WordLookup::~WordLookup() = default;

std::size_t WordLookup::words_searched() const {
    return answers_->get_word_count();
}

std::size_t WordLookup::size() const {
    return answers_->size();
}

std::string_view WordLookup::operator[](std::size_t query) const {
    const std::string_view line = answers_->get_line(query);
    return line.substr(0, line.empty() ? 0 : line.size() - 1);
}

}  // namespace ninekey
