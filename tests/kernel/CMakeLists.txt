cairn_add_test(kernel_tests SOURCES lanes_test.cpp maths_test.cpp)
cairn_add_kernels(kernel_tests HEADER lane_kernels.hpp WIDE ApplyOperations MoveRecords)
