# No heap, I/O, clock or exceptions. The manual names this target ninekey::typing.
ninekey_add_library(typing FREESTANDING
    SOURCES conversion/blocked_words.cpp conversion/candidate_list.cpp
            conversion/character_cache.cpp conversion/completions.cpp conversion/converter.cpp
            conversion/dictionary.cpp conversion/lattice.cpp conversion/lattice_matching.cpp
            conversion/pinyin.cpp conversion/prefix_words.cpp conversion/ranking.cpp
            conversion/scorer.cpp conversion/user_index.cpp conversion/user_lexicon.cpp
            conversion/user_readings.cpp conversion/utf16.cpp model/conversion_model.cpp
            decoder/context.cpp decoder/oov_generator.cpp decoder/word_decoder.cpp
            decoder/word_decoder_contractions.cpp decoder/word_decoder_order.cpp
            decoder/word_decoder_symbols.cpp
            decoder/sentence_beam.cpp decoder/suggestions.cpp decoder/vocabulary.cpp
            decoder/vocabulary_entries.cpp
            model/emoji_table.cpp
            model/lexicon.cpp model/network.cpp model/ngrams.cpp pack/checksum.cpp
            pack/pack.cpp pack/pack_view.cpp
            session/committed_text.cpp session/committed_text_context.cpp
            session/committed_text_learning.cpp session/secrets.cpp session/session.cpp
            session/sentence_start.cpp session/session_candidates.cpp session/session_committing.cpp
            session/session_editing.cpp session/session_state.cpp session/session_symbols.cpp
            session/session_typing.cpp session/symbol_pages.cpp
            session/composer.cpp session/composition.cpp session/composition_reading.cpp
            session/session_composing.cpp session/word_segmentation.cpp
            text/alphabets.cpp text/alphabets_merging.cpp text/graphemes.cpp text/hangul.cpp
            text/layout.cpp text/layout_building.cpp text/layout_keymap.cpp
            text/offensive_words.cpp
            text/tokenizer.cpp text/word_identity.cpp user/contact_names.cpp
            user/entries.cpp user/user_history.cpp
            user/user_history_ring.cpp user/user_model.cpp user/user_serialization.cpp
            user/user_words.cpp)

if(CMAKE_SYSTEM_NAME STREQUAL Generic)
    target_sources(ninekey_typing PRIVATE text/unicode_freestanding.cpp)
elseif(NOT EMSCRIPTEN)
    target_sources(ninekey_typing PRIVATE text/unicode_utf8proc.cpp)
    target_link_libraries(ninekey_typing PUBLIC ninekey_external::utf8proc)
endif()

if(NOT CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
    # Its loops are three times slower unless they are vectorized.
    set_source_files_properties(model/network.cpp PROPERTIES COMPILE_OPTIONS -O3
        SKIP_PRECOMPILE_HEADERS ON)
endif()
target_link_libraries(ninekey_typing PRIVATE ninekey_external::xxhash)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" NINEKEY_IS_X86_64)
if(NINEKEY_IS_X86_64)
    target_sources(ninekey_typing PRIVATE pack/checksum_avx2.cpp)
    set_source_files_properties(pack/checksum_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2
        SKIP_PRECOMPILE_HEADERS ON)
endif()

# The core has no I/O, so these patterns are compiled in. '*' and '+' sort before all letters, so
# sorting the text produces the order of OffensivePattern.
set(patterns_file ${PROJECT_SOURCE_DIR}/data/offensive/patterns.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patterns_file})
file(READ ${patterns_file} patterns)
string(REGEX REPLACE "#[^\n]*" "" patterns "${patterns}")
string(REGEX MATCHALL "[^ \r\n]+" patterns "${patterns}")
list(SORT patterns)
list(TRANSFORM patterns REPLACE ".+" "OffensivePattern::parse(\"\\0\"),\n")
list(JOIN patterns "" patterns)
file(CONFIGURE OUTPUT generated/offensive_patterns.inc CONTENT "${patterns}")
set_source_files_properties(text/offensive_words.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
