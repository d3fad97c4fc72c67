find_package(benchmark REQUIRED)
foreach(peer divsufsort marisa presage rime)
    find_library(${peer}_LIBRARY ${peer} REQUIRED)
    add_library(ninekey_external::${peer} UNKNOWN IMPORTED)
    set_target_properties(ninekey_external::${peer} PROPERTIES IMPORTED_LOCATION ${${peer}_LIBRARY})
endforeach()

add_executable(library_bench library_bench.cpp)
target_link_libraries(library_bench PRIVATE ninekey::batch benchmark::benchmark)

# Compiled with the options that programming contests use.
add_executable(formats_baseline formats/baseline.cpp)
target_compile_options(formats_baseline PRIVATE -O2 -Wno-conversion -Wno-sign-compare)
set_target_properties(formats_baseline PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

find_package(absl REQUIRED)
add_executable(typing_bench typing/keystroke_bench.cpp typing/lexicon_bench.cpp)
target_compile_options(typing_bench PRIVATE -Wno-cpp)  # Debian's Abseil includes <ciso646>
target_compile_definitions(typing_bench PRIVATE
    NINEKEY_ENGLISH_PACK="${NINEKEY_PACK_DIRECTORY}/en.pack")
target_link_libraries(typing_bench PRIVATE
    ninekey::builder absl::flat_hash_map
    benchmark::benchmark_main ninekey_external::marisa ninekey_external::presage)

add_executable(conversion_bench conversion/conversion_bench.cpp conversion/rime_engine.cpp)
target_link_libraries(conversion_bench PRIVATE ninekey::engine ninekey_external::rime)

add_executable(contacts_bench contacts/baselines.cpp contacts/contacts_bench.cpp
    contacts/synthetic_contacts.cpp)
target_link_libraries(contacts_bench PRIVATE ninekey::batch ninekey::storage ninekey_external::divsufsort)

add_executable(search_bench contacts/search_bench.cpp)
target_link_libraries(search_bench PRIVATE ninekey::contacts ninekey::platform)

add_executable(contacts_interfaces interfaces/contacts_interfaces.cpp contacts/synthetic_contacts.cpp)
add_executable(typing_driver interfaces/typing_driver.cpp)
add_executable(event_bench typing/event_bench.cpp)
foreach(target contacts_interfaces event_bench typing_driver)
    target_include_directories(${target} PRIVATE .)
    ninekey_reuse_precompiled_header(${target})
    target_link_libraries(${target} PRIVATE ninekey::engine ninekey::ninekey benchmark::benchmark)
endforeach()
