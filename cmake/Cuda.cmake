# Enables CUDA and sets CAIRN_HAS_CUDA, if there is an nvcc that can compile the kernels.

find_program(CAIRN_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
    HINTS ${PROJECT_SOURCE_DIR}/.deps/cuda/bin
    PATHS $ENV{CUDA_HOME}/bin /usr/local/cuda/bin)
if(NOT CAIRN_NVCC)
    return()
endif()
if(NOT CMAKE_CUDA_HOST_COMPILER)
    set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
endif()

# enable_language would stop the whole build at an nvcc that is too old, or that rejects the host compiler.
if(NOT CMAKE_CUDA_COMPILER STREQUAL CAIRN_NVCC)
    set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/trial.cu)
    file(WRITE ${trial} "static_assert(CUDART_VERSION >= 12030, \"Cairn needs CUDA 12.3\");\n")
    execute_process(COMMAND ${CAIRN_NVCC} -ccbin ${CMAKE_CUDA_HOST_COMPILER} -std=c++20 -ptx ${trial} -o ${trial}.ptx
        RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
    if(failed)
        message(STATUS "${CAIRN_NVCC} cannot be used: ${complaint}")
        unset(CAIRN_NVCC CACHE)
        return()
    endif()
    set(CMAKE_CUDA_COMPILER ${CAIRN_NVCC} CACHE FILEPATH "CUDA compiler" FORCE)
endif()

# Each architecture costs a compilation, so build for this machine's GPUs. Without any, build for compute
# capability 9.0, whose PTX also runs on all later GPUs.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE present ERROR_QUIET)
    execute_process(COMMAND ${CAIRN_NVCC} --list-gpu-arch OUTPUT_VARIABLE supported)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" present "${present}")
    list(TRANSFORM present REPLACE "\\." "")
    list(REMOVE_DUPLICATES present)
    set(architectures "")
    foreach(architecture IN LISTS present)
        if(architecture GREATER_EQUAL 70 AND supported MATCHES "compute_${architecture}\n")
            list(APPEND architectures ${architecture})
        endif()
    endforeach()
    if(NOT architectures)
        set(architectures 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "The compute capabilities to build for, as in 80;90")
endif()

# The device links the static runtime itself, which lets a binary start on a machine without a driver.
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
# nvcc's own link line names its prefix's lib/, where conda keeps another libstdc++.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "")

# CMake before 3.25.2 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)

# The arithmetic is IEEE's, as on the CPU.
set(CAIRN_CUDA_FLAGS --expt-relaxed-constexpr --fmad=false --prec-div=true --prec-sqrt=true --ftz=false
    -Xcompiler=-ffp-contract=off)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${CAIRN_CUDA_FLAGS}>")

set(CAIRN_HAS_CUDA ON)
