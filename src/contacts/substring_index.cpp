#include "ninekey/substring_index.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "contacts/ngram_index.hpp"
#include "ninekey/keypad.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// A posting's tag holds the next n-gram, and a flag for whether the posting's own n-gram occurs
/// more than once in the contact. Queries of up to eight keys then rarely read the contact.
constexpr unsigned kTagBits = 16;
constexpr unsigned kRepeatedFlag = 1;
constexpr unsigned kNextNgramShift = 1;
constexpr char kFieldTerminator = ':';

/// The keys from `offset` to the end of its field, but at most `max_size`.
std::string_view get_field_suffix(std::string_view keys, std::size_t offset, std::size_t max_size) {
    keys = keys.substr(offset, max_size);
    return keys.substr(0, keys.find(kFieldTerminator));
}

/// The number of code points that the first `key_count` keys of `text` type.
std::size_t count_code_points(std::string_view text, std::size_t key_count) {
    std::string_view remaining = text;
    while (key_count > 0) key_count -= key_of(consume_composed(remaining)) != kNoKey ? 1U : 0U;
    return count_characters(text) - count_characters(remaining);
}

std::vector<const Contact*> list_addresses(std::span<const Contact> contacts) {
    std::vector<const Contact*> addresses;
    for (const Contact& contact : contacts) addresses.push_back(&contact);
    return addresses;
}

}  // namespace

// A posting is `position << contact_bits | contact`, so posting lists are sorted in result order.
struct SubstringIndex::Impl {
    struct Field {
        std::uint32_t contact;
        std::uint32_t offset;  // in `keys`
    };

    [[nodiscard]] std::vector<bool> find_repeats() const;
    void build_index(std::vector<Field> fields);

    [[nodiscard]] std::uint32_t get_contact(std::uint64_t posting) const {
        return static_cast<std::uint32_t>(posting & make_low_mask(contact_bits));
    }

    /// Whether `posting` has the smallest position of `digits` in the fields of its contact.
    [[nodiscard]] bool is_best_match(std::uint64_t posting, std::string_view digits) const {
        const std::uint32_t contact = get_contact(posting);
        std::string_view fields(keys.data() + contact_offsets[contact],
                                contact_offsets[contact + 1] - contact_offsets[contact]);
        std::size_t position = std::string_view::npos;
        while (!fields.empty()) {
            const std::string_view field = get_field_suffix(fields, 0, fields.size());
            position = std::min(position, field.find(digits));
            fields.remove_prefix(field.size() + 1);
        }
        return position == posting >> contact_bits;
    }

    std::string keys;                                  // each field, and then kFieldTerminator
    std::vector<std::uint32_t> contact_offsets = {0};  // of each contact in `keys`
    unsigned contact_bits = 0;
    std::string bytes;
    NgramIndex index;
};

/// Whether the n-gram at each offset of `keys` occurs elsewhere in its contact.
std::vector<bool> SubstringIndex::Impl::find_repeats() const {
    std::vector<bool> repeats(keys.size());
    std::vector<std::uint32_t> last_contacts(kNgramSpans[0], UINT32_MAX);
    std::vector<std::uint32_t> last_offsets(kNgramSpans[0]);
    for (std::uint32_t contact = 0, offset = 0; contact + 1 < contact_offsets.size(); ++contact) {
        for (; offset < contact_offsets[contact + 1]; ++offset) {
            const KeyNgram ngram = encode_ngram(get_field_suffix(keys, offset, kNgramLength));
            if (std::exchange(last_contacts[ngram], contact) == contact)
                repeats[last_offsets[ngram]] = repeats[offset] = true;
            last_offsets[ngram] = offset;
        }
    }
    return repeats;
}

void SubstringIndex::Impl::build_index(std::vector<Field> fields) {
    const std::vector<bool> repeats = find_repeats();
    NgramIndex::Builder builder(kTagBits, make_low_mask(contact_bits));
    for (std::uint64_t position = 0; !fields.empty(); ++position) {
        if (position << contact_bits > make_low_mask(BitArray::kMaxWidth - kTagBits))
            throw std::length_error("a position and a contact index must fit in 40 bits");
        std::erase_if(fields, [&](Field field) { return keys[field.offset] == kFieldTerminator; });
        for (Field& field : fields) {
            const std::string_view suffix = get_field_suffix(keys, field.offset, 2 * kNgramLength);
            const unsigned next_ngram =
                encode_ngram(suffix.substr(std::min(suffix.size(), kNgramLength)));
            builder.add(
                encode_ngram(suffix), position << contact_bits | field.contact,
                next_ngram << kNextNgramShift | (repeats[field.offset] ? kRepeatedFlag : 0U));
            ++field.offset;
        }
    }
    ArrayWriter writer;
    builder.write(writer);
    bytes = writer.bytes();
    ArrayReader reader(std::as_bytes(std::span(bytes)));
    index = NgramIndex(reader, kTagBits);
}

SubstringIndex::SubstringIndex(std::span<const Contact> contacts)
    : SubstringIndex(list_addresses(contacts)) {}

SubstringIndex::SubstringIndex(std::span<const Contact* const> contacts)
    : impl_(std::make_unique<Impl>()) {
    std::string& keys = impl_->keys;
    std::vector<Impl::Field> fields;
    for (std::uint32_t index = 0; index < contacts.size(); ++index) {
        const auto add_field = [&](std::string_view text) {
            fields.push_back({index, static_cast<std::uint32_t>(keys.size())});
            (keys += keys_of(text)) += kFieldTerminator;
        };
        for (const Contact::Name& name : contacts[index]->names) add_field(name.text);
        for (const Contact::Number& number : contacts[index]->numbers) add_field(number.text);
        check_size(keys);
        impl_->contact_offsets.push_back(static_cast<std::uint32_t>(keys.size()));
    }
    keys.shrink_to_fit();
    impl_->contact_bits = static_cast<unsigned>(std::bit_width(contacts.size()));
    impl_->build_index(std::move(fields));
}

SubstringIndex::SubstringIndex(SubstringIndex&& other) noexcept = default;
SubstringIndex& SubstringIndex::operator=(SubstringIndex&& other) noexcept = default;
SubstringIndex::~SubstringIndex() = default;

std::size_t SubstringIndex::find(std::string_view digits, std::span<std::uint32_t> contacts) const {
    if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) check_query(digits);
    if (contacts.empty()) return 0;
    const Impl& impl = *impl_;
    std::size_t count = 0;
    const auto add_contact = [&](std::uint64_t posting) {
        contacts[count++] = impl.get_contact(posting);
        return count < contacts.size();
    };
    if (digits.size() < kNgramLength && contacts.size() <= NgramIndex::kPrefixCacheSize) {
        impl.index.for_each_cached(encode_ngram(digits),
                                   static_cast<std::uint32_t>(contacts.size()), add_contact);
        return count;
    }
    if (digits.size() < kNgramLength) {
        std::vector<bool> is_found(impl.contact_offsets.size());
        impl.index.for_each_with_prefix(encode_ngram(digits), digits.size(),
                                        [&](std::uint64_t posting) {
                                            if (is_found[impl.get_contact(posting)]) return true;
                                            is_found[impl.get_contact(posting)] = true;
                                            return add_contact(posting);
                                        });
        return count;
    }
    const std::string_view next_keys = digits.substr(kNgramLength, kNgramLength);
    const unsigned min_ngram = encode_ngram(next_keys);
    const unsigned ngram_count = kNgramSpans[next_keys.size()];
    impl.index.for_each(encode_ngram(digits), [&](std::uint64_t posting, unsigned tag) {
        // The tag of a repeated n-gram can be a mixture of those of several fields.
        const bool is_repeated = (tag & kRepeatedFlag) != 0;
        if (!is_repeated && (tag >> kNextNgramShift) - min_ngram >= ngram_count) return true;
        if ((is_repeated || digits.size() > 2 * kNgramLength) &&
            !impl.is_best_match(posting, digits))
            return true;
        return add_contact(posting);
    });
    return count;
}

std::size_t SubstringIndex::bytes_used() const {
    return impl_->keys.size() + impl_->contact_offsets.size() * sizeof(std::uint32_t) +
           impl_->bytes.size();
}

std::optional<Highlight> highlight_substring(const Contact& contact, std::string_view digits) {
    std::optional<Highlight> best;
    std::size_t min_position = std::string::npos;
    const auto match_field = [&](std::string_view text, std::size_t field, MatchKind start_kind,
                                 MatchKind middle_kind) {
        const std::size_t position = keys_of(text).find(digits);
        if (position >= min_position) return;
        min_position = position;
        best = {position == 0 ? start_kind : middle_kind,
                field,
                {{count_code_points(text, position),
                  count_code_points(text, position + digits.size())}}};
    };
    for (std::size_t field = 0; field < contact.names.size(); ++field)
        match_field(contact.names[field].text, field, MatchKind::kStart, MatchKind::kMiddle);
    for (std::size_t field = 0; field < contact.numbers.size(); ++field)
        match_field(contact.numbers[field].text, field, MatchKind::kNumberStart,
                    MatchKind::kNumberMiddle);
    return best;
}

}  // namespace ninekey
