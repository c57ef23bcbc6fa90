# What a build can choose, and the compiler flags that all of Cairn's code shares.

set(CAIRN_CUDA AUTO CACHE STRING "Build the CUDA device: AUTO, ON or OFF")
set(CAIRN_WEBGPU AUTO CACHE STRING "Build the WebGPU device: AUTO, ON or OFF")
if(PROJECT_IS_TOP_LEVEL)
    set(CAIRN_PYTHON AUTO CACHE STRING "Build the Python package: AUTO, ON or OFF")
else()
    set(CAIRN_PYTHON OFF CACHE STRING "Build the Python package: AUTO, ON or OFF")
endif()
set_property(CACHE CAIRN_CUDA CAIRN_WEBGPU CAIRN_PYTHON PROPERTY STRINGS AUTO ON OFF)
option(CAIRN_APPS "Build the command line, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_C_API "Build the C API's shared library" ${CAIRN_APPS})
option(CAIRN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
set(CAIRN_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")
option(CAIRN_FUZZ "Build the fuzzers, which need Clang and sanitizers" OFF)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The same objects go into executables and into the bindings' shared libraries, which export only their own API.
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)

# How a run path names the folder of its own file.
if(APPLE)
    set(CAIRN_ORIGIN @loader_path)
else()
    set(CAIRN_ORIGIN $ORIGIN)
endif()

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

    # Only kernels repay the compile time of -O3, and they ask for it themselves.
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

    find_program(CAIRN_CCACHE ccache)
    if(CAIRN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # With relative paths, checkouts share their cache entries.
        set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CAIRN_CCACHE})
        set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
    endif()
endif()

# A fused multiply-add rounds once, not twice, and would give each processor its own bits.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-Wall;-Wextra;-Wshadow>")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-ffp-contract=off;-pedantic;-Wall;-Wextra;-Wshadow>")

if(EMSCRIPTEN)
    # One set of objects serves both modules: atomics also work on a memory that is not shared.
    add_compile_options(-msimd128 -fwasm-exceptions -pthread -Oz)
    add_link_options(-fwasm-exceptions -Wno-version-check)

    # The system's include folder has the wrong C library, so Emscripten sees only this part of it.
    find_path(CAIRN_JSON_INCLUDE nlohmann/json.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
    file(CREATE_LINK ${CAIRN_JSON_INCLUDE}/nlohmann ${PROJECT_BINARY_DIR}/include/nlohmann SYMBOLIC)
    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED GLOBAL)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${PROJECT_BINARY_DIR}/include)
else()
    find_package(Threads REQUIRED)
    find_package(nlohmann_json 3.11 REQUIRED)
endif()

if(CAIRN_SANITIZE)
    add_compile_options(
        "$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${CAIRN_SANITIZE};-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
    add_link_options(-fsanitize=${CAIRN_SANITIZE})
endif()
