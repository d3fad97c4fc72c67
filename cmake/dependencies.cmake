# Imported targets for the dependencies that several directories use, or that have no CMake package.

# Declares ninekey_external::NAME for libNAME. An executable links the static archive, if there is
# one, for a shorter start-up, unless its NINEKEY_SHARED_DEPENDENCIES property is set. A shared
# object links the shared library, since Debian's archives are not position-independent.
function(ninekey_import_library name header)
    string(TOUPPER ${name} prefix)
    find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${prefix}_SHARED_LIBRARY ${name} REQUIRED)
    find_library(${prefix}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
    set(is_executable $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
    set(is_static $<AND:${is_executable},$<NOT:$<BOOL:$<TARGET_PROPERTY:NINEKEY_SHARED_DEPENDENCIES>>>>)
    add_library(ninekey_external::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(ninekey_external::${name} INTERFACE ${${prefix}_INCLUDE_DIR})
    target_link_libraries(ninekey_external::${name} INTERFACE
        $<IF:${is_static},${${prefix}_LIBRARY},${${prefix}_SHARED_LIBRARY}>)
endfunction()

if(NINEKEY_FETCH_DEPENDENCIES)
    include(${CMAKE_CURRENT_LIST_DIR}/fetch_dependencies.cmake)
else()
    find_file(XXHASH_HEADER xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL Generic AND NOT EMSCRIPTEN)
        ninekey_import_library(utf8proc utf8proc.h)
    endif()
endif()

# Header-only. It is copied so that a cross compiler sees no other header of the host.
configure_file(${XXHASH_HEADER} src/core/xxhash/xxhash.h COPYONLY)
add_library(ninekey_external::xxhash INTERFACE IMPORTED GLOBAL)
target_include_directories(ninekey_external::xxhash INTERFACE ${PROJECT_BINARY_DIR}/src/core/xxhash)

if(NOT NINEKEY_COMMAND)
    return()
endif()

ninekey_import_library(pugixml pugixml.hpp)
ninekey_import_library(sqlite3 sqlite3.h)
find_package(nlohmann_json REQUIRED)

# Header-only: Highway's own target would link its runtime dispatch, which is not used.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
add_library(ninekey_external::hwy INTERFACE IMPORTED)
target_include_directories(ninekey_external::hwy INTERFACE ${HWY_INCLUDE_DIR})

if(NINEKEY_HELPERS)
    find_package(ICU REQUIRED COMPONENTS i18n uc)
    find_package(Protobuf REQUIRED)
    find_path(PHONENUMBER_INCLUDE_DIR phonenumbers/phonenumberutil.h REQUIRED)
    find_library(PHONENUMBER_LIBRARY phonenumber REQUIRED)
    add_library(ninekey_external::phonenumber INTERFACE IMPORTED)
    target_include_directories(ninekey_external::phonenumber INTERFACE ${PHONENUMBER_INCLUDE_DIR})
    target_link_libraries(ninekey_external::phonenumber INTERFACE
        ${PHONENUMBER_LIBRARY} protobuf::libprotobuf)
endif()
