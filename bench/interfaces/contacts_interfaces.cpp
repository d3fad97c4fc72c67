// Times adding contacts, and a search with 20 highlighted results, through C++ and C.
#include <benchmark/benchmark.h>

#include <array>
#include <print>

#include "c_handles.hpp"
#include "contacts/synthetic_contacts.hpp"
#include "ninekey/contact_index.hpp"
#include "platform/program.hpp"
#include "workloads.hpp"

namespace ninekey {
namespace {

struct Times {
    double put;
    double find;
};

Times measure_cpp(const std::vector<Contact>& contacts, const std::vector<std::string>& queries) {
    ContactIndex index;
    const auto put = [&] {
        for (ContactId id = 0; id < contacts.size(); ++id) index.put(id, contacts[id]);
    };
    const auto find = [&] {
        for (const std::string& digits : queries) {
            for (const auto found : index.find(digits))
                benchmark::DoNotOptimize(highlight(contacts[found.id], digits));
        }
    };
    return {measure_microseconds(put), measure_microseconds(find)};
}

Times measure_c(const std::vector<Contact>& contacts, const std::vector<std::string>& queries) {
    const auto handle = create_handle(ninekey_contacts_new, ninekey_contacts_free);
    const auto put = [&] {
        for (ContactId id = 0; id < contacts.size(); ++id) {
            const char* name = contacts[id].names[0].text.c_str();
            const char* number = contacts[id].numbers[0].text.c_str();
            const ninekey_contact contact = {sizeof contact, &name, 1, &number, 1, false, 0, 0};
            check_status(ninekey_contacts_put(handle.get(), id, &contact));
        }
    };
    const auto find = [&] {
        std::array<std::uint32_t, 20> ids{};
        auto match = create_sized_struct<ninekey_match>();
        for (const std::string& digits : queries) {
            std::size_t count = 0;
            check_status(ninekey_contacts_find(handle.get(), digits.c_str(), 0, ids.data(),
                                               ids.size(), &count));
            for (std::size_t index = 0; index < count; ++index)
                check_status(
                    ninekey_contacts_highlight(handle.get(), ids[index], digits.c_str(), &match));
        }
    };
    return {measure_microseconds(put), measure_microseconds(find)};
}

void compare_interfaces(std::size_t count) {
    const std::vector<Person> people = generate_people(count);
    const std::vector<std::string> queries = generate_queries(people);
    std::vector<Contact> contacts;
    contacts.reserve(count);
    for (const auto& [first, last, number] : people)
        contacts.push_back({{{std::format("{} {}", first, last)}}, {{number}}});
    const Times cpp_times = measure_cpp(contacts, queries);
    const Times c_times = measure_c(contacts, queries);
    std::println("| {} | {:.1f} | {:.2f}x | {:.1f} | {:.2f}x |", count,
                 cpp_times.put / static_cast<double>(count), c_times.put / cpp_times.put,
                 cpp_times.find / static_cast<double>(queries.size()),
                 c_times.find / cpp_times.find);
}

}  // namespace
}  // namespace ninekey

int main() {
    return ninekey::run_program([] {
        std::println(
            "| Contacts | Add in C++, µs | C ÷ C++ | Search in C++, µs | C ÷ C++ "
            "|\n|--:|--:|--:|--:|--:|");
        for (const std::size_t count : {1'000UZ, 10'000UZ, 100'000UZ})
            ninekey::compare_interfaces(count);
        return 0;
    });
}
