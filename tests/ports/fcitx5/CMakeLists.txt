find_package(PkgConfig REQUIRED)
pkg_check_modules(SYSTEMD REQUIRED IMPORTED_TARGET libsystemd)
find_path(TESTFRONTEND_DIRECTORY testfrontend_public.h
    PATH_SUFFIXES Fcitx5/Module/fcitx-module/testfrontend REQUIRED)
pkg_get_variable(fcitx5_prefix Fcitx5Core prefix)
pkg_get_variable(fcitx5_libdir Fcitx5Core libdir)

set(addon_directories $<TARGET_FILE_DIR:ninekey-fcitx5>:${fcitx5_libdir}/fcitx5)

add_library(fcitx5_desktop STATIC desktop.cpp)
add_dependencies(fcitx5_desktop ninekey-fcitx5 test_packs)
target_include_directories(fcitx5_desktop PUBLIC .)
target_include_directories(fcitx5_desktop SYSTEM PRIVATE ${TESTFRONTEND_DIRECTORY})
target_link_libraries(fcitx5_desktop PUBLIC
    ninekey::engine PkgConfig::FCITX5 PkgConfig::SYSTEMD test_support)
target_compile_definitions(fcitx5_desktop PUBLIC
    NINEKEY_ADDON_DIRECTORIES="${addon_directories}"
    NINEKEY_DATA_DIRECTORIES="${PROJECT_BINARY_DIR}/share/fcitx5:${fcitx5_prefix}/share/fcitx5/testing")

add_executable(fcitx5_tests
    addon_test.cpp conversion_test.cpp editing_test.cpp keypad_test.cpp learning_test.cpp
    scenario_test.cpp)
target_link_libraries(fcitx5_tests PRIVATE fcitx5_desktop GTest::gtest_main)
target_precompile_headers(fcitx5_tests PRIVATE ${NINEKEY_STANDARD_HEADERS} <gtest/gtest.h>)
add_test(NAME fcitx5.addon COMMAND fcitx5_tests)

foreach(suite Gtk Qt Xim Wayland)
    string(TOLOWER fcitx5.${suite} name)
    add_test(NAME ${name} COMMAND
        Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/clients/test_clients.py ${suite})
    # Use the system's C++ runtime, as users do, even where the compiler's is installed too.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "NINEKEY=$<TARGET_FILE:ninekey>;FCITX_ADDON_DIRS=${addon_directories};LD_LIBRARY_PATH=${fcitx5_libdir}")
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/fcitx5 bench)

# Use the addon's shared SQLite, since two copies in one process do not see each other's locks.
set_target_properties(fcitx5_tests fcitx5_driver PROPERTIES NINEKEY_SHARED_DEPENDENCIES ON)
