target_sources(cairn_device PRIVATE
    adapter.cpp gpu.cpp memory.cpp own_passes.cpp program.cpp readback.cpp stage_clock.cpp webgpu_device.cpp)
target_link_libraries(cairn_device PRIVATE cairn_wgpu)

# own_passes.cpp knows these by their order.
cairn_lower_kernels(cairn_device webgpu_own_kernel own_kernels.hpp CopyWords CountDigits SumDigits MoveByDigit)
