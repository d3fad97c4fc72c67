#pragma once

#include <array>

#include "base/utf8.hpp"
#include "core/user/entries.hpp"
#include "ninekey/session.hpp"

namespace ninekey {

/// Owns the text of a Session::WordChange. In firmware it has no storage, and records nothing.
class WordChangeRecord {
public:
    using Kind = Session::WordChange::Kind;

#if NINEKEY_FULL_PROFILE
    void set(Kind kind, std::string_view word = {}) {
        kind_ = kind;
        size_ = utf8::truncate(word, bytes_.size()).copy(bytes_.data(), bytes_.size());
    }
    [[nodiscard]] Session::WordChange get() const { return {kind_, {bytes_.data(), size_}}; }

private:
    Kind kind_ = Kind::kNone;
    std::size_t size_ = 0;
    std::array<char, kMaxEntryBytes> bytes_{};
#else
    void set(Kind /*kind*/, std::string_view /*word*/ = {}) {}
    [[nodiscard]] Session::WordChange get() const { return {}; }
#endif
};

}  // namespace ninekey
