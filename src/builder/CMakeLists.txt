ninekey_add_library(builder
    SOURCES abbreviations.cpp arpa.cpp conversion/character_model.cpp dictionary.cpp
            emoji_keywords.cpp emoji_sources.cpp evaluation.cpp frequency_words.cpp
            hunspell_files.cpp hyphenated_words.cpp keymap_layout.cpp keymap_text.cpp
            language_lines.cpp layout_text.cpp
            model_subset.cpp model_text.cpp network_writer.cpp ngram_counts.cpp number_suffixes.cpp
            offensive_marking.cpp oov_model.cpp pack_budget.cpp pack_reader.cpp pack_writer.cpp
            section_writers.cpp spelling_edits.cpp standard_layout.cpp system_data.cpp
            thai_segmentation.cpp token_text.cpp trainer.cpp word_ranking.cpp
    LIBRARIES ninekey::engine)
target_link_libraries(ninekey_builder PRIVATE ninekey_external::pugixml)

# Only `lang add` uses these, so the first `scripts/run` does not compile them.
if(NINEKEY_HELPERS OR NINEKEY_TESTS OR NINEKEY_FUZZERS)
    target_sources(ninekey_builder PRIVATE
        conversion/chinese_source.cpp conversion/chinese_traditional.cpp
        conversion/conversion_writer.cpp conversion/ipadic.cpp conversion/japanese_source.cpp
        conversion/kenlm_reader.cpp conversion/korean_source.cpp conversion/lexicon_writer.cpp
        conversion/unihan.cpp foreign_words.cpp inflections.cpp word_mixer.cpp)
endif()
