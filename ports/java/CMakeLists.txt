# The Java binding: libninekey_jni.so, which contains the C library, and ninekey.jar.
add_library(ninekey_jni SHARED jni/natives.cpp)
target_link_libraries(ninekey_jni PRIVATE ninekey::static)
set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/jni/exports.map)
target_link_options(ninekey_jni PRIVATE LINKER:--version-script=${version_script},--gc-sections,-z,defs)
set_target_properties(ninekey_jni PROPERTIES LINK_DEPENDS ${version_script})

# The NDK has jni.h, and Gradle chooses the C++ runtime and the output directory.
if(ANDROID)
    return()
endif()
find_package(JNI REQUIRED OPTIONAL_COMPONENTS JVM)
target_link_libraries(ninekey_jni PRIVATE JNI::JNI)
ninekey_bundle_runtime(ninekey_jni)
set_target_properties(ninekey_jni PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(CMAKE_CROSSCOMPILING)
    return()
endif()

find_package(Java 9 REQUIRED COMPONENTS Development)
include(UseJava)
# Without -options, a JDK after 19 warns that release 8 is obsolete.
list(APPEND CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options)
file(GLOB sources CONFIGURE_DEPENDS src/ninekey/*.java)
add_jar(ninekey_jar SOURCES ${sources} RESOURCES NAMESPACE META-INF/proguard ninekey.pro
    OUTPUT_NAME ninekey OUTPUT_DIR ${PROJECT_BINARY_DIR}/${NINEKEY_DATADIR}/java)

install(TARGETS ninekey_jni DESTINATION ${CMAKE_INSTALL_LIBDIR})
install_jar(ninekey_jar DESTINATION ${CMAKE_INSTALL_DATADIR}/java)
