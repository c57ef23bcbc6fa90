cairn_add_module(publish USES world SOURCES layout.cpp publisher.cpp visual_table.cpp)
cairn_add_kernels(cairn_publish HEADER publish/kernels.hpp HEAVY KERNELS PublishPoses PublishVisuals)
