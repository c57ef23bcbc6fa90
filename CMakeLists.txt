cmake_minimum_required(VERSION 3.22)
file(STRINGS include/cairn/version.hpp version REGEX " version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(cairn VERSION ${version} DESCRIPTION "A 3D physics engine for CPUs and GPUs" LANGUAGES CXX)

include(cmake/Options.cmake)
include(cmake/Gpus.cmake)
include(cmake/Python.cmake)
include(cmake/Modules.cmake)
include(cmake/Kernels.cmake)

# What applications link: the public headers, and the code of every module.
add_library(cairn_library INTERFACE)
add_library(cairn::cairn ALIAS cairn_library)
target_include_directories(cairn_library INTERFACE include)
target_compile_features(cairn_library INTERFACE cxx_std_20)

# Each folder uses only those before it.
cairn_add_folders(src/system src/device src/geometry src/geometry/cooking src/state src/collision src/dynamics src/deformable
    src/continuum src/archive src/gameplay src/world src/publish src/snapshot src/api src/ensemble src/queries src/batch src/scene src/scene/stage
    src/scene/record src/io src/io/gltf/write src/io/usda)

# These take no part in a step, and compile faster so. In a browser, all but the kernels are built for size.
if(NOT EMSCRIPTEN)
    foreach(module archive snapshot scene io record gltf_write usda)
        target_compile_options(cairn_${module} PRIVATE $<$<CONFIG:Release>:-O1>)
    endforeach()
    # What reads the formats that need a program of their own, and those programs.
    cairn_add_folders(src/io/importers src/io/usd src/io/robots src/io/decompose)
endif()

if(CAIRN_C_API)
    enable_language(C)
    add_subdirectory(bindings/c)
endif()
if(CAIRN_APPS)
    cairn_add_folders(src/render scenes apps/cairn bench examples)
endif()
if(EMSCRIPTEN)
    cairn_add_folders(scenes)
endif()
if(EMSCRIPTEN OR (CAIRN_TESTS AND CAIRN_HAS_WEBGPU))
    add_subdirectory(bindings/web)
endif()
if(CAIRN_HAS_PYTHON)
    add_subdirectory(bindings/python)
endif()
if(CAIRN_INSTALL AND NOT EMSCRIPTEN)
    include(cmake/Install.cmake)
endif()
if(CAIRN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
