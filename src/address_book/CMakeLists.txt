# Export is a separate library, since the command links it and must not load ICU or libphonenumber.
ninekey_add_library(address_book_export
    SOURCES number_labels.cpp terms.cpp vcard_export.cpp
    LIBRARIES ninekey::storage)
set(headers_file ${PROJECT_SOURCE_DIR}/data/csv-headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers_file})
file(READ ${headers_file} headers)
file(CONFIGURE OUTPUT generated/csv_headers.inc CONTENT "R\"terms(@headers@)terms\"\n" @ONLY)
set_source_files_properties(terms.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
if(NOT NINEKEY_HELPERS)
    return()
endif()

add_executable(pinyin-generator pinyin_generator.cpp)
set_target_properties(pinyin-generator PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pinyin-generator PRIVATE ICU::i18n ICU::uc)
set(pinyin_table ${CMAKE_CURRENT_BINARY_DIR}/generated/pinyin_table.cpp)
add_custom_command(OUTPUT ${pinyin_table}
    COMMAND pinyin-generator ${pinyin_table} DEPENDS pinyin-generator VERBATIM)

ninekey_add_library(address_book
    SOURCES address_book.cpp colon_lines.cpp contact_comparison.cpp contact_editing.cpp
            contact_update.cpp content_lines.cpp csv.cpp csv_columns.cpp csv_header.cpp
            csv_parser.cpp csv_record.cpp csv_values.cpp deduplication.cpp dialing_forms.cpp
            edit_history.cpp encodings.cpp merge_candidates.cpp migration.cpp number_fields.cpp
            personal_names.cpp reading_rules.cpp readings.cpp record_conversion.cpp vcard.cpp
            vcard_record.cpp ${pinyin_table}
    LIBRARIES ninekey::address_book_export ICU::i18n ICU::uc ninekey_external::phonenumber)
target_compile_options(ninekey_address_book PRIVATE -Wno-cpp)  # Debian's Abseil includes <ciso646>
# With sanitizers on, GCC 16 reports a false positive inside <regex>.
set_source_files_properties(number_fields.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
