ninekey_add_library(engine
    SOURCES catalog.cpp composing_moves.cpp json_protocol.cpp json_replies.cpp key_moves.cpp
            key_legends.cpp key_planner.cpp pack_discovery.cpp pack_files.cpp text_buffer.cpp user_sync.cpp
    LIBRARIES ninekey::storage)
set_source_files_properties(pack_discovery.cpp PROPERTIES
    COMPILE_DEFINITIONS NINEKEY_DATADIR="${NINEKEY_DATADIR}")
