cairn_add_module(device
    SOURCES device.cpp open_device.cpp parts.cpp span_offsets.cpp
        cpu/cpu_device.cpp cpu/host_memory.cpp cpu/listed_run.cpp cpu/part_copies.cpp cpu/radix_sort.cpp cpu/team.cpp
    LINK $<TARGET_NAME_IF_EXISTS:Threads::Threads>)

if(CAIRN_HAS_CUDA)
    target_compile_definitions(cairn_device PRIVATE CAIRN_HAS_CUDA)
    add_subdirectory(cuda)
endif()
if(CAIRN_HAS_WEBGPU)
    target_compile_definitions(cairn_device PRIVATE CAIRN_HAS_WEBGPU)
    add_subdirectory(webgpu)
endif()
