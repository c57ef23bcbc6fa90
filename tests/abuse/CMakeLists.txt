cairn_add_test(abuse_tests ONE_WEBGPU_RUN
    SOURCES
        body_calls.cpp continuum_calls.cpp controller_calls.cpp deformable_calls.cpp joint_calls.cpp kill_test.cpp
        monkey.cpp reads.cpp scaling_test.cpp sequence_test.cpp shortage.cpp shortage_test.cpp soak_test.cpp
    LINK cairn_snapshot_support)
target_link_options(abuse_tests PRIVATE LINKER:--wrap=calloc)
# Where the compiler sees both, it takes the replaced operators for a mismatched pair.
set_source_files_properties(shortage.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
