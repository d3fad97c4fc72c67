ninekey_add_library(platform
    SOURCES diagnostics.cpp files.cpp input.cpp line_reader.cpp mapped_file.cpp output.cpp program.cpp
    LIBRARIES ninekey::formatting ninekey::unicode)
set_source_files_properties(program.cpp PROPERTIES
    COMPILE_DEFINITIONS NINEKEY_LIBEXECDIR="${NINEKEY_LIBEXECDIR}")
