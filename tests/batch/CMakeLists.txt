cairn_add_test(batch_tests ONE_WEBGPU_RUN
    SOURCES budget_test.cpp lease_test.cpp stepping_test.cpp
    LINK cairn_world_fixture)

if(TARGET regions)
    add_test(NAME Examples.Regions COMMAND regions)
    set_tests_properties(Examples.Regions PROPERTIES
        PASS_REGULAR_EXPRESSION "100\\.0 m ahead and 20\\.3 m up\n2 slots were made, and reused 6 times")
endif()
