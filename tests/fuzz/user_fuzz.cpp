// User data, as saved bytes, a change log or an export, is either rejected or yields a model that
// can be used for typing and saved again. The model's image restores it, unless it is corrupt.
#include <sys/mman.h>

#include <bit>

#include "fuzz.hpp"
#include "hosted/user_export.hpp"
#include "platform/descriptor.hpp"
#include "storage/change_log.hpp"
#include "storage/model_image.hpp"
#include "storage/user_import.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Sets the checksum of docs/user-data-format.md, without which every mutation would be rejected.
std::string set_checksum(std::string bytes) {
    if (bytes.size() < 8) return bytes;
    std::uint32_t hash = 2166136261U;
    for (std::size_t offset = 8; offset < bytes.size();) {
        const bool is_whole = offset + 4 <= bytes.size();
        hash ^= is_whole ? load<std::uint32_t>(&bytes[offset]) : load<std::uint8_t>(&bytes[offset]);
        hash = std::rotl(hash * 16777619U, 13);
        offset += is_whole ? 4 : 1;
    }
    std::memcpy(&bytes[4], &hash, sizeof hash);
    return bytes;
}

/// Returns false if the input is rejected.
bool read_input(std::string_view input, SmallUser& user) {
    if (input.starts_with("9KU")) return user.load(set_checksum(std::string(input)));
    if (input.starts_with("9K")) return replay_changes(input.substr(2), user.model);
    return accepts(input, [&] { import_user(input, user.model); });
}

/// Reads the image of `user`, and again after changes that `input` selects.
void check_image(std::string_view input, const Pack& pack, SmallUser& user) {
    const Descriptor file(memfd_create("image", 0));
    ContactVocabulary no_names(pack, user.model);
    expect(write_image(file.get(), {}, 0, user.model, no_names), "the image can be written");
    const off_t size = lseek(file.get(), 0, SEEK_CUR);
    expect(size > 1024, "the image has a header");
    const auto read_image = [&] {
        const SmallUser copy(pack);
        ContactVocabulary names(pack, copy.model);
        lseek(file.get(), 0, SEEK_SET);
        const auto header = read_image_header(file.get());
        const bool is_valid = header && read_image_body(file.get(), *header, copy.model, names);
        expect(copy.saved() == (is_valid ? user.saved() : SmallUser(pack).saved()),
               "an image yields its model, or an empty one");
        return is_valid;
    };
    expect(read_image(), "the image can be read");
    // Each patch is a distance from the end, where the body is, and a byte.
    for (int count = 0; count < 4 && input.size() >= 3; ++count, input.remove_suffix(3)) {
        const char* const patch = &input[input.size() - 3];
        const off_t offset = size - 1 - load<std::uint16_t>(patch) % (count == 3 ? size : 1024);
        const bool is_patched = patch[2] == '\n' ? ftruncate(file.get(), offset) == 0
                                                 : pwrite(file.get(), &patch[2], 1, offset) == 1;
        expect(is_patched, "the image can be changed");
        read_image();
    }
}

void run(std::string_view input) {
    const Pack pack = view_pack(fuzz_pack_bytes());
    SmallUser user(pack);
    expect(set_checksum(user.saved()) == user.saved(), "the checksum is the library's");
    if (!read_input(input, user)) return;

    SmallUser copy(pack);
    expect(copy.load(user.saved()), "the saved data can be loaded");
    const std::string exported = export_user(user.model);
    expect(export_user(copy.model) == exported, "saving loses nothing");
    check_image(input, pack, user);
    // Saved bytes can hold a word that is not UTF-8, which the core keeps but never offers.
    if (!input.starts_with("9K")) {
        import_user(exported, SmallUser(pack).model);
        user.model.apply({Change::Kind::kForget, "good"});
    }

    TextBuffer buffer(pack, user.model);
    press_keys(buffer, "97*046<<<");
    buffer.insert("zq zr zs ");
    check_text(buffer.text());
    expect(copy.load(user.saved()), "the data can be loaded after more learning");
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ninekey::run(ninekey::to_text(data, size));
    return 0;
}
