import gc
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import DT, pile, puck_and_slider, run

X = cairn.Coordinate.X


def test_each_world_is_a_lone_world():
    world, cubes = pile(8)
    ensemble = cairn.Ensemble(world, 5, device="cpu")
    for pushed in world, ensemble.world(3):
        pushed.apply_impulse(cubes[0], (0, 500, 0))
    run(world, 40)
    run(ensemble, 40)
    assert [each == world.hash() for each in ensemble.hashes()] == [False, False, False, True, False]
    assert ensemble.body_states.read()[3, [cube.index for cube in cubes]].tolist() == (
        world.state_array(cubes).tolist()
    )
    assert (len(ensemble), ensemble.stats().bodies) == (5, 45)


def test_copies_in_and_out_work_on_every_device(device):
    world, puck, _, rail = puck_and_slider()
    ensemble = cairn.Ensemble(world, 3, device=device)
    forces, targets = ensemble.body_forces.read(), ensemble.drive_targets.read()
    forces[:, puck.index, 1] = targets[:, rail.index, X, 2] = [0, 4, 8]
    ensemble.body_forces.write(forces)
    ensemble.drive_targets.write(targets)
    ensemble.step(0.5, substeps=8)
    assert ensemble.body_states.read()[:, puck.index, 8] == approx([0, 1, 2], rel=1e-3)
    assert ensemble.joint_states.read()[:, rail.index, X, 1] == approx([0, 0.5, 1], rel=1e-3)
    ensemble.reset_mask.write([False, True, False])
    ensemble.reset_masked()
    assert ensemble.steps.read().tolist() == [1, 0, 1]
    assert ensemble.reset_mask.read().tolist() == [0, 0, 0]


def test_numpy_views_share_the_memory():
    world, puck, _, _ = puck_and_slider()
    ensemble = cairn.Ensemble(world, 3, device="cpu", bodies=7)
    states, forces = ensemble.body_states.numpy(), np.from_dlpack(ensemble.body_forces)
    assert (states.shape, forces.shape, states.dtype) == ((3, 7, 13), (3, 7, 6), np.float32)
    assert np.shares_memory(states, np.asarray(ensemble.array("body_states")))
    for copied in np.array(ensemble.body_states), np.from_dlpack(ensemble.body_states, copy=True):
        assert not np.shares_memory(states, copied)

    states[0, puck.index, 7] = 3
    forces[1, puck.index, 0] = 4
    states[2, puck.index, 0] = math.nan
    ensemble.step(0.5)
    assert states[:2, puck.index, 7] == approx([3, 1])
    assert ensemble.failures.numpy().tolist() == [0, 0, cairn.Failure.NOT_FINITE]
    assert ensemble.status(2).failure is cairn.Failure.NOT_FINITE
    ensemble.reset(2)
    assert np.isfinite(states).all()

    before = states.copy()
    del ensemble
    gc.collect()
    assert (states == before).all()


def test_what_is_only_read_refuses_writes():
    ensemble = cairn.Ensemble(pile(1)[0], 2, device="cpu")
    assert ensemble.joint_states.numpy().shape == (2, 0, 8, 3)
    with pytest.raises(ValueError, match="read-only"):
        ensemble.steps.numpy()[0] = 1
    with pytest.raises(cairn.InvalidArgumentError, match="only be read"):
        ensemble.steps.write(1)
    with pytest.raises(cairn.InvalidArgumentError, match=r"\(2,\), but was given \(3,\)"):
        ensemble.reset_mask.write([1, 0, 0])
    with pytest.raises(TypeError, match="integers"):
        ensemble.reset_mask.write([0.5, 0])


def test_gpus_make_no_hidden_copy(device):
    states = cairn.Ensemble(pile(1)[0], 2, device=device).body_states
    if device == "cpu":
        assert states.__dlpack_device__() == (1, 0)
        return
    for view in states.numpy, lambda: np.asarray(states):
        with pytest.raises(BufferError, match=r"read\(\)"):
            view()


def test_worlds_are_chosen_by_index_sequence_or_array():
    ensemble = cairn.Ensemble(pile(2)[0], 6, device="cpu")
    ensemble.pause(range(3))
    ensemble.resume(np.int64(1))
    run(ensemble, 3)
    ensemble.mark_start([5])
    ensemble.step(DT)
    ensemble.reset(np.flatnonzero([0, 0, 0, 0, 1, 1]))
    ensemble.copy(source=3, to=0)
    ensemble.wake([])
    steps = [4, 4, 0, 4, 0, 3]
    assert [status.steps for status in ensemble.statuses()] == steps
    for bad in [1, 6], -1, np.ones(6, bool), [True] * 6, 1.0:
        with pytest.raises((cairn.InvalidArgumentError, TypeError)):
            ensemble.reset(bad)
    assert ensemble.steps.read().tolist() == steps


def test_a_sensor_measures_each_worlds_height(device):
    world, (cube,) = pile(1)
    ensemble = cairn.Ensemble(world, 3, device=device)
    rays = [cairn.Ray((0, 0, 0), (0, y, 0), max_distance=9, ignore=cube) for y in (-1, 1)]
    altimeter = cairn.RaySensor(ensemble, rays, carrier=cube)
    for index in range(3):
        ensemble.world(index).set_pose(cube, cairn.Pose((0, 1 + index, 0)))
    altimeter.cast()
    assert altimeter.distances.read() == approx(np.array([[1, 9], [2, 9], [3, 9]]))
    assert altimeter.hits(2)[0].body == world.bodies()[0] and altimeter.hits(2)[1] is None
    if device == "cpu":
        view = altimeter.distances.numpy()
        del altimeter, ensemble
        assert view[:, 0] == approx([1, 2, 3])


def test_an_ensemble_is_saved_and_resumed():
    ensemble = cairn.Ensemble(pile(4)[0].snapshot(), 3, device="cpu")
    ensemble.body_forces.numpy()[1, 2, 0] = 900
    run(ensemble, 10)
    checkpoint, snapshot = ensemble.checkpoint(), pickle.loads(pickle.dumps(ensemble.snapshot()))
    assert snapshot.hash() == cairn.combined_hash(ensemble.hashes())
    assert snapshot.world_count == 3 and snapshot.world(1).hash() == ensemble.world(1).hash()
    run(ensemble, 10)
    expected = ensemble.hashes()
    ensemble.restore(checkpoint)
    for resumed in ensemble, cairn.Ensemble(snapshot, device="cpu"):
        run(resumed, 10)
        assert resumed.hashes() == expected


def test_threads_that_share_an_ensemble_and_its_worlds_take_turns():
    world, cubes = pile(8)
    shared, alone = (cairn.Ensemble(world, 16, device="cpu") for _ in range(2))
    run(alone, 200)

    def look(index):
        for _ in range(200):
            member = shared.world(index)
            member.checkpoint()
            assert cairn.Queries(member).any(cairn.PointQuery(member.pose(cubes[0]).position))

    with ThreadPoolExecutor(3) as pool:
        for job in [pool.submit(run, shared, 200), pool.submit(look, 0), pool.submit(look, 9)]:
            job.result()
    assert shared.hashes() == alone.hashes()


def test_a_number_is_not_taken_for_a_stream():
    ensemble = cairn.Ensemble(pile(1)[0], 1, device="cpu")
    ensemble.follow(0)
    with pytest.raises(TypeError, match="stream"):
        ensemble.lead(0xDEAD)
