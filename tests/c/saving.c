/// Checkpoints, snapshots and recordings.
#include "support.h"

static cairn_world* make_tumble(cairn_body* top) {
    cairn_world* world = make_world(on_cpu());
    for (int i = 0; i < 4; ++i)
        *top = add(world, CAIRN_MOTION_DYNAMIC, VEC(0.4f * (float)i, 0.5f + (float)i, 0), cube(1));
    run(world, 10);
    return world;
}

static uint64_t hash_after(cairn_world* world, int steps) {
    run(world, steps);
    return hash_of(world);
}

void test_checkpoints(void) {
    cairn_body top;
    cairn_world *world = make_tumble(&top), *other = make_tumble(&top);
    cairn_checkpoint* checkpoint = NULL;
    uint64_t bytes = 0, steps = 0;
    OK(cairn_world_checkpoint(world, &checkpoint));
    OK(cairn_checkpoint_memory_bytes(checkpoint, &bytes));
    OK(cairn_checkpoint_steps(checkpoint, &steps));
    const uint64_t later = hash_after(world, 20);
    OK(cairn_world_restore_checkpoint(world, checkpoint));
    CHECK(bytes > 0 && steps == 10 && hash_after(world, 20) == later);

    OK(cairn_world_checkpoint_into(world, checkpoint));
    CHECK(hash_after(world, 5) != later);
    OK(cairn_world_restore_checkpoint(world, checkpoint));
    CHECK(hash_of(world) == later);
    FAILS(STALE_HANDLE, "another world", cairn_world_restore_checkpoint(other, checkpoint));
    free_all((void*[]){world, other, checkpoint, NULL});
}

void test_snapshots(const char* path) {
    cairn_body top;
    cairn_world *world = make_tumble(&top), *resumed = NULL;
    cairn_snapshot *plain = NULL, *noted = NULL, *loaded = NULL, *decoded = NULL;
    const char notes[] = {'a', 0, 'b'};
    bool recognized = false;
    OK(cairn_world_snapshot(world, &plain));
    OK(cairn_snapshot_with_notes(plain, notes, sizeof notes, &noted));
    OK(cairn_snapshot_save(noted, path));
    OK(cairn_snapshot_recognizes(path, &recognized));
    OK(cairn_snapshot_load(path, &loaded));

    uint8_t* bytes = NULL;
    char* kept_notes = NULL;
    size_t size = 0, memory = 0;
    uint64_t steps = 0, hash = 0;
    OK(cairn_snapshot_bytes(loaded, &bytes, &size));
    FAILS(INVALID_FILE, "truncated", cairn_snapshot_from_bytes(bytes, size / 2, &decoded));
    OK(cairn_snapshot_from_bytes(bytes, size, &decoded));
    OK(cairn_snapshot_notes(decoded, &kept_notes, &size));
    OK(cairn_snapshot_steps(decoded, &steps));
    OK(cairn_snapshot_hash(decoded, &hash));
    OK(cairn_snapshot_memory_bytes(decoded, &memory));
    CHECK(recognized && size == sizeof notes && SAME(notes, *kept_notes));
    CHECK(steps == 10 && hash == hash_of(world) && memory > 0);

    const uint64_t later = hash_after(world, 20);
    cairn_memory_options cap = cairn_memory_options_default();
    cap.max_bytes = 100;
    FAILS(OUT_OF_MEMORY, "cap of 100", cairn_world_from_snapshot(decoded, on_cpu(), &cap, &resumed));
    OK(cairn_world_from_snapshot(decoded, on_cpu(), NULL, &resumed));
    CHECK(hash_after(resumed, 20) == later);
    OK(cairn_world_restore_snapshot(resumed, plain));
    CHECK(hash_after(resumed, 20) == later && position_of(resumed, top).y == position_of(world, top).y);
    free_all((void*[]){world, resumed, plain, noted, loaded, decoded, bytes, kept_notes, NULL});
}

void test_recordings(const char* path) {
    cairn_body top;
    cairn_world* world = make_tumble(&top);
    cairn_recording_options options = cairn_recording_options_default();
    options.hash_every = 5;
    cairn_recording *made = NULL, *loaded = NULL, *decoded = NULL;
    bool recording = false, recognized = false;
    OK(cairn_world_start_recording(world, &options));
    OK(cairn_body_apply_impulse(world, top, VEC(0, 0, 2000)));
    run(world, 20);
    OK(cairn_world_is_recording(world, &recording));
    OK(cairn_world_stop_recording(world, &made));

    uint8_t* bytes = NULL;
    size_t size = 0;
    uint64_t steps = 0, steps_before = 0;
    cairn_snapshot* start = NULL;
    cairn_device_kind kind = CAIRN_DEVICE_KIND_AUTO;
    OK(cairn_recording_save(made, path));
    OK(cairn_recording_recognizes(path, &recognized));
    OK(cairn_recording_load(path, &loaded));
    OK(cairn_recording_bytes(loaded, &bytes, &size));
    OK(cairn_recording_from_bytes(bytes, size, &decoded));
    OK(cairn_recording_steps(decoded, &steps));
    OK(cairn_recording_device(decoded, &kind));
    OK(cairn_recording_start(decoded, &start));
    OK(cairn_snapshot_steps(start, &steps_before));
    CHECK(recording && recognized && steps == 20 && steps_before == 10 && kind == CAIRN_DEVICE_KIND_CPU);

    cairn_replay* replay = NULL;
    cairn_optional_divergence found = {.set = true}, kept = {.set = true};
    bool stepped = false, comparable = false;
    uint64_t checked = 0;
    OK(cairn_replay_create(decoded, on_cpu(), NULL, &replay));
    OK(cairn_replay_step(replay, &stepped));
    OK(cairn_replay_steps_replayed(replay, &steps));
    OK(cairn_replay_is_comparable(replay, &comparable));
    CHECK(stepped && steps == 1 && comparable);
    OK(cairn_replay_run(replay, &found));
    OK(cairn_replay_divergence(replay, &kept));
    OK(cairn_replay_hashes_checked(replay, &checked));
    CHECK(!found.set && !kept.set && checked >= 4 && checked < 20);
    CHECK(hash_of(cairn_replay_world(replay)) == hash_of(world) && cairn_replay_world(NULL) == NULL);
    free_all((void*[]){world, made, loaded, decoded, bytes, start, replay, NULL});
}
