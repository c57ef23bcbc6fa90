if(NOT TARGET cairn_scenes)
    return()
endif()

cairn_add_test(scene_tests SOURCES definitions_test.cpp quality_test.cpp LINK cairn_scenes)
cairn_add_test(scene_run_tests ONE_WEBGPU_RUN SOURCES runs_test.cpp LINK cairn_scenes cairn::cairn)
