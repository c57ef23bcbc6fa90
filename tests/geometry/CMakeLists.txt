cairn_add_test(geometry_tests
    SOURCES bounds_test.cpp devices_test.cpp packing_test.cpp pairs_test.cpp resting_test.cpp settling_test.cpp
        reference.cpp samples.cpp
    LINK cairn_geometry cairn::cairn)
cairn_add_kernels(geometry_tests HEADER kernels.hpp NEVER_LISTED KERNELS CollideTrials BoundTrials)
