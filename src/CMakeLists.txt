# In dependency order. Each platform builds a prefix of this list.
add_subdirectory(core)
if(CMAKE_SYSTEM_NAME STREQUAL Generic)
    return()
endif()

foreach(module unicode contacts hosted capi)
    add_subdirectory(${module})
endforeach()
if(NOT NINEKEY_COMMAND)
    return()
endif()

foreach(module formatting platform word_list batch storage engine builder address_book)
    add_subdirectory(${module})
endforeach()
