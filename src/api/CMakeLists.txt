cairn_add_module(matter_api LATE USES api SOURCES world_continuum.cpp world_deformables.cpp)
cairn_add_module(api USES publish snapshot destruction matter_api SOURCES
    frame.cpp recorder.cpp replay.cpp world.cpp world_articulations.cpp world_controllers.cpp world_edits.cpp
    world_fracture.cpp world_history.cpp world_joints.cpp world_rendering.cpp)
