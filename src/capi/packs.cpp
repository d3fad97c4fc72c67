#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "capi/errors.hpp"
#include "capi/handles.hpp"
#include "core/pack/pack_view.hpp"
#include "core/session/composer.hpp"
#include "hosted/pack_file.hpp"

using namespace ninekey;

namespace {

std::string encode_units(std::u16string_view units) {
    std::string text;
    for (const char16_t unit : units) {
        std::array<char, 3> bytes;
        text += make_string_view(bytes.data(), utf8::encode(unit, bytes.data()));
    }
    return text;
}

std::array<std::string, 10> list_compose_letters(InputMethod method) {
    std::array<std::string, 10> letters;
    if (method != InputMethod::kKana && method != InputMethod::kHangul) return letters;
    for (std::uint8_t digit = 0; digit < 10; ++digit)
        letters[digit] = encode_units(get_key_units(method, digit == 0 ? kZeroKey : KeyId{digit}));
    return letters;
}

std::vector<OwnedKey> list_keys(const Pack& pack) {
    std::vector<OwnedKey> keys;
    for (std::size_t index = 0, key_count = pack.key_count(); index < key_count; ++index) {
        const auto [label, letters, row, column] = pack.key(index);
        keys.push_back({label, encode_units(letters), row, column});
    }
    return keys;
}

const OwnedKey* find_key(const ninekey_pack* pack, char label) {
    const std::size_t index = pack != nullptr ? pack->labels.find(label) : std::string::npos;
    return index != std::string::npos ? &pack->keys[index] : nullptr;
}

/// `source` identifies the pack in an error message.
ninekey_status open_pack(const Pack& pack, std::shared_ptr<const void> owner,
                         const NamedValue& source, ninekey_pack** handle) {
    // In the order of Pack::Status.
    constexpr std::array kStatuses = {NINEKEY_OK,       NINEKEY_NOT_A_PACK,   NINEKEY_NEWER_PACK,
                                      NINEKEY_CUT_PACK, NINEKEY_DAMAGED_PACK, NINEKEY_BAD_ARGUMENT};
    if (const ninekey_status status = kStatuses[static_cast<std::size_t>(pack.verify())];
        status != NINEKEY_OK)
        return report_failure(status, {source});
    const InputMethod method = PackView(pack).conversion.get_method();
    std::vector<OwnedKey> keys = list_keys(pack);
    std::string labels;
    for (const OwnedKey& key : keys) labels += key.label;
    *handle = new ninekey_pack{pack,
                               std::move(owner),
                               std::string(pack.language()),
                               std::string(pack.credits()),
                               std::move(keys),
                               std::move(labels),
                               list_compose_letters(method),
                               method};
    return NINEKEY_OK;
}

}  // namespace

ninekey_status ninekey_pack_open(const void* bytes, size_t size, ninekey_pack** pack) {
    NINEKEY_REQUIRE_POINTER(bytes);
    NINEKEY_REQUIRE_POINTER(pack);
    if (const auto remainder = reinterpret_cast<std::uintptr_t>(bytes) % 8; remainder != 0)
        return reject_argument("bytes must be aligned to 8", {{"its address modulo 8", remainder}});
    return translate_exceptions([&] {
        return open_pack(Pack({static_cast<const std::byte*>(bytes), size}), nullptr,
                         {"size", size}, pack);
    });
}

ninekey_status ninekey_pack_open_file(const char* path, ninekey_pack** pack) {
    NINEKEY_REQUIRE_POINTER(path);
    NINEKEY_REQUIRE_POINTER(pack);
    const NamedValue source("path", path);
    const auto report_read_error = [&] {
        return report_failure(NINEKEY_CANNOT_READ, {source, {"errno", errno}});
    };
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return report_read_error();
    const ninekey_status result = translate_exceptions([&] {
        if (struct stat status{}; fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
            return report_failure(NINEKEY_NOT_A_PACK, {source});
        const std::optional<LoadedPack> loaded = load_pack(descriptor, Pack::Parts::kAll);
        return loaded ? open_pack(loaded->pack, loaded->storage, source, pack)
                      : report_read_error();
    });
    const int error = errno;
    close(descriptor);
    errno = error;
    return result;
}

void ninekey_pack_free(ninekey_pack* pack) {
    delete pack;
}

const char* ninekey_pack_language(const ninekey_pack* pack) {
    return pack != nullptr ? pack->language.c_str() : "";
}

const char* ninekey_pack_credits(const ninekey_pack* pack) {
    return pack != nullptr ? pack->credits.c_str() : "";
}

const char* ninekey_pack_get_keys(const ninekey_pack* pack) {
    return pack != nullptr ? pack->labels.c_str() : "";
}

const char* ninekey_pack_letters(const ninekey_pack* pack, char key) {
    const OwnedKey* const found = find_key(pack, key);
    return found != nullptr ? found->letters.c_str() : "";
}

ninekey_status ninekey_pack_get_key_position(const ninekey_pack* pack, char key, float* row,
                                             float* column) {
    NINEKEY_REQUIRE_POINTER(pack);
    NINEKEY_REQUIRE_POINTER(row);
    NINEKEY_REQUIRE_POINTER(column);
    const OwnedKey* const found = find_key(pack, key);
    if (found == nullptr) {
        return reject_argument(
            "key must be one of ninekey_pack_get_keys",
            {{"key", std::array<char, 2>{key}.data()}, {"the list", pack->labels.c_str()}});
    }
    *row = found->row;
    *column = found->column;
    return NINEKEY_OK;
}

ninekey_input_method ninekey_pack_get_input_method(const ninekey_pack* pack) {
    return pack != nullptr ? static_cast<ninekey_input_method>(pack->input_method)
                           : NINEKEY_INPUT_NONE;
}

const char* ninekey_pack_get_compose_letters(const ninekey_pack* pack, char key) {
    return pack != nullptr && key >= '0' && key <= '9'
               ? pack->compose_letters[static_cast<std::size_t>(key - '0')].c_str()
               : "";
}
