cairn_add_test(device_tests
    SOURCES buffer_test.cpp checks.cpp cpu_test.cpp dispatch_test.cpp open_test.cpp profile_test.cpp sort_test.cpp
        worlds_test.cpp)
cairn_add_kernels(device_tests HEADER kernels.hpp
    KERNELS Stir Mirror KeepMultiples NegateKept Tally SumRuns CountDown Calculate Gather Enlist
    WIDE PushParticles)
