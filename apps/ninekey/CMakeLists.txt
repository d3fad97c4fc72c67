find_package(CLI11 REQUIRED)

add_executable(ninekey
    contact_import_command.cpp
    contact_commands.cpp contact_edit_commands.cpp
    contact_views.cpp filter_command.cpp format_commands.cpp language_commands.cpp main.cpp
    model_training.cpp pack_build_command.cpp pack_commands.cpp pack_training_commands.cpp
    typing_commands.cpp user_commands.cpp)
target_compile_definitions(ninekey PRIVATE NINEKEY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ninekey PRIVATE
    ninekey::address_book_export ninekey::batch ninekey::builder CLI11::CLI11)
if(NOT DEFINED CMAKE_UNITY_BUILD)
    # Each source instantiates all of CLI11, so one translation unit takes a quarter of the time.
    set_target_properties(ninekey PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
# The hot loops are in the libraries.
target_compile_options(ninekey PRIVATE $<$<CONFIG:Release>:-O2>)
if(NINEKEY_STATIC_COMMAND AND NOT NINEKEY_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    # Loading shared libraries would take longer than most commands do.
    target_link_options(ninekey PRIVATE -static-pie LINKER:-z,pack-relative-relocs)
    # SQLite calls dlopen only for extensions, which are disabled; this avoids a linker warning.
    target_link_options(ninekey PRIVATE LINKER:--wrap=dlopen,--defsym=__wrap_dlopen=abort)
    # A libstdc++ that was built for an older glibc refers to these weakly, which leaves them null.
    foreach(function broadcast destroy signal wait)
        target_link_options(ninekey PRIVATE LINKER:--undefined=pthread_cond_${function})
    endforeach()
else()
    ninekey_bundle_runtime(ninekey)
endif()
install(TARGETS ninekey)
