find_package(PkgConfig REQUIRED)
pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET ncursesw)

add_executable(ninekey-phone
    area.cpp candidate_view.cpp dialer_screen.cpp hints.cpp keyboard.cpp keypad_view.cpp main.cpp
    message_screen.cpp terminal.cpp)
target_compile_definitions(ninekey-phone PRIVATE NCURSES_NOMACROS)
target_link_libraries(ninekey-phone PRIVATE ninekey::engine PkgConfig::NCURSES)
# The shared precompiled header is invalid under ncurses' feature-test macros.
target_precompile_headers(ninekey-phone PRIVATE ${NINEKEY_STANDARD_HEADERS})
ninekey_install_helper(ninekey-phone)
