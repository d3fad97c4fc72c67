# The library's dependencies from source, for a toolchain that has no packages, such as the NDK.
# The versions are Debian's, which the tests use: utf8proc's Unicode data determines word identity.
include(FetchContent)

# SOURCE_SUBDIR names no directory, which skips the projects' own CMake files and install rules.
FetchContent_Declare(utf8proc SOURCE_SUBDIR none
    URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.8.0.tar.gz
    URL_HASH SHA256=a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
FetchContent_Declare(xxhash SOURCE_SUBDIR none
    URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
    URL_HASH SHA256=3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
FetchContent_MakeAvailable(utf8proc xxhash)

set(XXHASH_HEADER ${xxhash_SOURCE_DIR}/xxhash.h)

add_library(ninekey_utf8proc STATIC ${utf8proc_SOURCE_DIR}/utf8proc.c)
add_library(ninekey_external::utf8proc ALIAS ninekey_utf8proc)
target_include_directories(ninekey_utf8proc SYSTEM PUBLIC ${utf8proc_SOURCE_DIR})
target_compile_definitions(ninekey_utf8proc PUBLIC UTF8PROC_STATIC)
target_compile_options(ninekey_utf8proc PRIVATE -w)
set(UTF8PROC_LIBRARY $<TARGET_FILE:ninekey_utf8proc>)
