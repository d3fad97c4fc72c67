find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
include(GoogleTest)

# Optimizing the test code takes longer than it saves. The libraries under test keep their options.
# The benchmarks time `console` and `fcitx5_driver`, which are built here.
if(NOT NINEKEY_BENCHMARKS)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
    add_compile_options($<$<OR:$<CONFIG:Release>,$<BOOL:${NINEKEY_SANITIZE}>>:-Og>)
endif()

# Links to the bundled packs, and the added languages that the scenarios use. Those are not in the
# directory that is installed, since some have share-alike data.
set(NINEKEY_TEST_PACK_DIRECTORY ${PROJECT_BINARY_DIR}/test-packs)
file(MAKE_DIRECTORY ${NINEKEY_TEST_PACK_DIRECTORY})
foreach(language en de es fr ru)
    file(CREATE_LINK ${NINEKEY_PACK_DIRECTORY}/${language}.pack
        ${NINEKEY_TEST_PACK_DIRECTORY}/${language}.pack SYMBOLIC)
endforeach()
foreach(language zh ja ko hi th)
    set(pack ${NINEKEY_TEST_PACK_DIRECTORY}/${language}.pack)
    list(APPEND added_packs ${pack})
    if(NINEKEY_PACKS_FROM)
        add_custom_command(OUTPUT ${pack} DEPENDS ${NINEKEY_PACKS_FROM}/${language}.pack
            COMMAND ${CMAKE_COMMAND} -E copy ${NINEKEY_PACKS_FROM}/${language}.pack ${pack})
    else()
        file(GLOB sources ${PROJECT_SOURCE_DIR}/data/${language}/*)
        add_custom_command(OUTPUT ${pack} DEPENDS ninekey-fetch ${sources}
            COMMAND ${CMAKE_COMMAND} -E env DICPATH= $<TARGET_FILE:ninekey>
                lang add ${language} --offline -o ${pack} >/dev/null
            COMMENT "Building ${language}.pack")
    endif()
endforeach()
add_custom_target(test_packs ALL DEPENDS ${added_packs})
add_dependencies(test_packs ninekey packs)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_link_libraries(test_support INTERFACE GTest::gmock)
target_compile_definitions(test_support INTERFACE
    NINEKEY_PACKS="${NINEKEY_PACK_DIRECTORY}"
    NINEKEY_TEST_PACKS="${NINEKEY_TEST_PACK_DIRECTORY}"
    NINEKEY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    NINEKEY_SCENARIOS="${CMAKE_CURRENT_SOURCE_DIR}/scenarios")

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER unit_sources EXCLUDE REGEX /tests/ports/)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE
    ninekey::batch ninekey::capi ninekey::builder test_support GTest::gtest_main)
target_precompile_headers(unit_tests PRIVATE ${NINEKEY_STANDARD_HEADERS} <gmock/gmock.h>)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# The multithreaded tests alone, so that the ThreadSanitizer build compiles no others.
add_executable(threads_test EXCLUDE_FROM_ALL
    batch/parallel_test.cpp capi/threads_test.cpp engine/engine_test.cpp)
target_link_libraries(threads_test PRIVATE
    ninekey::batch ninekey::capi ninekey::builder test_support GTest::gtest_main)

file(GLOB command_tests CONFIGURE_DEPENDS apps/test_*.py)
foreach(script ${command_tests})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME command.${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(command.${name} PROPERTIES
        ENVIRONMENT "NINEKEY=$<TARGET_FILE:ninekey>;NINEKEY_SANITIZE=$<IF:$<BOOL:${NINEKEY_SANITIZE}>,ON,OFF>")
endforeach()

add_subdirectory(accuracy)

add_executable(console ports/console.c)
target_link_libraries(console PRIVATE ninekey::capi)
add_test(NAME ports.c COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/ports/replay.py
    ${NINEKEY_TEST_PACK_DIRECTORY} $<TARGET_FILE:console> --json $<TARGET_FILE:ninekey>)

add_executable(released_client capi/released_client.c)
target_link_libraries(released_client PRIVATE ninekey::capi)
add_test(NAME ports.released_client COMMAND released_client ${NINEKEY_PACK_DIRECTORY}/en.pack)

if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
    foreach(example example_c example_cpp)
        add_test(NAME ${example} COMMAND ${example} ${NINEKEY_PACK_DIRECTORY}/en.pack)
        set_tests_properties(${example} PROPERTIES
            PASS_REGULAR_EXPRESSION "^See you tomorrow\nJohn Doe, from 0 to 4\n$")
    endforeach()
endif()
if(TARGET ninekey_jar)
    add_subdirectory(ports/java)
endif()
if(NINEKEY_FCITX5_TESTS)
    add_subdirectory(ports/fcitx5)
endif()
