/// Checkpoints, snapshots, recordings and their replay.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_world_checkpoint(const cairn_world* world, cairn_checkpoint** checkpoint) {
    return guard([&] { OUT(checkpoint).put(OBJECT(world).checkpoint()); });
}
cairn_status cairn_world_checkpoint_into(const cairn_world* world, cairn_checkpoint* checkpoint) {
    return guard([&] { OBJECT(world).checkpoint_into(OBJECT(checkpoint)); });
}
cairn_status cairn_world_restore_checkpoint(cairn_world* world, const cairn_checkpoint* checkpoint) {
    return guard([&] { OBJECT(world).restore(OBJECT(checkpoint)); });
}
cairn_status cairn_checkpoint_steps(const cairn_checkpoint* checkpoint, uint64_t* steps) {
    return guard([&] { OUT(steps).put(OBJECT(checkpoint).steps()); });
}
cairn_status cairn_checkpoint_memory_bytes(const cairn_checkpoint* checkpoint, uint64_t* bytes) {
    return guard([&] { OUT(bytes).put(OBJECT(checkpoint).memory_bytes()); });
}

cairn_status cairn_world_snapshot(const cairn_world* world, cairn_snapshot** snapshot) {
    return guard([&] { OUT(snapshot).put(OBJECT(world).snapshot()); });
}
cairn_status cairn_world_restore_snapshot(cairn_world* world, const cairn_snapshot* snapshot) {
    return guard([&] { OBJECT(world).restore(OBJECT(snapshot)); });
}
cairn_status cairn_world_from_snapshot(const cairn_snapshot* snapshot, const cairn_device_options* device,
                                       const cairn_memory_options* memory, cairn_world** world) {
    return guard(
        [&] { OUT(world).put(World(OBJECT(snapshot), VALUE_OR_DEFAULT(device), VALUE_OR_DEFAULT(memory))); });
}

cairn_status cairn_snapshot_load(const char* path, cairn_snapshot** snapshot) {
    return guard([&] { OUT(snapshot).put(Snapshot::load(TEXT(path))); });
}
cairn_status cairn_snapshot_from_bytes(const void* bytes, size_t size, cairn_snapshot** snapshot) {
    return guard([&] { OUT(snapshot).put(Snapshot::from_bytes(BYTES(bytes, size))); });
}
cairn_status cairn_snapshot_recognizes(const char* path, bool* recognizes) {
    return guard([&] { OUT(recognizes).put(Snapshot::recognizes(TEXT(path))); });
}
cairn_status cairn_snapshot_save(const cairn_snapshot* snapshot, const char* path) {
    return guard([&] { OBJECT(snapshot).save(TEXT(path)); });
}
cairn_status cairn_snapshot_bytes(const cairn_snapshot* snapshot, uint8_t** bytes, size_t* size) {
    return guard([&] { OUT_LIST(bytes, size).put_each(OBJECT(snapshot).bytes()); });
}
cairn_status cairn_snapshot_memory_bytes(const cairn_snapshot* snapshot, size_t* bytes) {
    return guard([&] { OUT(bytes).put(OBJECT(snapshot).memory_bytes()); });
}
cairn_status cairn_snapshot_is_ensemble(const cairn_snapshot* snapshot, bool* is_ensemble) {
    return guard([&] { OUT(is_ensemble).put(OBJECT(snapshot).is_ensemble()); });
}
cairn_status cairn_snapshot_world_count(const cairn_snapshot* snapshot, uint32_t* count) {
    return guard([&] { OUT(count).put(OBJECT(snapshot).world_count()); });
}
cairn_status cairn_snapshot_world(const cairn_snapshot* snapshot, uint32_t index, cairn_snapshot** world) {
    return guard([&] { OUT(world).put(OBJECT(snapshot).world(index)); });
}
cairn_status cairn_snapshot_steps(const cairn_snapshot* snapshot, uint64_t* steps) {
    return guard([&] { OUT(steps).put(OBJECT(snapshot).steps()); });
}
cairn_status cairn_snapshot_hash(const cairn_snapshot* snapshot, uint64_t* hash) {
    return guard([&] { OUT(hash).put(OBJECT(snapshot).hash()); });
}
cairn_status cairn_snapshot_notes(const cairn_snapshot* snapshot, char** notes, size_t* size) {
    return guard([&] { OUT_LIST(notes, size).put_each(OBJECT(snapshot).notes()); });
}
cairn_status cairn_snapshot_with_notes(const cairn_snapshot* snapshot, const char* notes, size_t size,
                                       cairn_snapshot** noted) {
    return guard([&] {
        const auto text = SPAN(notes, size);
        OUT(noted).put(OBJECT(snapshot).with_notes({text.begin(), text.end()}));
    });
}
cairn_status cairn_combined_hash(const uint64_t* hashes, size_t count, uint64_t* hash) {
    return guard([&] { OUT(hash).put(combined_hash(SPAN(hashes, count))); });
}

cairn_status cairn_world_start_recording(cairn_world* world, const cairn_recording_options* options) {
    return guard([&] { OBJECT(world).start_recording(VALUE_OR_DEFAULT(options)); });
}
cairn_status cairn_world_stop_recording(cairn_world* world, cairn_recording** recording) {
    return guard([&] { OUT(recording).put(OBJECT(world).stop_recording()); });
}
cairn_status cairn_world_is_recording(const cairn_world* world, bool* is_recording) {
    return guard([&] { OUT(is_recording).put(OBJECT(world).is_recording()); });
}

cairn_status cairn_recording_load(const char* path, cairn_recording** recording) {
    return guard([&] { OUT(recording).put(Recording::load(TEXT(path))); });
}
cairn_status cairn_recording_from_bytes(const void* bytes, size_t size, cairn_recording** recording) {
    return guard([&] { OUT(recording).put(Recording::from_bytes(BYTES(bytes, size))); });
}
cairn_status cairn_recording_recognizes(const char* path, bool* recognizes) {
    return guard([&] { OUT(recognizes).put(Recording::recognizes(TEXT(path))); });
}
cairn_status cairn_recording_save(const cairn_recording* recording, const char* path) {
    return guard([&] { OBJECT(recording).save(TEXT(path)); });
}
cairn_status cairn_recording_bytes(const cairn_recording* recording, uint8_t** bytes, size_t* size) {
    return guard([&] { OUT_LIST(bytes, size).put_each(OBJECT(recording).bytes()); });
}
cairn_status cairn_recording_start(const cairn_recording* recording, cairn_snapshot** start) {
    return guard([&] { OUT(start).put(OBJECT(recording).start()); });
}
cairn_status cairn_recording_steps(const cairn_recording* recording, uint64_t* steps) {
    return guard([&] { OUT(steps).put(OBJECT(recording).steps()); });
}
cairn_status cairn_recording_device(const cairn_recording* recording, cairn_device_kind* kind) {
    return guard([&] { OUT(kind).put(OBJECT(recording).device()); });
}

cairn_status cairn_replay_create(const cairn_recording* recording, const cairn_device_options* device,
                                 const cairn_memory_options* memory, cairn_replay** replay) {
    return guard([&] {
        OUT(replay).put(Replay(OBJECT(recording), VALUE_OR_DEFAULT(device), VALUE_OR_DEFAULT(memory)));
    });
}
cairn_status cairn_replay_step(cairn_replay* replay, bool* stepped) {
    return guard([&] { OUT(stepped).put(OBJECT(replay).step()); });
}
cairn_status cairn_replay_run(cairn_replay* replay, cairn_optional_divergence* divergence) {
    return guard([&] { OUT(divergence).put(OBJECT(replay).run()); });
}
const cairn_world* cairn_replay_world(const cairn_replay* replay) {
    return replay ? reinterpret_cast<const cairn_world*>(&OBJECT(replay).world()) : nullptr;
}
cairn_status cairn_replay_divergence(const cairn_replay* replay, cairn_optional_divergence* divergence) {
    return guard([&] { OUT(divergence).put(OBJECT(replay).divergence()); });
}
cairn_status cairn_replay_steps_replayed(const cairn_replay* replay, uint64_t* steps) {
    return guard([&] { OUT(steps).put(OBJECT(replay).steps_replayed()); });
}
cairn_status cairn_replay_hashes_checked(const cairn_replay* replay, uint64_t* hashes) {
    return guard([&] { OUT(hashes).put(OBJECT(replay).hashes_checked()); });
}
cairn_status cairn_replay_is_comparable(const cairn_replay* replay, bool* comparable) {
    return guard([&] { OUT(comparable).put(OBJECT(replay).is_comparable()); });
}
