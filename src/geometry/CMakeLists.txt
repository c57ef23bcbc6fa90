cairn_add_module(geometry SOURCES packing.cpp refusal.cpp)
