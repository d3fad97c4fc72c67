ninekey_add_library(word_list
    SOURCES header.cpp hunspell.cpp keyboard_lists.cpp numbers.cpp rows.cpp word_list.cpp
    LIBRARIES ninekey::formatting ninekey::unicode)
