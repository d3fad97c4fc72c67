ninekey_add_library(contacts
    SOURCES calls.cpp contact_index.cpp index_record.cpp index_terms.cpp keystrokes.cpp matching.cpp phone_number.cpp
            ngram_index.cpp record_table.cpp scripts.cpp segment.cpp spellings.cpp substring_index.cpp typos.cpp
    LIBRARIES ninekey::unicode)
