foreach(language en de es fr ru)
    add_test(NAME command.accuracy_${language}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_accuracy.py
            $<TARGET_FILE:ninekey> ${NINEKEY_PACK_DIRECTORY}/${language}.pack)
endforeach()
