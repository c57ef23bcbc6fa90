cairn_add_test(publish_tests ONE_WEBGPU_RUN
    SOURCES buffers_test.cpp ensemble_test.cpp history_test.cpp renderer.cpp visuals_test.cpp
    LINK cairn_vandal)
if(CAIRN_HAS_CUDA)
    target_compile_definitions(publish_tests PRIVATE CAIRN_HAS_CUDA)
    target_link_libraries(publish_tests PRIVATE CUDA::cudart_static)
endif()
if(CAIRN_HAS_WEBGPU)
    target_sources(publish_tests PRIVATE application.cpp encoding_test.cpp loss_test.cpp)
    target_compile_definitions(publish_tests PRIVATE CAIRN_HAS_WEBGPU)
    target_link_libraries(publish_tests PRIVATE cairn_wgpu)
endif()

if(TARGET interpolation)
    add_test(NAME Examples.Interpolation COMMAND interpolation)
    set_tests_properties(Examples.Interpolation PROPERTIES
        PASS_REGULAR_EXPRESSION "144 frames of 60 steps.*between 20\\.8 and 20\\.8 mm")
endif()
if(TARGET own_webgpu)
    add_test(NAME Examples.OwnWebGpu COMMAND own_webgpu)
    set_tests_properties(Examples.OwnWebGpu PROPERTIES
        PASS_REGULAR_EXPRESSION "rests at y = 0\\.50" SKIP_REGULAR_EXPRESSION "no WebGPU adapter" TIMEOUT 900)
endif()
