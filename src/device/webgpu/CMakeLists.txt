target_sources(cairn_device PRIVATE
    adapter.cpp arguments.cpp commands.cpp gpu.cpp memory.cpp own_passes.cpp part_copier.cpp program.cpp
    readback.cpp stage_clock.cpp webgpu_device.cpp)
if(EMSCRIPTEN)
    target_sources(cairn_device PRIVATE browser.cpp)
else()
    target_sources(cairn_device PRIVATE native.cpp)
endif()
target_link_libraries(cairn_device PRIVATE cairn_wgpu)

# own_passes.cpp and part_copier.cpp know these by their order.
cairn_lower_kernels(cairn_device webgpu_own_kernel own_kernels.hpp CopyWords CountDigits SumDigits MoveByDigit)
cairn_lower_kernels(cairn_device webgpu_copy_kernel copy_kernels.hpp MoveWords MoveRecords<false> MoveRecords<true>)
