target_sources(cairn_device PRIVATE
    cuda_device.cpp launcher.cpp memory.cpp probe.cpp runtime.cpp staging.cpp stage_timer.cpp part_copies.cu sort.cu)
target_link_libraries(cairn_device PRIVATE CUDA::cudart_static)
