#include "core/decoder/word_cache.hpp"

#include <gtest/gtest.h>

#include <tuple>

#include "base/heap_buffer.hpp"
#include "core/decoder/vocabulary.hpp"
#include "core/text/casing.hpp"
#include "hosted/owned_user_model.hpp"
#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

auto get_fields(const Word& word) {
    return std::tie(word.spelling, word.entries, word.user_id, word.is_listed, word.is_known,
                    word.status, word.is_blocked, word.entry_id);
}

TEST(WordCache, MatchesUncachedLookupsWhileTheUserModelChanges) {
    const Input english(NINEKEY_PACKS "/en.pack");
    const Input german(NINEKEY_PACKS "/de.pack");
    const std::array packs = {view_pack(english.bytes()), view_pack(german.bytes())};
    const std::array views = {PackView(packs[0]), PackView(packs[1])};
    const OwnedUserModel owner(packs);
    UserModel user = owner.model();
    const HeapBuffer memory(WordCache::memory_needed(packs.size()));
    Arena arena(memory.bytes());
    Vocabulary cached(views, user.memory(), WordCache(packs.size(), arena));
    Vocabulary uncached(views, user.memory());

    const std::vector kinds = {Change::Kind::kLearn, Change::Kind::kAdd, Change::Kind::kBlock,
                               Change::Kind::kForget};
    Random random(1);
    for (int step = 0; step < 20'000; ++step) {
        const Language active_language = random.draw_integer(0, 1);
        cached.set_active_language(active_language);
        uncached.set_active_language(active_language);
        // Few enough ids to recur, and enough to collide.
        const auto id = static_cast<WordId>(random.draw_integer(0, 1500) * 101);
        const Language language = random.draw_integer(0, 1);
        const Word expected = uncached.get_word(language, id);
        ASSERT_TRUE(get_fields(cached.get_word(language, id)) == get_fields(expected)) << step;
        if (!random.draw_one_in(10)) continue;
        const WordText text = cached.write(apply_casing(expected.spelling, Casing::kInverted));
        user.apply({random.pick(kinds), text.view()});
    }
}

}  // namespace
}  // namespace ninekey
