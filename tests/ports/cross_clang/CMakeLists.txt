# A downstream project that embeds Ninekey as docs/android.md describes. ./run builds it.
cmake_minimum_required(VERSION 4.4)
project(cross_clang LANGUAGES C CXX)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(NINEKEY_JAVA ON)
set(NINEKEY_FETCH_DEPENDENCIES ON)
add_subdirectory(${root} ninekey)

add_executable(console ${root}/tests/ports/console.c)
add_executable(released_client ${root}/tests/capi/released_client.c)
target_link_libraries(console PRIVATE ninekey::static)
target_link_libraries(released_client PRIVATE ninekey::static)
