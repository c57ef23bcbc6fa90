# Finds what the WebGPU device needs: wgpu-native, and clang and Python to lower the kernels.
# Sets CAIRN_HAS_WEBGPU, or CAIRN_WEBGPU_MISSING to what was not found.

option(CAIRN_WGSL_STRICT "Round each float operation in WGSL by itself: slower, for comparing hashes" OFF)

set(wgpu_prefix ${PROJECT_SOURCE_DIR}/.deps/webgpu)
find_library(CAIRN_WGPU_LIBRARY wgpu_native HINTS ${wgpu_prefix}/lib NO_CMAKE_FIND_ROOT_PATH)
find_path(CAIRN_WGPU_INCLUDE wgpu.h HINTS ${wgpu_prefix}/include PATH_SUFFIXES webgpu NO_CMAKE_FIND_ROOT_PATH)
find_program(CAIRN_CLANG clang++)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)

set(CAIRN_WEBGPU_MISSING "")
if(NOT CAIRN_WGPU_LIBRARY OR NOT CAIRN_WGPU_INCLUDE)
    list(APPEND CAIRN_WEBGPU_MISSING wgpu-native)
endif()
if(NOT CAIRN_CLANG)
    list(APPEND CAIRN_WEBGPU_MISSING clang++)
endif()
if(NOT Python3_Interpreter_FOUND)
    list(APPEND CAIRN_WEBGPU_MISSING "Python 3.10")
endif()
if(CAIRN_WEBGPU_MISSING)
    list(JOIN CAIRN_WEBGPU_MISSING ", " CAIRN_WEBGPU_MISSING)
    return()
endif()
set(CAIRN_HAS_WEBGPU ON)

if(EMSCRIPTEN)
    # Only its headers serve: the browser's functions stand in for the library's.
    add_library(cairn_wgpu INTERFACE IMPORTED GLOBAL)
else()
    # Programs load a copy of the library that lies beside them. A search path into its conda prefix would
    # bring in that prefix's libstdc++ too, and would tie them to this machine.
    set(wgpu_folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    if(NOT wgpu_folder)
        set(wgpu_folder ${PROJECT_BINARY_DIR}/bin)
    endif()
    cmake_path(GET CAIRN_WGPU_LIBRARY FILENAME wgpu_file)
    configure_file(${CAIRN_WGPU_LIBRARY} ${wgpu_folder}/${wgpu_file} COPYONLY)
    set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

    add_library(cairn_wgpu SHARED IMPORTED GLOBAL)
    set_target_properties(cairn_wgpu PROPERTIES
        IMPORTED_LOCATION ${wgpu_folder}/${wgpu_file}
        IMPORTED_NO_SONAME ON)
endif()
target_include_directories(cairn_wgpu INTERFACE ${CAIRN_WGPU_INCLUDE})

file(GLOB CAIRN_LOWERING_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/wgsl/*.py)

# cairn_lower_kernels(<target> <symbol> <header> <types...>)
#
# Adds a source to the target that defines `const WgslKernel* cairn::core::<symbol>(unsigned index)`, for the
# types in the order given. They are looked up in cairn::core.
function(cairn_lower_kernels target symbol header)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/kernels/${symbol}.cpp)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/kernels)
    # A browser downloads the WGSL apart, and only if it will run it.
    set(shaders "")
    if(EMSCRIPTEN)
        set(shaders ${CMAKE_CURRENT_BINARY_DIR}/kernels/${symbol}.json)
        set_property(GLOBAL APPEND PROPERTY CAIRN_SHADER_FILES ${shaders})
    endif()
    add_custom_command(
        OUTPUT ${output} ${shaders}
        COMMAND ${Python3_EXECUTABLE} -m tools.wgsl ${header} ${ARGN}
            --clang ${CAIRN_CLANG} --symbol ${symbol} --output ${output} --depfile ${output}.d
            $<$<BOOL:${CAIRN_WGSL_STRICT}>:--strict> $<$<BOOL:${shaders}>:--shaders=${shaders}>
            -I${cairn_SOURCE_DIR}/src "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>"
        DEPENDS ${header} ${CAIRN_LOWERING_SOURCES}
        DEPFILE ${output}.d
        WORKING_DIRECTORY ${cairn_SOURCE_DIR}
        COMMENT "Lowering ${symbol} to WGSL"
        COMMAND_EXPAND_LISTS VERBATIM)
    # A rule serves only the targets of its own folder, and this target may be another folder's.
    get_target_property(home ${target} SOURCE_DIR)
    if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        add_custom_target(${symbol} DEPENDS ${output})
        add_dependencies(${target} ${symbol})
    endif()
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
