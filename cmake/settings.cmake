# Compiler settings for every target.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
# Cross compilers are older, so the core uses only the features that Debian's versions support.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Ninekey requires GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and remove ${PROJECT_BINARY_DIR}.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(CMAKE_SYSTEM_NAME STREQUAL Linux OR ANDROID)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL Release
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(NINEKEY_SANITIZE)
    add_compile_options(-Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(NINEKEY_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Parsing the standard library is most of the time of the compiler and of clang-tidy. A subproject
# build has no precompiled header, so its tests detect a missing include in the libraries.
if(PROJECT_IS_TOP_LEVEL)
    set(NINEKEY_STANDARD_HEADERS <algorithm> <array> <chrono> <filesystem> <format> <functional> <map>
        <memory> <optional> <ranges> <set> <span> <string> <unordered_map> <vector>)
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(ninekey_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_precompile_headers(ninekey_precompiled PRIVATE ${NINEKEY_STANDARD_HEADERS})
endif()
