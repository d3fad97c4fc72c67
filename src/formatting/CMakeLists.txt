ninekey_add_library(formatting SOURCES format_text.cpp)
