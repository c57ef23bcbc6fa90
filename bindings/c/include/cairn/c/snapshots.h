/// Checkpoints, snapshots, recordings and their replay.
#pragma once

#include <cairn/c/world.h>

typedef struct cairn_checkpoint cairn_checkpoint;
typedef struct cairn_snapshot cairn_snapshot;
typedef struct cairn_recording cairn_recording;
typedef struct cairn_replay cairn_replay;

CAIRN_API cairn_status cairn_world_checkpoint(const cairn_world* world, cairn_checkpoint** checkpoint);
CAIRN_API cairn_status cairn_world_checkpoint_into(const cairn_world* world, cairn_checkpoint* checkpoint);
CAIRN_API cairn_status cairn_world_restore_checkpoint(cairn_world* world, const cairn_checkpoint* checkpoint);
CAIRN_API cairn_status cairn_checkpoint_steps(const cairn_checkpoint* checkpoint, uint64_t* steps);
CAIRN_API cairn_status cairn_checkpoint_memory_bytes(const cairn_checkpoint* checkpoint, uint64_t* bytes);

CAIRN_API cairn_status cairn_world_snapshot(const cairn_world* world, cairn_snapshot** snapshot);
CAIRN_API cairn_status cairn_world_restore_snapshot(cairn_world* world, const cairn_snapshot* snapshot);
CAIRN_API cairn_status cairn_world_from_snapshot(const cairn_snapshot* snapshot,
                                                 CAIRN_NULLABLE const cairn_device_options* device,
                                                 CAIRN_NULLABLE const cairn_memory_options* memory,
                                                 cairn_world** world);

CAIRN_API cairn_status cairn_snapshot_load(const char* path, cairn_snapshot** snapshot);
CAIRN_API cairn_status cairn_snapshot_from_bytes(const void* bytes, size_t size, cairn_snapshot** snapshot);
CAIRN_API cairn_status cairn_snapshot_recognizes(const char* path, bool* recognizes);
CAIRN_API cairn_status cairn_snapshot_save(const cairn_snapshot* snapshot, const char* path);
CAIRN_API cairn_status cairn_snapshot_bytes(const cairn_snapshot* snapshot, uint8_t** bytes, size_t* size);
CAIRN_API cairn_status cairn_snapshot_memory_bytes(const cairn_snapshot* snapshot, size_t* bytes);
CAIRN_API cairn_status cairn_snapshot_is_ensemble(const cairn_snapshot* snapshot, bool* is_ensemble);
CAIRN_API cairn_status cairn_snapshot_world_count(const cairn_snapshot* snapshot, uint32_t* count);
CAIRN_API cairn_status cairn_snapshot_world(const cairn_snapshot* snapshot, uint32_t index,
                                            cairn_snapshot** world);
CAIRN_API cairn_status cairn_snapshot_steps(const cairn_snapshot* snapshot, uint64_t* steps);
CAIRN_API cairn_status cairn_snapshot_hash(const cairn_snapshot* snapshot, uint64_t* hash);
/// Notes may hold any bytes, and so have a size in place of a closing zero.
CAIRN_API cairn_status cairn_snapshot_notes(const cairn_snapshot* snapshot, char** notes, size_t* size);
CAIRN_API cairn_status cairn_snapshot_with_notes(const cairn_snapshot* snapshot, const char* notes,
                                                 size_t size, cairn_snapshot** noted);
CAIRN_API cairn_status cairn_combined_hash(const uint64_t* hashes, size_t count, uint64_t* hash);

typedef struct cairn_recording_options {
    size_t struct_size;
    uint32_t hash_every;
} cairn_recording_options;
CAIRN_HAS_DEFAULT(cairn_recording_options)

CAIRN_API cairn_status cairn_world_start_recording(cairn_world* world,
                                                   CAIRN_NULLABLE const cairn_recording_options* options);
CAIRN_API cairn_status cairn_world_stop_recording(cairn_world* world, cairn_recording** recording);
CAIRN_API cairn_status cairn_world_is_recording(const cairn_world* world, bool* is_recording);

CAIRN_API cairn_status cairn_recording_load(const char* path, cairn_recording** recording);
CAIRN_API cairn_status cairn_recording_from_bytes(const void* bytes, size_t size,
                                                  cairn_recording** recording);
CAIRN_API cairn_status cairn_recording_recognizes(const char* path, bool* recognizes);
CAIRN_API cairn_status cairn_recording_save(const cairn_recording* recording, const char* path);
CAIRN_API cairn_status cairn_recording_bytes(const cairn_recording* recording, uint8_t** bytes, size_t* size);
CAIRN_API cairn_status cairn_recording_start(const cairn_recording* recording, cairn_snapshot** start);
CAIRN_API cairn_status cairn_recording_steps(const cairn_recording* recording, uint64_t* steps);
CAIRN_API cairn_status cairn_recording_device(const cairn_recording* recording, cairn_device_kind* kind);

typedef struct cairn_divergence {
    uint64_t step, last_agreed, recorded_hash, replayed_hash;
} cairn_divergence;

typedef CAIRN_OPTIONAL(cairn_divergence) cairn_optional_divergence;

CAIRN_API cairn_status cairn_replay_create(const cairn_recording* recording,
                                           CAIRN_NULLABLE const cairn_device_options* device,
                                           CAIRN_NULLABLE const cairn_memory_options* memory,
                                           cairn_replay** replay);
CAIRN_API cairn_status cairn_replay_step(cairn_replay* replay, bool* stepped);
CAIRN_API cairn_status cairn_replay_run(cairn_replay* replay, cairn_optional_divergence* divergence);
/// The world is the replay's, and must not be freed. It is null if the replay is.
CAIRN_API const cairn_world* cairn_replay_world(CAIRN_NULLABLE const cairn_replay* replay);
CAIRN_API cairn_status cairn_replay_divergence(const cairn_replay* replay,
                                               cairn_optional_divergence* divergence);
CAIRN_API cairn_status cairn_replay_steps_replayed(const cairn_replay* replay, uint64_t* steps);
CAIRN_API cairn_status cairn_replay_hashes_checked(const cairn_replay* replay, uint64_t* hashes);
CAIRN_API cairn_status cairn_replay_is_comparable(const cairn_replay* replay, bool* comparable);
