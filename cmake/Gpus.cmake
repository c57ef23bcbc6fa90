# Finds the optional GPU devices, and sets CAIRN_HAS_CUDA and CAIRN_HAS_WEBGPU.

# Says what was left out and how to add it, or fails if the build asked for it.
function(cairn_report_missing device choice remedy)
    string(TOUPPER "${choice}" choice)
    if(choice STREQUAL "AUTO")
        message(NOTICE "Cairn: built without ${device}; to add it, ${remedy}.")
    elseif(choice)
        message(FATAL_ERROR "${device} was asked for but not found: ${remedy}.")
    endif()
endfunction()

set(CAIRN_HAS_CUDA OFF)
if(CAIRN_CUDA)
    include(${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake)
endif()
if(NOT CAIRN_HAS_CUDA)
    cairn_report_missing(CUDA "${CAIRN_CUDA}" "put nvcc 12.3 or later on PATH, or run `scripts/setup cuda`")
endif()

set(CAIRN_HAS_WEBGPU OFF)
if(CAIRN_WEBGPU)
    include(${CMAKE_CURRENT_LIST_DIR}/WebGpu.cmake)
endif()
if(NOT CAIRN_HAS_WEBGPU)
    cairn_report_missing(WebGPU "${CAIRN_WEBGPU}"
        "get ${CAIRN_WEBGPU_MISSING}: run `scripts/setup webgpu` with micromamba, mamba or conda on PATH")
endif()
