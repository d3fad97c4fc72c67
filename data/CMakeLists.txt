# Compiles the packs, and copies them and the layouts to where the programs look for them.

set(NINEKEY_PACKS_FROM "" CACHE PATH "A directory of packs to copy instead of compiling them")

set(builder_data abbreviations.txt number-suffixes.txt offensive/by-language.txt popular-emoji.txt)
file(GLOB text_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} languages.txt layouts/*
    keymaps/* letter-replacements.txt ${builder_data})
foreach(text_file ${text_files})
    configure_file(${text_file} ${NINEKEY_PACK_DIRECTORY}/${text_file} COPYONLY)
endforeach()

# The models from which `lang add` builds the other packs.
set(bundled_languages en de es fr ru)
if(NINEKEY_HELPERS)
    file(GLOB model_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
    list(JOIN bundled_languages | bundled_pattern)
    list(FILTER model_files EXCLUDE REGEX "^(keymaps|layouts|offensive|${bundled_pattern})/")
    foreach(model_file ${model_files})
        configure_file(${model_file} ${NINEKEY_PACK_DIRECTORY}/models/${model_file} COPYONLY)
    endforeach()
endif()

# The code that determines a pack's bytes. A relink of the command for any other change keeps the packs.
file(GLOB builder_code ${PROJECT_SOURCE_DIR}/apps/ninekey/pack_*)
list(APPEND builder_code ninekey_builder ninekey_typing ninekey_unicode ninekey_word_list)

add_custom_target(packs ALL)
foreach(language ${bundled_languages})
    set(pack ${NINEKEY_PACK_DIRECTORY}/${language}.pack)
    if(NINEKEY_PACKS_FROM)
        add_custom_command(OUTPUT ${pack} DEPENDS ${NINEKEY_PACKS_FROM}/${language}.pack
            COMMAND ${CMAKE_COMMAND} -E copy ${NINEKEY_PACKS_FROM}/${language}.pack ${pack})
    else()
        file(GLOB sources ${language}/* en/credits.txt)
        add_custom_command(OUTPUT ${pack}
            DEPENDS ${builder_code} compile-pack ${sources} layouts/${language}.txt ${builder_data}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile-pack $<TARGET_FILE:ninekey> ${language} ${pack}
            COMMENT "Compiling ${language}.pack" VERBATIM)
    endif()
    add_custom_target(pack_${language} DEPENDS ${pack})
    add_dependencies(packs pack_${language})
endforeach()
install(DIRECTORY ${NINEKEY_PACK_DIRECTORY} DESTINATION ${CMAKE_INSTALL_DATADIR})

# What typing in English needs; see scripts/run.
add_custom_target(minimal)
add_dependencies(minimal ninekey pack_en)
