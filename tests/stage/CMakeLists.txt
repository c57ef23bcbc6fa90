cairn_add_test(stage_tests ONE_WEBGPU_RUN
    SOURCES
        animation_test.cpp
        atomicity_test.cpp
        ownership_test.cpp
        property_test.cpp
        recook_test.cpp
        revision_test.cpp
        stepping_test.cpp
        transform_test.cpp
    LINK cairn_world_fixture)
