add_executable(ninekey-import main.cpp store_update.cpp)
target_link_libraries(ninekey-import PRIVATE ninekey::address_book)
ninekey_install_helper(ninekey-import)
