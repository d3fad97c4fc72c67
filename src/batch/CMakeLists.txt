ninekey_add_library(batch
    SOURCES formats.cpp
            scanner/kernels.cpp scanner/scanner.cpp scanner/section_reader.cpp
            index/sequence_index.cpp index/word_list.cpp index/word_matcher.cpp
            dialer/contact_search.cpp dialer/dialer_format.cpp dialer/key_finder.cpp
            sms/classic_typing.cpp sms/dictionary_syntax.cpp sms/frequency_list.cpp sms/key_line.cpp
            sms/sms_format.cpp
            lookup/answers.cpp lookup/lookup_format.cpp lookup/sort_lines.cpp lookup/word_lookup.cpp
    LIBRARIES ninekey::contacts ninekey::platform ninekey_external::hwy)

# Highway is used header-only, and compiled for the instruction sets of base/cpu_dispatch.hpp.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_definitions(ninekey_batch PRIVATE HWY_COMPILE_ONLY_STATIC)
elseif(NINEKEY_AVX512)
    target_compile_definitions(ninekey_batch PRIVATE HWY_DISABLED_TARGETS=HWY_SSE4)
else()
    target_compile_definitions(ninekey_batch PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSE4|HWY_AVX3)")
endif()
