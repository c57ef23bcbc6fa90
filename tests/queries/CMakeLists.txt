# The reference is slow unless it is optimised, which the world's fixture would forbid.
add_library(cairn_query_reference STATIC ../geometry/reference.cpp ../geometry/samples.cpp)
target_link_libraries(cairn_query_reference PUBLIC cairn_geometry cairn_cooking)

cairn_add_test(sweep_tests ONE_WEBGPU_RUN SOURCES sweep_test.cpp LINK cairn_query_reference)
cairn_add_kernels(sweep_tests HEADER sweep_kernel.hpp NEVER_LISTED KERNELS SweepTrials)

cairn_add_test(query_tests ONE_WEBGPU_RUN SOURCES brute_force_test.cpp rules_test.cpp LINK cairn_world_fixture cairn_query_reference)
