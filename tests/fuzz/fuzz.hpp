// Helpers shared by the fuzz targets.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "engine/text_buffer.hpp"
#include "ninekey/text_error.hpp"
#include "support/packs.hpp"

namespace ninekey {

inline std::string_view to_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

inline void expect(bool condition, const char* description) {
    if (condition) return;
    (void)std::fprintf(stderr, "expected that %s\n", description);
    std::abort();
}

/// Calls `read`, and returns false if it rejects `text`. An error's position must be in `text`.
template <class Read>
bool accepts(std::string_view text, Read read) {
    try {
        read();
        return true;
    } catch (const TextError& error) {
        expect(error.where() >= text.begin() && error.where() <= text.end(),
               "an error points into the input");
        return false;
    }
}

/// Has every pack section, and enough words with a common prefix for a completion table.
inline const std::string& fuzz_pack_bytes() {
    static const std::string bytes = [] {
        std::string words;
        for (const char* stem : {"go", "ho", "in", "goo", "hom", "gam", "Ho", "hé", "gon", "hoo"}) {
            for (const char* suffix : {"", "s", "d", "ed", "ing", "'s", "er", "-ish"})
                words += std::string(stem) + suffix + ' ' + std::to_string(words.size()) + '\n';
        }
        return build_small_pack(words);
    }();
    return bytes;
}

/// A model so small that a short input fills it.
struct SmallUser {
    static constexpr UserModel::Limits kLimits = {16, 16};

    explicit SmallUser(Packs packs)
        : model(UserModel::create(packs, kLimits, memory.bytes()).value()) {}

    [[nodiscard]] std::string saved() const {
        std::string bytes(model.save({}), '\0');
        (void)model.save(std::as_writable_bytes(std::span(bytes)));
        return bytes;
    }

    bool load(std::string_view bytes) { return model.load(std::as_bytes(std::span(bytes))); }

    HeapBuffer memory{UserModel::memory_needed(kLimits)};
    UserModel model;
};

}  // namespace ninekey
