#include "synthetic_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <random>
#include <stdexcept>

#include "ninekey/keypad.hpp"

namespace ninekey {
namespace {

std::vector<std::string> read_names(std::mt19937& random) {
    std::vector<std::string> names;
    std::ifstream file("/usr/share/dict/american-english-insane");
    for (std::string word; std::getline(file, word);) {
        const auto is_lowercase = [](char letter) { return letter >= 'a' && letter <= 'z'; };
        if (word.size() >= 3 && word.size() <= 10 && word[0] >= 'A' && word[0] <= 'Z' &&
            std::all_of(word.begin() + 1, word.end(), is_lowercase))
            names.push_back(word);
    }
    if (names.empty())
        throw std::runtime_error("the word list is missing; install wamerican-insane");
    std::ranges::shuffle(names, random);
    // Common names are shorter.
    std::ranges::stable_partition(
        names, [&](const std::string& name) { return name.size() <= 3 + random() % 7; });
    return names;
}

/// Zipf-Mandelbrot: a rank's probability is proportional to 1 / (rank + rank_offset).
std::size_t draw_rank(std::mt19937& random, double count, double rank_offset) {
    const double quantile = std::uniform_real_distribution()(random);
    return static_cast<std::size_t>(rank_offset *
                                    (std::pow(1 + count / rank_offset, quantile) - 1));
}

}  // namespace

std::vector<Person> generate_people(std::size_t count) {
    std::mt19937 random(static_cast<unsigned>(count));
    const std::vector<std::string> names = read_names(random);
    std::vector<Person> people(count);
    for (Person& person : people) {
        person.first = names[draw_rank(random, 5000, 10)];
        person.last = names[5000 + draw_rank(random, 50000, 20)];
        const std::size_t area_code = 201 + draw_rank(random, 300, 2) * 97 % 790;
        person.number = std::format("{}{}", area_code, 2'000'000 + random() % 8'000'000);
    }
    return people;
}

Contact create_contact(const Person& person, std::size_t index) {
    const std::string_view digits = person.number;
    Contact contact;
    contact.names.push_back({person.first + ' ' + person.last});
    contact.numbers.push_back(
        {std::format("({}) {}-{}", digits.substr(0, 3), digits.substr(3, 3), digits.substr(6)),
         "",
         {"+1" + person.number, "1" + person.number, "0111" + person.number}});
    if (index % 10 == 0)
        contact.record_call(static_cast<std::int64_t>(1'700'000'000 + index * 7919 % 30'000'000));
    return contact;
}

std::vector<std::string> generate_queries(const std::vector<Person>& people) {
    const std::vector<Person> absent_people = generate_people(999);
    std::mt19937 random(1);
    std::vector<std::string> queries;
    for (int search = 0; search < 600; ++search) {
        const std::vector<Person>& source = search % 10 == 0 ? absent_people : people;
        const Person& person = source[random() % source.size()];
        const std::array fields = {person.first, person.first, person.last, person.number,
                                   person.number.substr(6)};
        const std::string keys = keys_of(fields[random() % fields.size()]);
        for (std::size_t size = 1; size <= keys.size(); ++size)
            queries.push_back(keys.substr(0, size));
    }
    return queries;
}

}  // namespace ninekey
