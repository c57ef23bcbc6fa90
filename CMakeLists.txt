cmake_minimum_required(VERSION 3.22)
project(cairn VERSION 0.1.0 DESCRIPTION "A 3D physics engine for CPUs and GPUs" LANGUAGES CXX)

include(cmake/Options.cmake)
include(cmake/Kernels.cmake)

add_library(cairn STATIC)
add_library(cairn::cairn ALIAS cairn)
target_include_directories(cairn PUBLIC include PRIVATE src)
target_compile_features(cairn PUBLIC cxx_std_20)

# Each folder uses only those before it.
foreach(folder device geometry state collision dynamics world io)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
        add_subdirectory(src/${folder})
    endif()
endforeach()
