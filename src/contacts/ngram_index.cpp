#include "contacts/ngram_index.hpp"

#include <queue>

namespace ninekey {
namespace {

void write_lists(const std::vector<std::vector<std::uint64_t>>& lists, ArrayWriter& writer) {
    std::vector<std::uint32_t> nonempty_lists;
    std::vector<std::uint64_t> offsets = {0};
    std::uint64_t used_bits = 1;
    for (std::uint32_t list_index = 0; list_index < lists.size(); ++list_index) {
        if (lists[list_index].empty()) continue;
        nonempty_lists.push_back(list_index);
        offsets.push_back(offsets.back() + lists[list_index].size());
        used_bits |= lists[list_index].back();
    }
    const auto width = static_cast<unsigned>(std::bit_width(used_bits));
    BitStream items;
    for (const std::uint32_t list_index : nonempty_lists) {
        for (const std::uint64_t item : lists[list_index]) items.append(item, width);
    }
    writer.write_set(nonempty_lists);
    writer.write_bits(offsets);
    writer.write_array(items, width);
}

}  // namespace

void NgramIndex::Builder::add(KeyNgram ngram, std::uint64_t value, unsigned tag) {
    std::vector<std::uint64_t>& list = postings_[ngram];
    if (!list.empty() && list.back() >> tag_bits_ == value) {
        list.back() |= tag;
        return;
    }
    list.push_back(value << tag_bits_ | tag);
    // The values of a prefix are among those of each shorter one, whose cache is full no later.
    constexpr unsigned kBase = kNgramSpans[kNgramLength - 1];
    for (unsigned prefix = ngram / kBase, span = 1; prefix != 0; prefix /= kBase, span *= kBase) {
        if (prefix % kBase == 0) continue;  // The n-gram is shorter.
        std::vector<std::uint64_t>& cached = prefix_cache_[std::size_t{prefix} * span];
        if (cached.size() == kPrefixCacheSize) return;
        const auto has_same_id = [&](std::uint64_t other) {
            return ((other ^ value) & id_mask_) == 0;
        };
        if (std::none_of(cached.begin(), cached.end(), has_same_id)) cached.push_back(value);
    }
}

void NgramIndex::Builder::write(ArrayWriter& writer) const {
    write_lists(postings_, writer);
    write_lists(prefix_cache_, writer);
}

void NgramIndex::merge_lists(KeyNgram prefix, std::size_t length, std::uint64_t previous_value,
                             const std::function<bool(std::uint64_t)>& visit) const {
    using Head = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>;  // value, index, end
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    const auto push = [&](std::uint32_t index, std::uint32_t end) {
        if (index < end) heads.emplace(postings_.items[index] >> tag_bits_, index, end);
    };
    for (std::uint32_t ngram = prefix; ngram < std::uint32_t{prefix} + kNgramSpans[length]; ++ngram)
        std::apply(push, postings_.get_range(ngram));
    while (!heads.empty()) {
        const auto [value, index, end] = heads.top();
        heads.pop();
        push(index + 1, end);
        if (value <= previous_value) continue;
        if (!visit(value)) return;
        previous_value = value;
    }
}

}  // namespace ninekey
