cairn_add_test(device_tests SOURCES dispatch_test.cpp)
cairn_add_kernels(device_tests HEADER kernels.hpp KERNELS Stir)
