# The C interface as one WebAssembly module. ./build configures this with emcmake.
cmake_minimum_required(VERSION 4.4)
project(ninekey_web LANGUAGES C CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O3 -flto -msimd128 -mbulk-memory -msign-ext -DNDEBUG)
add_subdirectory(${root} core)

# To stay within the size limit, only the decoders, the models and contact search are optimized for speed.
target_compile_options(ninekey_hosted PRIVATE -Oz)
target_compile_options(ninekey_capi PRIVATE -Os)
file(GLOB cold_sources ${root}/src/core/pack/*.cpp ${root}/src/core/session/*.cpp ${root}/src/core/user/*.cpp
    ${root}/src/core/conversion/user_*.cpp ${root}/src/core/text/*.cpp
    ${root}/src/core/decoder/vocabulary_entries.cpp ${root}/src/core/decoder/word_decoder_symbols.cpp)
set_source_files_properties(${cold_sources} TARGET_DIRECTORY ninekey_typing PROPERTIES COMPILE_OPTIONS -Os)
set_source_files_properties(${root}/src/contacts/contact_index.cpp ${root}/src/contacts/substring_index.cpp
    TARGET_DIRECTORY ninekey_contacts PROPERTIES COMPILE_OPTIONS -Os)

# Every function of the header, except those that wasm/ replaces.
set(header ${root}/include/ninekey/ninekey.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "ninekey_[a-z_]+\\(" exports "${declarations}")
list(FILTER exports EXCLUDE REGEX "pack_open|visit_words")
list(TRANSFORM exports REPLACE "(.+)\\(" "_\\1")
list(JOIN exports , exports)

add_executable(ninekey wasm/pack.cpp wasm/unicode.cpp wasm/user.cpp)
set_target_properties(ninekey PROPERTIES SUFFIX .wasm)
target_link_libraries(ninekey PRIVATE ninekey::capi)
# Standalone, since src/engine.js is all the JavaScript that it needs. emmalloc is 2 KB smaller than dlmalloc.
target_link_options(ninekey PRIVATE -O3 -flto -msimd128 --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sEXPORTED_FUNCTIONS=_malloc,_free,_ninekey_pack_adopt,_ninekey_user_send_words,${exports})
