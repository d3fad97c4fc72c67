// Offers the words of the contacts' names to the sessions of a user model.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/heap_buffer.hpp"
#include "core/pack/pack_view.hpp"
#include "core/user/contact_names.hpp"
#include "ninekey/pack.hpp"
#include "ninekey/user_model.hpp"

namespace ninekey {

/// Owns a ContactNames, and attaches it to the model. Use it from the model's thread.
class ContactVocabulary {
public:
    /// `model` must have the default limits, and must be created with `packs`, unless those are
    /// empty and nothing is typed. It and their bytes must outlive this object.
    ContactVocabulary(Packs packs, UserModel model)
        : packs_(packs.begin(), packs.end()), model_(model) {}
    ContactVocabulary(const ContactVocabulary&) = delete;
    ContactVocabulary& operator=(const ContactVocabulary&) = delete;
    ~ContactVocabulary();

    /// Replaces the names with those of `lines`, from ContactStore::read_name_words.
    void assign(std::string_view lines);

    /// Identifies `lines`; 0 if they are empty.
    [[nodiscard]] static std::uint64_t hash_lines(std::string_view lines);
    /// The hash of the last `assign`.
    [[nodiscard]] std::uint64_t get_hash() const { return hash_; }

    /// Null if there are no names.
    [[nodiscard]] UserWords* get_words() { return names_ ? &names_->get_mutable_words() : nullptr; }

    /// As UserWords::transfer_image.
    template <class Stream>
    void transfer_image(Stream& stream) {
        stream.transfer_values(hash_);
        if (hash_ != 0 && !names_) create_names({});
        if (UserWords* const words = get_words()) words->transfer_image(stream);
    }

private:
    void create_names(std::string_view lines);

    std::vector<PackView> packs_;
    UserModel model_;
    std::optional<HeapBuffer> memory_;
    std::optional<ContactNames> names_;
    std::uint64_t hash_ = 0;
};

}  // namespace ninekey
