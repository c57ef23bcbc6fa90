cairn_add_test(continuum_tests ONE_WEBGPU_RUN
    SOURCES
        coupling_test.cpp
        determinism_test.cpp
        edit_test.cpp
        fiber_test.cpp
        heat_test.cpp
        rigs.cpp
        substance_test.cpp
        wind_test.cpp
    LINK cairn_world_fixture)
