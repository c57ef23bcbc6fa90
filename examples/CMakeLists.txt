foreach(example arm bullet conveyor drive ensemble falling_ball goal hammock interpolation pendulum quarry queries regions
        rollback scene terrain thaw)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cairn::cairn)
endforeach()

if(CAIRN_HAS_WEBGPU)
    add_executable(own_webgpu own_webgpu.cpp)
    target_link_libraries(own_webgpu PRIVATE cairn::cairn cairn_wgpu)
endif()

if(CAIRN_C_API)
    add_executable(bake bake.c)
    target_link_libraries(bake PRIVATE cairn::c)
    if(CAIRN_SANITIZE)
        # The library then needs the sanitizers' runtime for C++.
        set_target_properties(bake PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endif()
