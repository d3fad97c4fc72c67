add_executable(ninekey-edit main.cpp)
target_link_libraries(ninekey-edit PRIVATE ninekey::address_book)
target_link_options(ninekey-edit PRIVATE LINKER:--as-needed)
ninekey_install_helper(ninekey-edit)
