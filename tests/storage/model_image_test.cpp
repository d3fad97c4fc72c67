// A model that was read from an image, or filled in bulk, equals one that took the plain path.
#include "storage/model_image.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <string>
#include <vector>

#include "base/heap_buffer.hpp"
#include "core/user/user_history.hpp"
#include "hosted/owned_user_model.hpp"
#include "hosted/user_export.hpp"
#include "hosted/word_listing.hpp"
#include "platform/descriptor.hpp"
#include "storage/word_index.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

struct User {
    User(Packs user_packs, UserModel::Limits limits)
        : packs(user_packs.begin(), user_packs.end()),
          memory(UserModel::memory_needed(limits)),
          model(UserModel::create(packs, limits, memory.bytes()).value()) {}

    /// The snapshot, followed by the words and names that each single key finds in the indexes.
    [[nodiscard]] std::string describe() {
        std::string text = save_snapshot(model);
        const auto append_words = [&](const UserWords& words) {
            const KeyCoder coder = words.layout().get_coder();
            for (std::uint8_t key = 1; key <= kLastPhoneKey; ++key) {
                const KeyCode code = coder.encode(Keys{{key}, 1});
                for (const auto entry : words.find_range(code, coder.get_prefix_end(code, 1))) {
                    const UserWordId id = UserWords::get_id(entry);
                    if (!words[id].is_live()) continue;
                    EXPECT_EQ(words.find(words.text(id)), id);
                    (text += words.text(id)) += static_cast<char>(words[id].letter_count);
                }
            }
        };
        append_words(model.memory().words());
        if (const UserWords* const name_words = names.get_words()) append_words(*name_words);
        return text;
    }

    bool read(std::string_view image) {
        const Descriptor file(memfd_create("image", 0));
        EXPECT_EQ(pwrite(file.get(), image.data(), image.size(), 0), std::ssize(image));
        const auto header = read_image_header(file.get());
        return header && read_image_body(file.get(), *header, model, names);
    }

    std::string write() {
        const Descriptor file(memfd_create("image", 0));
        EXPECT_TRUE(write_image(file.get(), {}, 0, model, names));
        std::string image(static_cast<std::size_t>(lseek(file.get(), 0, SEEK_CUR)), '\0');
        EXPECT_EQ(pread(file.get(), image.data(), image.size(), 0), std::ssize(image));
        return image;
    }

    std::vector<Pack> packs;
    HeapBuffer memory;
    UserModel model;
    ContactVocabulary names{packs, model};
};

void apply_random_changes(unsigned seed, UserModel model, std::size_t change_count) {
    constexpr std::array kKinds = {Kind::kLearn, Kind::kLearn, Kind::kLearn,    Kind::kLearn,
                                   Kind::kStart, Kind::kAdd,   Kind::kRemember, Kind::kBlock};
    Random random(seed);
    while (change_count-- > 0) {
        const Kind kind = random.pick(kKinds);
        const std::string word = random.draw_text({"g", "h", "o", "m", "é", "ж", "д"}, 1, 5);
        model.apply({kind, word, static_cast<WriterId>(random.draw_integer(1, 2))});
    }
}

class ModelImageTest : public testing::Test {
protected:
    /// Small enough that the history wraps and words are evicted.
    static constexpr UserModel::Limits kLimits = {200, 64};
    static constexpr std::string_view kNames = "Zoé\nGogh\nHogg\nЖдан\n";

    std::string latin_bytes_ = build_small_pack();
    std::string cyrillic_bytes_ = build_pack("да\nжук\n");
    Pack latin_ = view_pack(latin_bytes_);
    Pack cyrillic_ = view_pack(cyrillic_bytes_);
};

TEST_F(ModelImageTest, RestoresAModelThatThenChangesIdentically) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        User original(latin_, kLimits);
        apply_random_changes(seed, original.model, std::size_t{seed} * 20);
        original.names.assign(seed % 2 == 0 ? kNames : "");
        User restored(latin_, kLimits);
        apply_random_changes(seed + 1, restored.model, 50);
        ASSERT_TRUE(restored.read(original.write()));
        EXPECT_EQ(restored.names.get_hash(), original.names.get_hash());
        EXPECT_EQ(restored.describe(), original.describe());
        apply_random_changes(seed + 2, original.model, 300);
        apply_random_changes(seed + 2, restored.model, 300);
        EXPECT_EQ(restored.describe(), original.describe());
    }
}

TEST_F(ModelImageTest, EqualsASnapshotUnderOtherAlphabets) {
    const std::array both = {latin_, cyrillic_};
    const std::array<Packs, 3> pack_sets = {latin_, cyrillic_, Packs(both)};
    for (unsigned seed = 0; seed < 18; ++seed) {
        User original(pack_sets[seed % 3], kLimits);
        apply_random_changes(seed, original.model, 500);
        original.names.assign(kNames);
        User expected(pack_sets[seed / 3 % 3], kLimits);
        copy_user_data(original.model, expected.model);
        expected.names.assign(kNames);
        User restored(expected.packs, kLimits);
        ASSERT_TRUE(restored.read(original.write()));
        EXPECT_EQ(restored.describe(), expected.describe()) << seed;
    }
}

TEST_F(ModelImageTest, RejectsACorruptOrTruncatedImage) {
    User original(latin_, kLimits);
    apply_random_changes(1, original.model, 300);
    original.names.assign(kNames);
    const std::string image = original.write();
    User user(latin_, kLimits);
    const std::string empty = user.describe();
    for (std::size_t offset = 0; offset < image.size(); offset += 13) {
        std::string corrupt = image;
        corrupt[offset] ^= 0x40;
        ASSERT_FALSE(user.read(corrupt)) << offset;
        ASSERT_FALSE(user.read(std::string_view(image).substr(0, offset))) << offset;
        ASSERT_EQ(user.describe(), empty);
    }
    EXPECT_TRUE(user.read(image));
}

// If this fails, an image of the last release would be misread: change ImageHeader::kMagic, and
// replace the fixture.
TEST_F(ModelImageTest, ReadsTheFixture) {
    const Input pack_file(NINEKEY_FIXTURES "/pack-2.pack");
    User user(view_pack(pack_file.bytes()), kLimits);
    ASSERT_TRUE(user.read(Input(NINEKEY_FIXTURES "/user-1.image").bytes()));
    EXPECT_EQ(export_user(user.model),
              "ninekey user data 2\nadded Dvořák\nblocked gone\nshortcut omw on my way\n"
              "typed we go home , Quibbet !\nend\n");
    EXPECT_EQ(list_words(user.packs, user.model, "4663"), "home\ngood\nhood\n");
    EXPECT_EQ(list_words(user.packs, user.model, "7842238"), "Quibbet\n");
    EXPECT_EQ(list_words(user.packs, user.model, "25337"), "Alder\n");
    User expected(user.packs, kLimits);
    copy_user_data(user.model, expected.model);
    expected.names.assign("Zibby\nAlder\n");
    EXPECT_EQ(user.describe(), expected.describe());
}

TEST_F(ModelImageTest, BulkInsertionEqualsSingleInsertions) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        // With evictions, only the order of equal keys may differ.
        const bool evicts = seed % 2 == 0;
        User single(latin_, evicts ? kLimits : UserModel::Limits());
        User bulk(latin_, evicts ? kLimits : UserModel::Limits());
        const auto add_words = [&](UserModel model) {
            Random random(seed);
            for (int index = 0; index < 400; ++index)
                model.apply({Kind::kRemember, random.draw_text({"g", "h", "o", "m", "ж"}, 1, 5)});
        };
        for (const User* user : {&single, &bulk})
            apply_random_changes(seed, user->model, 10UZ * seed);
        add_words(single.model);
        {
            const BulkInsertion insertion(bulk.model);
            add_words(bulk.model);
        }
        const auto list_keys = [](const User& user) {
            std::vector<UserWords::Entry> keys;
            for (const auto entry : user.model.memory().words().all()) keys.push_back(entry >> 16);
            return keys;
        };
        EXPECT_EQ(list_keys(bulk), list_keys(single));
        EXPECT_TRUE(evicts || bulk.describe() == single.describe()) << seed;
    }
}

}  // namespace
}  // namespace ninekey
