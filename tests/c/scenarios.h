/// The tests that are written in C, and what they need of the harness.
#pragma once

#include <cairn.h>

#ifdef __cplusplus
extern "C" {
#endif

void report_failure(const char* file, int line, const char* text, const char* detail);

/// Builds a scene with every kind of shape and joint, and makes every edit, with a hash after each act.
enum { FAIRGROUND_ACTS = 4 };
void play_fairground(const cairn_device_options* device, uint64_t hashes[FAIRGROUND_ACTS]);

void test_geometry_reads_back(void);
void test_descriptions_read_back(void);
void test_contacts_and_events(void);
void test_joint_readings(void);
void test_articulation_in_joint_space(void);
void test_articulations_come_and_go(void);
void test_vehicles(void);
void test_characters(void);
void test_decomposition(void);
void test_voxels(void);
void test_destruction(void);
void test_deformable_meshes(void);
void test_deformables(void);
void test_particles(void);
void test_wind(void);
void test_heat(void);
void test_queries(void);
void test_devices_and_job_system(void);
void test_origin(void);

void test_stale_handle(cairn_device_kind device);
void test_null_pointers(void);
void test_bad_enums(void);
void test_struct_sizes(void);

void test_checkpoints(void);
void test_snapshots(const char* path);
void test_recordings(const char* path);

void test_publishing(void);
void test_publishing_an_ensemble(void);
void test_sharing_webgpu(void);
void test_describing_many_bodies_and_a_joint(void);

void test_scene_contents_read_back(void);
void test_scene_descs_are_edited(void);
void test_bodies_are_inferred(void);
void test_gltf(const char* path);
void test_scene_handles(void);
void test_scene_time_and_properties(void);
void test_scene_animations(void);
void test_scene_revisions(void);
void test_callbacks_and_behaviors(void);
void test_graph(const char* json);

void test_ensembles(void);
void test_ensemble_arrays(void);
void test_ray_sensor(void);
void test_batches(void);

#ifdef __cplusplus
}
#endif
