cairn_add_module(record USES api scene stage SOURCES bake.cpp describe.cpp frames.cpp keys.cpp stand_ins.cpp)
