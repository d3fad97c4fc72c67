add_custom_target(fuzzers)

function(ninekey_add_fuzzer name)
    add_executable(${name}_fuzz ${name}_fuzz.cpp)
    target_link_libraries(${name}_fuzz PRIVATE ninekey::builder ${ARGN})
    target_include_directories(${name}_fuzz PRIVATE ..)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    ninekey_reuse_precompiled_header(${name}_fuzz)
    add_dependencies(fuzzers ${name}_fuzz)
endfunction()

ninekey_add_fuzzer(address_book ninekey::address_book)
ninekey_add_fuzzer(formats ninekey::batch)
ninekey_add_fuzzer(hunspell)
ninekey_add_fuzzer(japanese)
ninekey_add_fuzzer(layout)
ninekey_add_fuzzer(model)
ninekey_add_fuzzer(pack)
ninekey_add_fuzzer(session)
ninekey_add_fuzzer(user)
ninekey_add_fuzzer(word_list)

# The core's comparisons are of costs, which do not guide the fuzzer, and tracing them is slow.
target_compile_options(ninekey_typing PRIVATE -fno-sanitize-coverage=trace-cmp)
