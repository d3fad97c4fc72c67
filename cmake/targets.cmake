# Functions that declare and configure targets.

function(ninekey_reuse_precompiled_header target)
    if(TARGET ninekey_precompiled)
        target_precompile_headers(${target} REUSE_FROM ninekey_precompiled)
        # The compiler rejects the header, built with -fPIC, under an executable's -fPIE.
        target_compile_options(${target} PRIVATE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fPIC>)
    endif()
endfunction()

# Links the C++ runtime statically, since the system's may be older than the compiler's.
function(ninekey_bundle_runtime target)
    if(NOT NINEKEY_SANITIZE)
        target_link_options(${target} PRIVATE
            -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
    endif()
endfunction()

# Declares the static library ninekey::NAME. The LIBRARIES lists are the dependency graph that
# scripts/check_includes.py enforces.
function(ninekey_add_library name)
    cmake_parse_arguments(ARG FREESTANDING "" "SOURCES;LIBRARIES" ${ARGN})
    add_library(ninekey_${name} STATIC ${ARG_SOURCES})
    add_library(ninekey::${name} ALIAS ninekey_${name})
    target_compile_features(ninekey_${name} PUBLIC cxx_std_23)
    target_include_directories(ninekey_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(ninekey_${name} PUBLIC ${ARG_LIBRARIES})
    set_target_properties(ninekey_${name} PROPERTIES
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
    if(ARG_FREESTANDING)
        target_compile_options(ninekey_${name} PRIVATE -fno-exceptions)
        if(PROJECT_IS_TOP_LEVEL)
            target_precompile_headers(ninekey_${name} PRIVATE
                <algorithm> <array> <bit> <optional> <span> <string_view>)
        endif()
    else()
        ninekey_reuse_precompiled_header(ninekey_${name})
    endif()
endfunction()

# Makes `target` a program in libexec, which the command executes.
function(ninekey_install_helper target)
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${NINEKEY_LIBEXECDIR})
    ninekey_bundle_runtime(${target})
    install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR})
endfunction()
