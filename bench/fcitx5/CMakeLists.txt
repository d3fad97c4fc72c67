# Built with the addon's tests, whose fixture it uses.
add_executable(fcitx5_driver addon_driver.cpp)
target_include_directories(fcitx5_driver PRIVATE ..)
target_link_libraries(fcitx5_driver PRIVATE fcitx5_desktop)
