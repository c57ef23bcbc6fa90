if(NOT CAIRN_HAS_WEBGPU)
    return()
endif()

# These kernels run only as C++ and as WGSL, so nvcc is spared them.
set(CAIRN_HAS_CUDA OFF)

cairn_add_test(wgsl_tests SOURCES device_test.cpp lowering_test.cpp)
cairn_add_kernels(wgsl_tests HEADER language_cases.hpp KERNELS
    Each<Arithmetic> Each<Casts> Each<Constants> Each<SideEffects> Each<ControlFlow> Each<Aggregates>
    Each<ShortLoops> Each<Templates> Each<Naming> Each<Rounding>)
cairn_add_kernels(wgsl_tests HEADER memory_cases.hpp KERNELS
    Each<LocalReferences> Each<BufferReferences> Each<WholeRecords> Each<RecordsInWords> Each<Views>
    Each<Atomics> Each<SettledAtomics> GroupSums GroupExchange)
cairn_add_kernels(wgsl_tests HEADER device_kernels.hpp KERNELS AddFloats CountUp)

add_test(NAME Lowering.Tool
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_tool.py
    WORKING_DIRECTORY ${cairn_SOURCE_DIR})
set_tests_properties(Lowering.Tool PROPERTIES ENVIRONMENT CAIRN_CLANG=${CAIRN_CLANG})
