find_package(CURL REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(OpenSSL REQUIRED)

add_executable(ninekey-fetch
    chinese_pack.cpp
    download.cpp
    japanese_korean_packs.cpp
    main.cpp
    model_files.cpp
    system_dictionary.cpp
    word_pack.cpp)
target_link_libraries(ninekey-fetch PRIVATE
    ninekey::builder CURL::libcurl LibLZMA::LibLZMA OpenSSL::Crypto)
ninekey_install_helper(ninekey-fetch)
