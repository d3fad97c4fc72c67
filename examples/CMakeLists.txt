# A downstream project. It uses an installed Ninekey, or fetches the core with -DNINEKEY_GIT=URL.
cmake_minimum_required(VERSION 4.4)
project(examples LANGUAGES C CXX)

if(NINEKEY_GIT)
    include(FetchContent)
    FetchContent_Declare(ninekey GIT_REPOSITORY ${NINEKEY_GIT} GIT_TAG ${NINEKEY_TAG} EXCLUDE_FROM_ALL)
    FetchContent_MakeAvailable(ninekey)
elseif(NOT TARGET ninekey::ninekey)
    find_package(ninekey REQUIRED)
endif()

add_executable(example_c type_and_dial.c)
target_link_libraries(example_c PRIVATE ninekey::ninekey)
set_target_properties(example_c PROPERTIES C_STANDARD 99)

# The C++ interface is available only from source.
if(TARGET ninekey::typing)
    add_executable(example_cpp type_and_dial.cpp)
    target_link_libraries(example_cpp PRIVATE ninekey::contacts ninekey::typing)
endif()
