"""Checkpoints, snapshots, recordings and replays."""

import copy
import pickle

import cairn
import pytest
from rigs import pile, python, run


def hash_after(world, steps):
    run(world, steps)
    return world.hash()


def test_a_checkpoint_rolls_back(device):
    world, _ = pile(6, device)
    checkpoint = world.checkpoint()
    run(world, 10)
    world.checkpoint_into(checkpoint)
    assert checkpoint.steps == 10 and checkpoint.memory_bytes > 0
    first = hash_after(world, 10)
    world.restore(checkpoint)
    assert world.hash() != first == hash_after(world, 10)
    with pytest.raises(cairn.InvalidArgumentError, match="another world"):
        pile(1)[0].restore(checkpoint)


def test_a_snapshot_resumes_by_every_route(tmp_path):
    world, cubes = pile()
    run(world, 30)
    snapshot = world.snapshot().with_notes("à mi-chute")
    assert (snapshot.steps, snapshot.hash(), snapshot.is_ensemble) == (30, world.hash(), False)
    snapshot.save(tmp_path / "pile")
    expected = hash_after(world, 30)

    for twin in (
        cairn.Snapshot.load(tmp_path / "pile"),
        cairn.Snapshot.from_bytes(bytes(snapshot)),
        pickle.loads(pickle.dumps(snapshot)),
    ):
        assert twin.notes == "à mi-chute"
        assert hash_after(cairn.World(twin, device="cpu"), 30) == expected
    assert cubes[0] in cairn.World(copy.deepcopy(snapshot), device="cpu")
    world.restore(snapshot)
    assert hash_after(world, 30) == expected

    program = """
        import sys, cairn
        world = cairn.World(cairn.Snapshot.load(sys.argv[1]), device="cpu")
        for _ in range(30): world.step(1 / 60)
        print(world.hash())
    """
    assert python(program, tmp_path / "pile") == str(expected)


def test_damaged_bytes_are_refused():
    sound = bytes(pile(2)[0].snapshot())
    for damaged in b"", sound[:-1], sound[:99] + bytes([sound[99] ^ 1]) + sound[100:]:
        with pytest.raises(cairn.InvalidFileError):
            cairn.Snapshot.from_bytes(damaged)


def test_a_replay_repeats_a_recording(tmp_path):
    world, cubes = pile(6)
    world.start_recording(hash_every=5)
    run(world, 10)
    world.apply_impulse(cubes[0], (300, 0, 0))
    run(world, 10)
    assert world.is_recording
    world.stop_recording().save(tmp_path / "push")
    recording = pickle.loads(pickle.dumps(cairn.Recording.load(tmp_path / "push")))
    assert (recording.steps, recording.start.steps, recording.device) == (20, 0, "cpu")

    replay = cairn.Replay(recording, device="cpu")
    replayed = replay.world
    assert replay.step() and replay.steps_replayed == 1
    with pytest.raises(cairn.InvalidArgumentError, match="only be read"):
        replayed.wake(replayed.bodies()[1])
    assert replay.run() is None and replay.is_comparable and replay.hashes_checked >= 4
    del replay
    assert replayed.hash() == world.hash()
