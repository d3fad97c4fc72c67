#include "core/model/ngrams.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/packs.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

TEST(Ngrams, ProbabilitiesSumToOneAfterPruning) {
    Random random(1);
    std::string text;
    for (int line = 0; line < 300; ++line)
        text += random.draw_text({"a ", "a b ", "c d e ", "b ", "f ", "g. "}, 1, 9) + '\n';
    const Layout layout = LetterCounts().build_layout();
    Trainer trainer(layout);
    trainer.add_text(text, 0.7);
    SkippedWords skipped;
    const std::string bytes =
        write_pack(trainer.finish({.max_ngram_count = 40}), layout, {}, skipped);
    const PackView view(view_pack(bytes).bytes());
    for (const Ngrams* model : {&view.contexts, &view.letters}) {
        Ngrams::State state;
        for (int step = 0; step < 200; ++step) {
            double sum = 0;
            for (Token token = 0; token < model->token_count(); ++token)
                sum += std::exp2(-model->cost(state, token) / double{kBit});
            ASSERT_NEAR(sum, 1, 0.1);
            state = model->advance(
                state, static_cast<Token>(random.draw_integer(0, model->token_count() - 1)));
        }
    }
}

}  // namespace
}  // namespace ninekey
