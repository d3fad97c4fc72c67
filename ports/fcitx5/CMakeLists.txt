find_package(PkgConfig REQUIRED)
pkg_check_modules(FCITX5 IMPORTED_TARGET GLOBAL Fcitx5Core)
if(NOT FCITX5_FOUND)
    return()
endif()

# Fcitx5 5.0's headers rely on a transitive <cstdint>, which newer standard libraries omit.
target_compile_options(PkgConfig::FCITX5 INTERFACE "SHELL:-include cstdint")

# The module finds the packs from its own path, so the build tree has the installed tree's layout.
file(RELATIVE_PATH module_directory ${FCITX5_PREFIX} ${FCITX5_LIBDIR}/fcitx5)
file(RELATIVE_PATH module_to_shared /${module_directory} /${NINEKEY_DATADIR}/ninekey)

add_library(ninekey-fcitx5 MODULE
    acknowledged_writer.cpp addon.cpp candidates.cpp field.cpp field_editing.cpp field_keys.cpp
    field_output.cpp field_policy.cpp hints.cpp hold_detector.cpp keys.cpp surrounding_text.cpp
    tracked_session.cpp)
set_target_properties(ninekey-fcitx5 PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${module_directory})
target_compile_definitions(ninekey-fcitx5 PRIVATE NINEKEY_MODULE_TO_SHARED="${module_to_shared}")
target_link_libraries(ninekey-fcitx5 PRIVATE ninekey::engine PkgConfig::FCITX5)
ninekey_reuse_precompiled_header(ninekey-fcitx5)
target_link_options(ninekey-fcitx5 PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT NINEKEY_SANITIZE)
    # Fcitx5 has already loaded the system's libstdc++, which may be older than ours. With two
    # copies in the process, no stream or locale may pass between them, so FCITX_LOG is not used.
    target_link_options(ninekey-fcitx5 PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs)
endif()

configure_file(addon.conf.in ${PROJECT_BINARY_DIR}/share/fcitx5/addon/ninekey.conf)
configure_file(inputmethod.conf ${PROJECT_BINARY_DIR}/share/fcitx5/inputmethod/ninekey.conf COPYONLY)
install(TARGETS ninekey-fcitx5 DESTINATION ${module_directory})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/fcitx5 DESTINATION ${CMAKE_INSTALL_DATADIR})
