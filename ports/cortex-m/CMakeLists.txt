cmake_minimum_required(VERSION 4.4)
project(firmware LANGUAGES CXX)

set(PACK "" CACHE FILEPATH "The pack to put in flash")
set(CMAKE_BUILD_TYPE MinSizeRel)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
# Sentence mode does not fit in this RAM.
add_compile_definitions(NINEKEY_SMALL NINEKEY_SENTENCE_MODE=0)
if(PACK MATCHES "/en\\.pack$")
    add_compile_definitions(NINEKEY_ELISIONS=0 NINEKEY_SPACING=0)  # English has neither.
endif()
add_subdirectory(../.. ninekey EXCLUDE_FROM_ALL)

add_executable(firmware main.cpp microbit.cpp runtime_functions.cpp)
# Otherwise the compiler turns each function's loop into a call of that function.
set_source_files_properties(runtime_functions.cpp PROPERTIES COMPILE_OPTIONS "-fno-lto;-fno-builtin")
set_source_files_properties(microbit.cpp PROPERTIES
    COMPILE_DEFINITIONS PACK="${PACK}" COMPILE_OPTIONS -fno-lto OBJECT_DEPENDS ${PACK})
target_compile_options(firmware PRIVATE -Wall -Wextra -Wconversion -Werror)
target_link_libraries(firmware PRIVATE ninekey::typing)
target_link_options(firmware PRIVATE
    -flto-partition=one -nostartfiles -T${CMAKE_CURRENT_SOURCE_DIR}/microbit.ld LINKER:--gc-sections)
