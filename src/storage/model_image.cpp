#include "storage/model_image.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <type_traits>

#include "core/pack/pack_header.hpp"
#include "core/user/user_history.hpp"
#include "platform/files.hpp"
#include "storage/word_index.hpp"

namespace ninekey {
namespace {

static_assert(std::has_unique_object_representations_v<StoreStamp>);

/// Copies memory to or from a file, so that one `transfer_image` defines both directions. After a
/// failure it does nothing.
class ImageStream {
public:
    enum class Direction : std::uint8_t { kRead, kWrite };

    ImageStream(int descriptor, Direction direction)
        : descriptor_(descriptor), direction_(direction) {}

    /// Continues the checksum after `header`, which binds a body to the header that was read.
    ImageStream(int descriptor, Direction direction, const ImageHeader& header)
        : ImageStream(descriptor, direction) {
        update_checksum(std::as_bytes(std::span(&header, 1)));
    }

    template <class T>
    void transfer_prefix(std::span<T> items, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        is_valid_ = is_valid_ && count <= items.size();
        if (is_valid_) transfer_bytes(std::as_writable_bytes(items.first(count)));
    }

    template <class... T>
    void transfer_values(T&... values) {
        (transfer_prefix(std::span(&values, 1), 1), ...);
    }

    /// Transfers the checksum. Returns false if it differs, or if any transfer has failed.
    [[nodiscard]] bool finish() {
        const std::uint64_t expected = checksum_;
        std::uint64_t stored = expected;
        transfer_values(stored);
        return is_valid_ && stored == expected;
    }

private:
    void transfer_bytes(std::span<std::byte> bytes) {
        // A regular file has short reads only at its end.
        is_valid_ = direction_ == Direction::kRead
                        ? read(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes)
                        : write_all(descriptor_,
                                    {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        if (is_valid_) update_checksum(bytes);
    }

    void update_checksum(std::span<const std::byte> bytes) {
        const std::array pair = {checksum_, compute_checksum(bytes)};
        checksum_ = compute_checksum(std::as_bytes(std::span(pair)));
    }

    int descriptor_;
    Direction direction_;
    std::uint64_t checksum_ = 0;
    bool is_valid_ = true;
};

bool transfer_header(ImageStream stream, ImageHeader& header) {
    stream.transfer_values(header);
    return stream.finish();
}

bool transfer_body(ImageStream stream, UserModel model, ContactVocabulary& names) {
    model.memory().transfer_image(stream);
    names.transfer_image(stream);
    return stream.finish();
}

}  // namespace

bool ImageHeader::has_alphabets(const Alphabets& alphabets) const {
    const auto bytes = std::as_bytes(alphabets.get_layouts());
    return alphabets.get_layouts().size() == layout_count &&
           std::memcmp(bytes.data(), layouts.data(), bytes.size()) == 0;
}

bool write_image(int descriptor, const StoreStamp& stamp, std::uint64_t rows_hash, UserModel model,
                 ContactVocabulary& names) {
    const std::span layouts = model.memory().words().alphabets().get_layouts();
    ImageHeader header = {ImageHeader::kMagic, stamp, rows_hash, layouts.size(), {}};
    std::ranges::copy(layouts, header.layouts.begin());
    return transfer_header({descriptor, ImageStream::Direction::kWrite}, header) &&
           transfer_body({descriptor, ImageStream::Direction::kWrite, header}, model, names);
}

std::optional<ImageHeader> read_image_header(int descriptor) {
    ImageHeader header;
    if (!transfer_header({descriptor, ImageStream::Direction::kRead}, header) ||
        header.magic != ImageHeader::kMagic || header.layout_count == 0 ||
        header.layout_count > header.layouts.size())
        return std::nullopt;
    return header;
}

bool read_image_body(int descriptor, const ImageHeader& header, UserModel model,
                     ContactVocabulary& names) {
    const auto clear = [&] {
        model.memory().clear();
        names.assign({});
    };
    clear();
    if (!transfer_body({descriptor, ImageStream::Direction::kRead, header}, model, names)) {
        clear();
        return false;
    }
    if (!header.has_alphabets(model.memory().words().alphabets())) {
        reindex_words(model.memory().get_mutable_words(), TieOrder::kUnchanged);
        if (UserWords* const words = names.get_words()) reindex_words(*words, TieOrder::kById);
    }
    return true;
}

}  // namespace ninekey
