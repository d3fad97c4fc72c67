ninekey_add_library(capi
    SOURCES contacts.cpp errors.cpp packs.cpp sessions.cpp user_words.cpp users.cpp
    LIBRARIES ninekey::contacts ninekey::hosted)
target_compile_definitions(ninekey_capi PRIVATE NINEKEY_VERSION="${PROJECT_VERSION}")
