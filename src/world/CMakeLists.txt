cairn_add_module(fracture LATE USES dynamics SOURCES fracture_stages.cpp)
cairn_add_kernels(cairn_fracture HEADER world/fracture_kernels.hpp HEAVY SMALL_ON_WEB KERNELS
    NoteFreeMotions WeighBlows ListRepayments RepayBlows SwapInFragments RetireWholes)

cairn_add_module(continuum_world LATE USES world continuum substances SOURCES
    climate.cpp continuum_editor.cpp continuum_reads.cpp wind_record.cpp)
cairn_add_kernels(cairn_continuum_world HEADER world/continuum_kernels.hpp HEAVY KERNELS EditMotes StartWind DigestMotes DigestWind)

cairn_add_module(deformable_world LATE USES world deformable deformable_cooking continuum_world SOURCES
    deformable_build.cpp deformable_editor.cpp deformable_reads.cpp deformable_registry.cpp)
cairn_add_kernels(cairn_deformable_world HEADER world/deformable_kernels.hpp HEAVY KERNELS CommandDeformables DigestDeformables)

cairn_add_module(world USES dynamics cooking fracture gameplay sdf_collision deformable_world continuum_world SOURCES
    access.cpp arrays.cpp articulation_editor.cpp articulation_model.cpp articulation_registry.cpp body_editor.cpp
    body_records.cpp checkpoint.cpp checks.cpp controller_editor.cpp controller_reads.cpp controller_registry.cpp
    edits.cpp event_reader.cpp geometry_store.cpp host.cpp image.cpp
    inspection.cpp joint_editor.cpp joint_records.cpp joint_registry.cpp lone_host.cpp range_allocator.cpp registry.cpp
    schedule.cpp simulation.cpp skeleton_records.cpp step.cpp step_orders.cpp step_queue.cpp step_settings.cpp storage.cpp
    validation.cpp)
cairn_add_module(destruction LATE USES world voronoi SOURCES fracture_editor.cpp)
# The importers' programs need these, and must not get the devices with them.
set_source_files_properties(body_records.cpp checks.cpp joint_records.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cairn_add_kernels(cairn_world HEADER world/edit_kernels.hpp KERNELS
    ApplySettings CreateBodies EditColliders EditWords ApplyCommands)
cairn_add_kernels(cairn_world HEADER world/inspection_kernels.hpp KERNELS ReportBodies TallyAwake DigestBodies DigestContacts
    DigestJoints DigestTouchingPairs)
cairn_add_kernels(cairn_world HEADER world/contact_reports.hpp SMALL_ON_WEB KERNELS
    SelectContacts ReportContacts SelectTouchingPairs ReportPairs)
cairn_add_kernels(cairn_world HEADER world/pose_history.hpp KERNELS NoteStartPoses NoteEndPoses)
cairn_add_kernels(cairn_world HEADER world/joint_kernels.hpp SMALL_ON_WEB KERNELS EditJoints ReportJoints)
cairn_add_kernels(cairn_world HEADER world/articulation_kernels.hpp HEAVY SMALL_ON_WEB KERNELS ReportArticulation)
cairn_add_kernels(cairn_world HEADER world/controller_digests.hpp HEAVY SMALL_ON_WEB KERNELS DigestVehicles DigestCharacters)
