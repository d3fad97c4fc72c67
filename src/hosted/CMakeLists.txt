ninekey_add_library(hosted
    SOURCES classic_ranking.cpp cursor_movement.cpp owned_session.cpp owned_user_model.cpp
            pack_file.cpp user_export.cpp word_listing.cpp
    LIBRARIES ninekey::typing ninekey::unicode)
