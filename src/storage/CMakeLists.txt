ninekey_add_library(storage
    SOURCES change_log.cpp contact_lookup.cpp contact_record.cpp contact_store.cpp
            contact_vocabulary.cpp database.cpp dialer_search.cpp erasing_vfs.cpp index_file.cpp
            model_cache.cpp model_image.cpp name_words.cpp
            signature_index.cpp store_file.cpp store_signals.cpp user_entries.cpp user_import.cpp
            user_store.cpp word_index.cpp
    LIBRARIES ninekey::contacts ninekey::hosted ninekey::platform ninekey::word_list
              ninekey_external::sqlite3 nlohmann_json::nlohmann_json)
