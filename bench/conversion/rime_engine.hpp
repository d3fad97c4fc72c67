// librime with Debian's pinyin_simp dictionary on nine keys.
#pragma once

#include <rime_api.h>

#include <string>
#include <string_view>

namespace ninekey {

inline constexpr std::size_t kPageSize = 10;

/// It has no abbreviations and no user dictionary, both of which would add to its time. librime's
/// state is global, so only one may exist.
class RimeEngine {
public:
    /// Compiles the schema into `directory`. Throws std::runtime_error if that fails.
    explicit RimeEngine(const std::string& directory);
    RimeEngine(const RimeEngine&) = delete;
    RimeEngine& operator=(const RimeEngine&) = delete;
    ~RimeEngine() { api_->finalize(); }

    [[nodiscard]] const char* get_version() const { return api_->get_version(); }

    /// Returns the size in bytes of the first page of candidates.
    std::size_t press(char key);

    /// Returns the first conversion, and discards the keys.
    std::string finish_clause(std::string_view expected);

private:
    RimeApi* api_ = rime_get_api();
    RimeSessionId session_ = 0;
};

}  // namespace ninekey
