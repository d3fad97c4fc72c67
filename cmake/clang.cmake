# Compiles with Clang 22 against the standard library of the g++ in PATH.

function(find_gcc_directory variable file_name)
    execute_process(COMMAND g++ -print-file-name=${file_name} OUTPUT_VARIABLE path
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(REAL_PATH ${path} path)
    cmake_path(GET path PARENT_PATH ${variable})
    return(PROPAGATE ${variable})
endfunction()
find_gcc_directory(gcc_directory libgcc.a)
find_gcc_directory(runtime_directory libstdc++.so)

set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT --gcc-install-dir=${gcc_directory})
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${runtime_directory} -Wl,-rpath,${runtime_directory}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
