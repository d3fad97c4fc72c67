// Implements `ninekey contacts import` as a separate program, so that a search does not load ICU
// and libphonenumber.
//
// usage: ninekey-import KEY=VALUE...   (region, encoding, replace, dry-run, column, file)
#include <algorithm>
#include <span>

#include "address_book/address_book.hpp"
#include "address_book/dialing_forms.hpp"
#include "address_book/readings.hpp"
#include "formatting/format_text.hpp"
#include "platform/diagnostics.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"
#include "platform/progress.hpp"
#include "storage/contact_store.hpp"
#include "store_update.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kProgressInterval = 20'000;

struct Arguments {
    std::vector<std::string> files;
    std::vector<std::string> columns;
    std::string encoding;
    StoreUpdateOptions update;
};

Arguments parse_arguments(std::span<char*> options) {
    Arguments arguments;
    for (const std::string_view option : options) {
        const std::string_view key = option.substr(0, option.find('=') + 1);
        const std::string value(option.substr(key.size()));
        if (key == "file=") arguments.files.push_back(value);
        if (key == "column=") arguments.columns.push_back(value);
        if (key == "encoding=") arguments.encoding = value;
        if (key == "region=") arguments.update.region = value;
        if (key == "replace=") arguments.update.merge.replaces = true;
        if (key == "dry-run=") arguments.update.is_dry_run = true;
    }
    if (arguments.files.empty())
        throw std::runtime_error("run this through `ninekey contacts import`");
    return arguments;
}

AddressBook read_file(const Input& input, const Arguments& arguments) {
    try {
        AddressBook address_book = read_address_book(input.bytes(), arguments.encoding,
                                                     {arguments.update.region, arguments.columns});
        for (const auto& [line, text] : address_book.diagnostics)
            print_diagnostic(format_text("{}:{}: {}", input.name(), line, text));
        return address_book;
    } catch (const ImportError& error) {
        throw std::runtime_error(
            format_text("{}:{}: {}; nothing was imported", input.name(), error.line, error.what()));
    }
}

/// Resolves `options.region` from --region, else the store, else the locale. Returns true if the
/// locale was consulted.
bool resolve_region(StoreUpdateOptions& options) {
    std::string& region = options.region;
    if (!region.empty()) region = parse_region(region);
    options.merge.corrects_country = !region.empty();
    if (region.empty())
        region =
            ContactStore(get_user_directory(), ContactStore::Access::kRead).get_setting("region");
    if (!region.empty()) return false;
    region = get_locale_region();
    return true;
}

void check_address_books(const std::vector<AddressBook>& address_books,
                         const Arguments& arguments) {
    if (!arguments.columns.empty() && std::ranges::none_of(address_books, &AddressBook::is_csv))
        throw std::runtime_error(
            "--column applies to CSV, and no file is CSV; nothing was imported");
    if (arguments.update.merge.replaces &&
        std::ranges::all_of(address_books, [](const AddressBook& address_book) {
            return address_book.contacts.empty();
        }))
        throw std::runtime_error(
            "--replace found no contact to import; to remove all, run `ninekey contacts remove "
            "--all`");
}

void import_files(Arguments arguments) {
    const bool uses_locale = resolve_region(arguments.update);
    const std::string& region = arguments.update.region;
    std::vector<AddressBook> address_books;
    std::optional<Progress> progress;
    for (const std::string& path : arguments.files) {
        const Input input(path);
        progress.emplace(input.bytes().size())("reading " + input.name());
        std::vector<ContactRecord>& contacts =
            address_books.emplace_back(read_file(input, arguments)).contacts;
        for (std::size_t index = 0; index < contacts.size(); ++index) {
            if (index % kProgressInterval == 0)
                progress.value()(format_text("{} of {} contacts", index, contacts.size()));
            add_dialing_forms(contacts[index], region);
            add_readings(contacts[index]);
        }
    }
    check_address_books(address_books, arguments);
    progress.value()("storing and indexing");
    write_standard_output(update_store(address_books, arguments.update));
    if (region.empty()) {
        print_diagnostic(
            "the locale names no country; pass --region so that national and "
            "international numbers find each other");
    } else if (uses_locale) {
        print_diagnostic(format_text(
            "using region {} from the locale, also for later imports; if national numbers are of "
            "another country, import again with --region",
            region));
    }
    if (arguments.update.is_dry_run) print_diagnostic("--dry-run: nothing was stored");
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    return ninekey::run_program([&] {
        ninekey::import_files(ninekey::parse_arguments({argv + 1, argv + argc}));
        return 0;
    });
}
