# Everything that is installed besides the programs and the packs. No installed file contains the
# prefix, so the tree is relocatable.
include(CMakePackageConfigHelpers)

install(TARGETS ninekey_shared ninekey_static EXPORT ninekey)
install(FILES ${PROJECT_SOURCE_DIR}/include/ninekey/ninekey.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ninekey)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/ninekey)
configure_package_config_file(ninekey-config.cmake.in ninekey-config.cmake
    INSTALL_DESTINATION ${package_directory} PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(ninekey-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ninekey NAMESPACE ninekey:: FILE targets.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ninekey-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/ninekey-config-version.cmake DESTINATION ${package_directory})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    OUTPUT_VARIABLE relative_prefix)
foreach(directory LIBDIR INCLUDEDIR DATADIR)
    file(RELATIVE_PATH relative_${directory} ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_${directory}})
endforeach()
configure_file(ninekey.pc.in ninekey.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ninekey.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES ninekey.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ninekey)

# The same layout as in the repository, so that relative links resolve.
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
# Exists if reference/build has run, which needs tools that the other targets do not.
install(DIRECTORY ${PROJECT_BINARY_DIR}/reference TYPE DOC OPTIONAL)

# Debian requires this name, and minimal images remove every other file in the directory.
file(GLOB credits ${PROJECT_SOURCE_DIR}/data/*/credits.txt)
add_custom_command(OUTPUT copyright DEPENDS write-notices ${credits} packs
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-notices native >copyright.tmp
    COMMAND ${CMAKE_COMMAND} -E rename copyright.tmp copyright)
add_custom_target(notices ALL DEPENDS copyright)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ninekey project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Predictive typing and contact search for phone keypads")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The code is under Apache-2.0. Each language pack states its own
license, which `ninekey pack info` prints.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "unicode-cldr-core, unicode-data, libime-data, libime-bin, opencc, mecab-ipadic, bzip2")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
