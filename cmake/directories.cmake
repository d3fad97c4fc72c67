# The programs find libexec and share relative to the parent of their own directory, so that an
# installed tree is relocatable. The build tree has the same layout.
include(GNUInstallDirs)

cmake_path(GET CMAKE_INSTALL_FULL_BINDIR PARENT_PATH install_root)
foreach(directory LIBEXECDIR DATADIR)
    file(RELATIVE_PATH NINEKEY_${directory} ${install_root} ${CMAKE_INSTALL_FULL_${directory}})
    if(NINEKEY_COMMAND AND NINEKEY_${directory} MATCHES "^\\.\\.")
        message(FATAL_ERROR "CMAKE_INSTALL_${directory} is ${CMAKE_INSTALL_FULL_${directory}}, which is "
            "outside ${install_root}, the parent of CMAKE_INSTALL_BINDIR.")
    endif()
endforeach()
set(NINEKEY_PACK_DIRECTORY ${PROJECT_BINARY_DIR}/${NINEKEY_DATADIR}/ninekey)
