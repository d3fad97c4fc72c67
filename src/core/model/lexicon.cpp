#include "core/model/lexicon.hpp"

namespace ninekey {
namespace {

/// Returns the offset of an entry's letter `index`, in 2-bit units: the first `narrow_count`
/// letters take one unit each, and the rest four. Requires `index >= narrow_count`.
unsigned get_letter_offset(unsigned index, unsigned narrow_count) {
    return 4 * index - 3 * narrow_count;
}

/// Returns the size of an entry's letters, in 2-bit units.
[[gnu::always_inline]] inline unsigned get_letters_size(EntryHeader header) {
    return get_letter_offset(header.length(), header.narrow_letter_count());
}

/// Returns the number of keys that an entry has in its code.
unsigned get_coded_key_count(EntryHeader header, KeyCoder coder) {
    return std::min(header.length(), static_cast<unsigned>(coder.get_max_key_count()));
}

/// Returns the top eight 4-bit digits.
std::uint32_t get_first_digits(KeyCode code) {
    return static_cast<std::uint32_t>(code >> (kCodeBitCount - 32));
}

const std::uint8_t* read_costs(ArrayReader& reader, std::size_t word_count) {
    const auto costs = reader.read_array<std::uint8_t>();
    reader.expect(costs.size() == word_count);
    return costs.data();
}

/// Returns at least `bit_count` bits from `offset`.
KeyCode read_keys(const BitArray& stream, std::uint32_t offset, unsigned bit_count) {
    KeyCode bits = stream.read_bit_pairs(offset);
    if (!kHasWideLoads && bit_count > 32) bits |= KeyCode{stream.read_bit_pairs(offset + 16)} << 32;
    return bits;
}

/// Returns letters 0 to 7 or 8 to 15 for phone keys: each key's base letter, plus its index widened
/// from 2 bits to 8. The keys after the narrow letters must be 0.
std::uint64_t expand_letters(const Layout& layout, KeyCode code, std::uint32_t indexes,
                             unsigned half) {
    const auto keys = static_cast<std::uint32_t>(code << (64 - kCodeBitCount) >> (32 - 32 * half));
    std::uint64_t letters = indexes >> 16 * half & 0xFFFF;
    letters = (letters | letters << 24) & 0x000000FF000000FFU;
    letters = (letters | letters << 12) & 0x000F000F000F000FU;
    letters = (letters | letters << 6) & 0x0303030303030303U;
    for (unsigned pair = 0; pair < 4; ++pair)
        letters += std::uint64_t{layout.narrow_bases[keys >> (24 - 8 * pair) & 0xFF]} << 16 * pair;
    return letters;
}

}  // namespace

Lexicon::Lexicon(ArrayReader& reader, const Layout* layout)
    : layout_(layout),
      buckets_(reader.read_bits()),
      first_codes_(reader.read_array<KeyCode>()),
      offsets_(reader.read_bits()),
      headers_(reader.read_array<EntryHeader>()),
      costs_(read_costs(reader, headers_.size())),
      stream_(reader.read_bits()),
      cache_keys_(reader.read_array<std::uint32_t>()),
      cache_ids_(reader.read_bits()) {
    constexpr std::size_t kMaxBucketDepth = 7;
    std::size_t bucket_count = 1;
    for (; bucket_count + 1 < buckets_.size() && bucket_depth_ < kMaxBucketDepth;
         bucket_count *= 10)
        ++bucket_depth_;
    const std::size_t block_count = (headers_.size() + kBlockSize - 1) / kBlockSize;
    reader.expect(bucket_count + 1 == buckets_.size() && headers_.size() <= kMaxWordCount &&
                  stream_.width() == 2 && first_codes_.size() == block_count &&
                  offsets_.size() == block_count && cache_keys_.size() <= headers_.size());
}

void Lexicon::read_index(ArrayReader& reader) {
    const auto deltas = reader.read_array<std::uint16_t>();
    if (!deltas.empty() &&
        reader.expect(deltas.size() + kBlockSize == first_codes_.size() * kBlockSize))
        code_deltas_ = deltas.data();
}

Lexicon::Cursor::Cursor(const Lexicon& lexicon, WordId block)
    : lexicon_(&lexicon), id_(block * kBlockSize) {
    enter_block();
    if (!kIsSmall) lexicon.stream_.prefetch_items(letter_offset_);
}

void Lexicon::Cursor::enter_block() {
    if (id_ >= lexicon_->size()) {
        id_ = lexicon_->size();
        code_ = ~KeyCode{0};
        return;
    }
    code_ = lexicon_->first_codes_[id_ / kBlockSize];
    letter_offset_ = static_cast<std::uint32_t>(lexicon_->offsets_[id_ / kBlockSize]);
}

template <bool kIsWide>
void Lexicon::Cursor::decode_until(KeyCode code, WordId last_id) {
    constexpr KeyCoder kCoder(kIsWide);
    const Lexicon& lexicon = *lexicon_;
    const WordId end = std::min((id_ / kBlockSize + 1) * kBlockSize, lexicon.size());
    if (id_ == end) return;
    // Locals, so that the loop runs in registers.
    WordId id = id_;
    KeyCode entry_code = code_;
    std::uint32_t offset = letter_offset_;
    for (EntryHeader header = lexicon.headers_[id]; ++id < end;) {
        offset += get_letters_size(header);
        header = lexicon.headers_[id];
        const unsigned end_shift = kCoder.get_shift(header.length());
        const unsigned shared_shift = kCoder.get_shift(header.shared_key_count());
        const unsigned stored_bit_count = shared_shift - end_shift;
        const std::uint32_t keys_offset = offset;
        offset += (stored_bit_count + (kIsWide ? 1 : 0)) / 2;
        // Without a branch predictor, it pays to skip keys that the next entry replaces.
        if (!kHasWideLoads && id < last_id &&
            lexicon.headers_[id + 1].shared_key_count() <= header.shared_key_count())
            continue;
        const KeyCode stored_keys = read_keys(lexicon.stream_, keys_offset, stored_bit_count);
        // Replaces the bits below the shared keys.
        entry_code ^= (entry_code ^ stored_keys << end_shift) & make_low_mask(shared_shift);
        if (entry_code >= code || id == last_id) break;
    }
    id_ = id;
    code_ = entry_code;
    letter_offset_ = offset;
    if (id == end) enter_block();
}

void Lexicon::Cursor::skip_to(KeyCode code, WordId last_id) {
    if (lexicon_->layout_->has_keymap()) return decode_until<true>(code, last_id);
    decode_until<false>(code, last_id);
}

bool Lexicon::Cursor::advance_within_code() {
    const WordId next_id = id_ + 1;
    if (next_id >= lexicon_->size()) return false;
    if (next_id % kBlockSize == 0) {
        const KeyCode code = code_;
        id_ = next_id;
        enter_block();
        return code_ == code;
    }
    letter_offset_ += get_letters_size(lexicon_->headers_[id_]);
    id_ = next_id;
    // In sorted order, only an entry with the same code stores no keys.
    const EntryHeader header = lexicon_->headers_[id_];
    return header.shared_key_count() == get_coded_key_count(header, lexicon_->layout_->get_coder());
}

void Lexicon::Cursor::skip_by_index(KeyCode code) {
    const Lexicon& lexicon = *lexicon_;
    const unsigned shift = get_delta_shift(code_, lexicon.first_codes_[id_ / kBlockSize + 1]);
    const auto delta = static_cast<std::uint16_t>((code >> shift) - (code_ >> shift));
    const KeyCoder coder = lexicon.layout_->get_coder();
    const auto key_width = static_cast<std::uint16_t>(coder.get_key_width());
    const auto max_key_count = static_cast<std::int16_t>(coder.get_max_key_count());
    const std::uint16_t* const deltas = &lexicon.code_deltas_[id_];
    const EntryHeader* const headers = &lexicon.headers_[id_];
    // One sum has the count of the lower entries in its low bits, and their size above. Values are
    // cast to 16 bits, so that the loop takes two vectors.
    constexpr unsigned kSizeShift = 4;
    std::uint16_t sum = 0;
    for (std::size_t index = 0; index < kBlockSize; ++index) {
        const EntryHeader header = headers[index];
        const auto coded_count = static_cast<std::uint16_t>(
            std::min(static_cast<std::int16_t>(header.length()), max_key_count));
        const auto key_bit_count =
            static_cast<std::uint16_t>(key_width * (coded_count - header.shared_key_count()) + 1);
        const auto term = static_cast<std::uint16_t>(
            (key_bit_count / 2U + get_letters_size(header)) << kSizeShift | 1);
        sum += term & static_cast<std::uint16_t>(deltas[index] < delta ? UINT16_MAX : 0);
    }
    if (sum == 0) return;
    --sum;
    id_ += sum % kBlockSize;
    letter_offset_ += (sum >> kSizeShift) - get_letters_size(lexicon.headers_[id_]);
    code_ = code;
}

void Lexicon::Cursor::skip_by_shared_keys(KeyCode code) {
    const Lexicon& lexicon = *lexicon_;
    std::uint32_t remaining = get_first_digits(code);
    const std::uint32_t difference = remaining ^ get_first_digits(code_);
    if (difference == 0 || lexicon.layout_->has_keymap()) return;
    // The current entry has `common_count` leading keys of `code`, which `remaining` follow.
    auto common_count = static_cast<unsigned>(std::countl_zero(difference)) / 4;
    remaining <<= 4 * common_count;
    code_ = code;
    const EntryHeader* entry = &lexicon.headers_[id_];
    const EntryHeader* const end =
        lexicon.headers_.data() + std::min(id_ + kBlockSize, lexicon.size());
    std::uint32_t offset = letter_offset_ + get_letters_size(*entry);
    while (++entry != end) {
        const unsigned shared_count = entry->shared_key_count();
        const unsigned stored_count = get_coded_key_count(*entry, kPhoneCoder) - shared_count;
        if (shared_count <= common_count) {
            if (shared_count < common_count || stored_count > 8) break;
            auto keys = static_cast<std::uint32_t>(lexicon.stream_.read_bit_pairs(offset));
            keys = stored_count == 0 ? 0 : keys << (32 - 4 * stored_count);
            if (keys >= remaining) break;
            for (; (keys ^ remaining) >> 28 == 0; keys <<= 4, remaining <<= 4) ++common_count;
        }
        offset += 2 * stored_count + get_letters_size(*entry);
    }
    id_ = static_cast<WordId>(--entry - lexicon.headers_.data());
    letter_offset_ = offset - get_letters_size(*entry);
}

std::uint32_t Lexicon::Cursor::read_letter_indexes(unsigned count) const {
    return static_cast<std::uint32_t>(lexicon_->stream_.read_bit_pairs(letter_offset_)) &
           ((1U << 2 * count) - 1);
}

Spelling Lexicon::Cursor::spelling() const {
    const Layout& layout = *lexicon_->layout_;
    const EntryHeader header = lexicon_->headers_[id_];
    const unsigned narrow_count = std::min(header.narrow_letter_count(), header.length());
    std::uint32_t indexes = read_letter_indexes(narrow_count);
    const Letter capital = header.has_capital() ? kUpper : 0;
    Spelling spelling;
    if (kHasWideLoads && !layout.has_keymap()) {
        const KeyCode keys = code_ & ~make_low_mask(kPhoneCoder.get_shift(narrow_count));
        // Stored as vectors, since a copy of the result would stall on narrower stores. The last
        // byte is Spelling::size.
        using Vector [[gnu::vector_size(16)]] = std::uint64_t;
        const Vector letters = {expand_letters(layout, keys, indexes, 0) | capital,
                                expand_letters(layout, keys, indexes, 1)};
        const Vector size = {0, std::uint64_t{header.length()} << 56};
        std::memcpy(spelling.items.data(), &letters, sizeof letters);
        std::memcpy(reinterpret_cast<std::byte*>(&spelling) + sizeof letters, &size, sizeof size);
    } else {
        const unsigned key_width = layout.get_coder().get_key_width();
        std::uint64_t keys = code_ << (64 - kCodeBitCount);
        for (unsigned i = 0; i < narrow_count; ++i, keys <<= key_width, indexes >>= 2) {
            const auto key = static_cast<std::size_t>(keys >> (64 - key_width));
            spelling[i] = static_cast<Letter>(layout.get_narrow_base(key) + indexes % 4);
        }
        spelling[0] |= capital;
        spelling.size = header.length() & kMaxWordLength;
    }
    for (unsigned i = narrow_count; i < header.length(); ++i) {
        spelling[i] |= static_cast<Letter>(
            lexicon_->stream_.read_bit_pairs(letter_offset_ + get_letter_offset(i, narrow_count)));
    }
    return spelling;
}

Lexicon::Cursor Lexicon::at(WordId id) const {
    Cursor cursor(*this, id / kBlockSize);
    if (is_indexed(id)) {
        const unsigned shift = get_delta_shift(cursor.code_, first_codes_[id / kBlockSize + 1]);
        cursor.skip_by_index(((cursor.code_ >> shift) + code_deltas_[id]) << shift);
    }
    if (cursor.id_ < id) cursor.skip_to(~KeyCode{0}, id);
    return cursor;
}

std::size_t Lexicon::find_bucket(KeyCode code, std::size_t depth) {
    std::size_t bucket = 0;
    auto digits = get_first_digits(code);
    for (; depth > 0; --depth, digits <<= 4) {
        // A prefix's end or a wide key can have a digit above 9, which saturates it and the rest.
        if (digits >= 0xA0000000) digits = 0x99999999;
        bucket = 10 * bucket + (digits >> 28);
    }
    return bucket;
}

bool Lexicon::has_word_within(WordId block, std::uint8_t max_cost) const {
    const std::uint8_t* cost = costs_ + std::size_t{block} * kBlockSize;
    const std::uint8_t* const end = costs_ + std::min((block + 1) * kBlockSize, size());
    while (*cost > max_cost) {
        if (++cost == end) return false;
    }
    return true;
}

Lexicon::Cursor Lexicon::seek(KeyCode code, std::uint8_t max_cost) const {
    WordId begin = 0;
    auto end = static_cast<WordId>(first_codes_.size());
    // In firmware, reading the buckets takes as many instructions as they save.
    if (!kIsSmall) {
        const auto bucket = static_cast<std::uint32_t>(find_bucket(code, bucket_depth_));
        end = std::min(end, static_cast<WordId>(buckets_[bucket + 1]));
        begin = std::min(end, static_cast<WordId>(buckets_[bucket]));
    }
    const WordId block =
        partition_point(begin, end, [&](WordId index) { return first_codes_[index] < code; });
    const bool is_searched =
        block != 0 && (max_cost == UINT8_MAX || has_word_within(block - 1, max_cost));
    Cursor cursor(*this, is_searched ? block - 1 : block);
    if (!is_searched) return cursor;
    if (is_indexed(cursor.id_)) {
        cursor.skip_by_index(code);
    } else {
        cursor.skip_by_shared_keys(code);
    }
    cursor.skip_to(code);
    return cursor;
}

std::optional<Lexicon::Cursor> Lexicon::find_word(const Spelling& word) const {
    // Comparing the stored indexes rejects most entries without decoding their letters.
    std::uint32_t indexes = 0;
    for (std::size_t i = std::min<std::size_t>(word.size, 16); !kIsSmall && i-- > 0;) {
        const auto index =
            static_cast<unsigned>(word[i] - layout_->get_narrow_base(layout_->get_key(word[i])));
        indexes = indexes << 2 | index % 4;
    }
    std::optional<Cursor> found;
    for_each_match(layout_->get_keys(word), [&](const Cursor& cursor) {
        const unsigned count = headers_[cursor.id_].narrow_letter_count();
        if (!kIsSmall && cursor.read_letter_indexes(count) != (indexes & ((1U << 2 * count) - 1)))
            return true;
        const Spelling listed = cursor.spelling();
        if (!equals_ignoring_case(listed, word)) return true;
        const bool is_same = listed == word;
        if (is_same || !found) found = cursor;
        return !is_same;
    });
    return found;
}

WordRange Lexicon::find_extensions(const Keys& keys) const {
    if (keys.empty()) return {0, size()};
    const KeyCoder coder = layout_->get_coder();
    const KeyCode code = coder.encode(keys);
    if (keys.size < coder.get_max_key_count())
        return {seek(code + 1).id(), seek(coder.get_prefix_end(code, keys.size)).id()};

    WordRange range = {0, 0};
    for (Cursor entry = seek(code); entry.code() == code; entry.next()) {
        const Keys entry_keys = layout_->get_keys(entry.spelling());
        if (entry_keys.size <= keys.size || !entry_keys.starts_with(keys)) continue;
        range = {range.end == 0 ? entry.id() : range.begin, entry.id() + 1};
    }
    return range;
}

Lexicon::Completions Lexicon::find_completions(const Keys& keys) const {
    const KeyCoder coder = layout_->get_coder();
    if (!CompletionCache::can_hold(coder, keys.size))
        return scan_completions(find_extensions(keys));
    const std::uint32_t cache_key = CompletionCache::make_key(coder.encode(keys));
    for (std::uint32_t slot = CompletionCache::find_first_slot(cache_key, cache_keys_.size());
         slot < cache_keys_.size() && cache_keys_[slot] != 0; ++slot) {
        if (cache_keys_[slot] != cache_key) continue;
        Completions best;
        for (std::uint32_t i = 0; i < kMaxCompletionCount; ++i) {
            best.push_back(
                std::min(static_cast<WordId>(cache_ids_[slot * WordId{kMaxCompletionCount} + i]),
                         size() - 1));
        }
        return best;
    }
    return scan_completions(find_extensions(keys));
}

Lexicon::Completions Lexicon::scan_completions(WordRange range) const {
    // A branchless insertion sort of sort keys. UINT32_MAX marks an empty element.
    std::array<std::uint32_t, kMaxCompletionCount> top_keys;
    top_keys.fill(UINT32_MAX);
    for (WordId id = range.begin; id < range.end; ++id) {
        const std::uint32_t sort_key =
            get_status(id) != WordStatus::kGood ? UINT32_MAX : make_sort_key(costs_[id], id);
        for (std::size_t i = kMaxCompletionCount - 1; i > 0; --i)
            top_keys[i] = std::min(top_keys[i], std::max(top_keys[i - 1], sort_key));
        top_keys[0] = std::min(top_keys[0], sort_key);
    }
    Completions best;
    std::size_t count = 0;
    for (const std::uint32_t sort_key : top_keys) {
        best.push_back(sort_key & kIdMask);
        count += sort_key != UINT32_MAX ? 1 : 0;
    }
    best.truncate(count);
    return best;
}

}  // namespace ninekey
