find_package(Java 17 REQUIRED COMPONENTS Development)
include(UseJava)

# Debian's jars name their own dependencies in their manifests.
foreach(name junit-jupiter-api junit-jupiter-engine junit-platform-console)
    find_jar(${name}_JAR ${name})
    if(NOT ${name}_JAR)
        message(FATAL_ERROR "The Java tests require ${name}.jar, which is in Debian's junit5.")
    endif()
    list(APPEND junit_jars ${${name}_JAR})
endforeach()

list(APPEND CMAKE_JAVA_COMPILE_FLAGS -encoding UTF-8 -Xlint:all,-path)
file(GLOB sources CONFIGURE_DEPENDS *.java)
add_jar(java_tests SOURCES ${sources} ${PROJECT_SOURCE_DIR}/examples/TypeAndDial.java
    INCLUDE_JARS ninekey_jar ${junit_jars})
add_dependencies(java_tests ninekey_jni console test_packs)

get_target_property(ninekey_jar ninekey_jar JAR_FILE)
get_target_property(tests_jar java_tests JAR_FILE)
list(JOIN junit_jars : junit_class_path)
set(java ${Java_JAVA_EXECUTABLE} -Xcheck:jni -Djava.library.path=$<TARGET_FILE_DIR:ninekey_jni>
    -cp ${ninekey_jar}:${tests_jar}:${junit_class_path})

set(java_console ${PROJECT_BINARY_DIR}/bin/java_console)
list(JOIN java "' '" quoted_java)
file(GENERATE OUTPUT ${java_console} CONTENT "#!/bin/sh\nexec '${quoted_java}' Console \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

add_test(NAME java.junit COMMAND ${java} -Dsources=${PROJECT_SOURCE_DIR} -Djar=${ninekey_jar}
    -Dpacks=${NINEKEY_TEST_PACK_DIRECTORY} -Dpython=${Python3_EXECUTABLE}
    -DcConsole=$<TARGET_FILE:console> -DjavaConsole=${java_console}
    org.junit.platform.console.ConsoleLauncher --scan-classpath=${tests_jar} --fail-if-no-tests
    --disable-banner --disable-ansi-colors)
# -Xcheck:jni only prints most of its findings.
set_tests_properties(java.junit PROPERTIES FAIL_REGULAR_EXPRESSION "WARNING( in native method|: JNI)")

add_test(NAME java.example COMMAND ${java} TypeAndDial ${NINEKEY_PACK_DIRECTORY}/en.pack)
set_tests_properties(java.example PROPERTIES
    PASS_REGULAR_EXPRESSION "^See you tomorrow\nJohn Doe, from 0 to 4\n$")
