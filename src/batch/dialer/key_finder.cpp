#include "batch/dialer/key_finder.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace ninekey {

KeyFinder::KeyFinder(std::string_view query) : query_(query) {
    for (std::size_t i = 0; i < probes_.size(); ++i) {
        const std::size_t offset = i * (query.size() - 1) / (probes_.size() - 1);
        probes_[i] = {offset, query[offset]};
    }
}

void KeyFinder::set_keys(std::string_view keys) {
    keys_ = keys;
    has_replaced_probe_ = false;
    candidates_.resize(count_blocks(keys.size()));
    const bool has_candidates =
        keys.size() >= query_.size() &&
        get_kernels().match_probes(keys.data(), candidates_.size(), probes_, candidates_.data());
    if (!has_candidates) keys_ = {keys.data(), 0};
}

std::size_t KeyFinder::find_candidate(std::size_t offset) const {
    return find_candidate(offset, keys_.size());
}

std::size_t KeyFinder::find_candidate(std::size_t offset, std::size_t end) const {
    for (; offset < end; offset += kBlockSize - offset % kBlockSize) {
        const std::uint64_t bits = candidates_[offset / kBlockSize] >> offset % kBlockSize;
        if (bits == 0) continue;
        offset += static_cast<unsigned>(std::countr_zero(bits));
        return offset < end ? offset : kNotFound;
    }
    return kNotFound;
}

std::size_t KeyFinder::find_in_field(std::string_view field) {
    if (field.size() < query_.size()) return kNotFound;
    const auto begin = static_cast<std::size_t>(field.data() - keys_.data());
    const std::size_t candidate = find_candidate(begin, begin + field.size() - query_.size() + 1);
    if (candidate == kNotFound) return kNotFound;
    const std::string_view suffix = field.substr(candidate - begin);
    if (suffix.starts_with(query_)) return candidate - begin;

    if (!has_replaced_probe_) {
        const auto* mismatch = std::mismatch(query_.begin(), query_.end(), suffix.begin()).first;
        probes_[oldest_probe_++ % probes_.size()] = {
            static_cast<std::size_t>(mismatch - query_.begin()), *mismatch};
        has_replaced_probe_ = true;
    }
    // Comparing at each further candidate could take quadratic time, which memmem does not.
    const void* found = memmem(suffix.data(), suffix.size(), query_.data(), query_.size());
    if (found == nullptr) return kNotFound;
    return static_cast<std::size_t>(static_cast<const char*>(found) - field.data());
}

}  // namespace ninekey
