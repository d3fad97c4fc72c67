// Types a message and finds a contact. usage: type_and_dial en.pack
#include <fstream>
#include <iostream>
#include <iterator>
#include <ninekey/contact_index.hpp>
#include <ninekey/session.hpp>
#include <vector>

using namespace ninekey;

int main(int argc, char** argv) try {
    std::ifstream file(argc > 1 ? argv[1] : "en.pack", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    const Pack pack(std::as_bytes(std::span(bytes)));
    if (pack.verify() != Pack::Status::kOk) throw std::runtime_error(describe(pack.verify()));

    std::vector<std::byte> user_memory(UserModel::memory_needed({}));
    std::vector<std::byte> session_memory(Session::memory_needed(pack, {}));
    const UserModel user = UserModel::create(pack, {}, user_memory).value();
    Session session = Session::create(pack, user, {}, session_memory).value();
    for (const char key : std::string_view("7330968086667769"))
        std::cout << session.press(key).commit;
    std::cout << session.commit().commit << '\n';

    const std::vector<Contact> contacts = {
        {.names = {{"John Doe"}}, .numbers = {{"+1 202 555 0110"}}}};
    ContactIndex index;
    index.put(0, contacts[0]);
    for (const auto& [id, kind] : index.find("5646")) {
        const auto [begin, end] = highlight(contacts[id], "5646").value().ranges[0];
        std::cout << contacts[id].names[0].text << ", from " << begin << " to " << end << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
