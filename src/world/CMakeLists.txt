cairn_add_module(world USES dynamics cooking SOURCES
    arrays.cpp body_records.cpp checks.cpp edits.cpp hull_store.cpp inspection.cpp registry.cpp schedule.cpp
    simulation.cpp step.cpp step_queue.cpp storage.cpp validation.cpp world.cpp)
cairn_add_kernels(cairn_world HEADER world/edit_kernels.hpp KERNELS CreateBodies CreateColliders ApplyCommands)
cairn_add_kernels(cairn_world HEADER world/inspection_kernels.hpp KERNELS ReportBodies TallyAwake DigestBodies DigestContacts)
