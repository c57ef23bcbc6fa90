cairn_add_module(surfaces LATE USES world SOURCES surfaces.cpp)
cairn_add_kernels(cairn_surfaces HEADER publish/surface_kernels.hpp HEAVY KERNELS DrawPositions DrawTriangles)
cairn_add_kernels(cairn_surfaces HEADER publish/particle_kernels.hpp HEAVY KERNELS DrawMotes)

cairn_add_module(publish USES world surfaces SOURCES layout.cpp publisher.cpp visual_table.cpp)
cairn_add_kernels(cairn_publish HEADER publish/kernels.hpp HEAVY KERNELS PublishPoses PublishVisuals)
