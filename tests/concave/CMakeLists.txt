if(NOT TARGET cairn_scenes)
    return()
endif()
cairn_add_test(concave_tests ONE_WEBGPU_RUN
    SOURCES
        decomposition_test.cpp
        determinism_test.cpp
        fracture_test.cpp
        hollow_test.cpp
        sdf_cooking_test.cpp
        sdf_test.cpp
        solids.cpp
        voxel_grid_test.cpp
        voxel_test.cpp
    LINK cairn_world_fixture cairn_scenes)
if(TARGET cairn_decompose)
    add_dependencies(concave_tests cairn_decompose)
    target_compile_definitions(concave_tests PRIVATE CAIRN_HAS_DECOMPOSE)
endif()
