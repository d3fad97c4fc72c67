# libninekey, shared and static. Each contains the whole core, and exports only the C interface.

set(version_script ${CMAKE_CURRENT_LIST_DIR}/ninekey.map)
add_library(ninekey_shared SHARED $<TARGET_OBJECTS:ninekey_capi>)
target_link_libraries(ninekey_shared PRIVATE ninekey::contacts ninekey::hosted)
target_link_options(ninekey_shared PRIVATE LINKER:--version-script=${version_script},--gc-sections)
ninekey_bundle_runtime(ninekey_shared)
set_target_properties(ninekey_shared PROPERTIES
    EXPORT_NAME ninekey VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${version_script})

# The archive's member is position-independent, and is partially linked with utf8proc and the C++
# runtime. A C program therefore needs only a C compiler, and since all other symbols are local, a
# C++ program can use any runtime.
set(object ${PROJECT_BINARY_DIR}/ninekey.o)
set(archives ninekey_contacts ninekey_hosted ninekey_typing ninekey_unicode)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    # GCC 16 can crash when it partitions a relocatable link.
    set(lto_options -flto -flto-partition=one -flinker-output=nolto-rel)
endif()
add_custom_command(OUTPUT ${object} DEPENDS ninekey_capi ${archives} VERBATIM
    COMMAND ${CMAKE_CXX_COMPILER} -r -O3 -fPIC ${lto_options} -o ${object}
        -Wl,--force-group-allocation,--whole-archive $<TARGET_FILE:ninekey_capi>
        -Wl,--no-whole-archive ${archives} ${UTF8PROC_LIBRARY} -l:libstdc++.a
    COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z* ${object}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=ninekey_* ${object})
add_library(ninekey_static STATIC ${object})
target_link_libraries(ninekey_static INTERFACE m)
set_target_properties(ninekey_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library ninekey_shared ninekey_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ninekey
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(ninekey::ninekey ALIAS ninekey_shared)
add_library(ninekey::static ALIAS ninekey_static)
