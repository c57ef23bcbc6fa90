cairn_add_test(sweep_tests SOURCES sweep_test.cpp ../geometry/reference.cpp ../geometry/samples.cpp
    LINK cairn_geometry cairn_cooking)
cairn_add_kernels(sweep_tests HEADER sweep_kernel.hpp KERNELS SweepTrials)
