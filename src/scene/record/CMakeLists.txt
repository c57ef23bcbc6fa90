cairn_add_module(flipbook LATE USES api scene SOURCES flipbook.cpp)
cairn_add_module(record USES api scene stage flipbook SOURCES bake.cpp describe.cpp frames.cpp keys.cpp stand_ins.cpp)
