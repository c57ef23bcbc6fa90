"""The tests of `cairn.distributed`, which test_distributed.py runs in a namespace."""

import dataclasses
import fcntl
import math
import os
import runpy
import signal
import socket
import struct
import tempfile
import threading
from pathlib import Path

import cairn
import numpy as np
import pytest
import ray
from cairn.distributed import ShardedEnsemble
from rigs import DT, pile

COUNT = 7
ONE_THREAD = cairn.DeviceOptions("cpu", threads=1)


def bring_loopback_up():
    set_flags, up = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", up))


@pytest.fixture(scope="module", autouse=True)
def cluster():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], (
        "Ray may run only where there is just loopback"
    )
    bring_loopback_up()
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    with pytest.raises(cairn.DeviceUnavailableError, match="ray.init"):
        ShardedEnsemble(pile(1)[0], 2, shards=2)
    assert not ray.is_initialized()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        ray.init(
            "local",
            num_cpus=4,
            num_gpus=0,
            include_dashboard=False,
            object_store_memory=100 << 20,
            _node_ip_address="127.0.0.1",
            _temp_dir=folder,
        )
        yield
        ray.shutdown()


@pytest.fixture(scope="module")
def scene():
    world, cubes = pile(6)
    hinge = world.add_joint(type=cairn.HingeJoint(), b=cubes[5], anchor=cairn.Pose((1, 2, 0)))
    return world, cubes, hinge


def process_of(actor):
    return ray.get(actor.__ray_call__.remote(lambda _: os.getpid()))


def play(ensemble, scene, before_round=lambda _: None):
    """Makes every kind of call, and returns all that was seen."""
    _, cubes, hinge = scene
    random, seen = np.random.default_rng(3), {}
    rock = cairn.Convex(cairn.Hull(random.normal(size=(20, 3)) / 5))
    forces, targets, states, mask = map(
        ensemble.array, ["body_forces", "drive_targets", "body_states", "reset_mask"]
    )
    pushes = forces.read()
    for turn in range(24):
        before_round(turn)
        one, other = map(int, random.choice(COUNT, 2, replace=False))
        world = ensemble.world(one)
        match turn % 8:
            case 0:
                pushes[:] = random.normal(size=pushes.shape) * 100
                forces.write(pushes)
                pushes[:] = math.nan  # A replay must not see this.
                mask.write(random.integers(2, size=COUNT))
            case 1:
                efforts = targets.read()
                efforts[:, hinge.index, cairn.Coordinate.AROUND_X, 2] = random.normal(size=COUNT) * 300
                targets.write(efforts)
                ensemble.pause([one, other])
            case 2:
                world.apply_impulse(cubes[1], (0, 300, 0))
                world.settings = dataclasses.replace(world.settings, gravity=(1, -5, 0))
                ensemble.mark_start(other)
            case 3:
                added = world.add_body(position=(0, 3, 0), colliders=[rock])
                seen[turn, "reads"] = added, added in world, world.pose(added), world.contacts(cubes[0])
                ensemble.copy(one, [0, other, COUNT - 1])
            case 4:
                ensemble.resume(range(COUNT))
                ensemble.wake(one)
            case 5:
                ensemble.reset_masked()
            case 6:
                spoilt = states.read()
                spoilt[one, cubes[0].index, 0] = math.nan
                states.write(spoilt)
            case 7:
                ensemble.reset([i for i, status in enumerate(ensemble.statuses()) if status.failure])
        for _ in range(3):
            ensemble.step(DT)
        seen[turn, "hashes"], seen[turn, "contacts"] = ensemble.hashes(), ensemble.stats().contacts
        for index, (status, rows) in enumerate(zip(ensemble.statuses(), states.read(), strict=True)):
            seen[turn, "status", index], seen[turn, "states", index] = status, rows.tobytes()
    return seen


@pytest.fixture(scope="module")
def in_one_process(scene):
    seen = play(cairn.Ensemble(scene[0], COUNT, device="cpu", bodies=16), scene)
    assert len(set(seen[23, "hashes"])) > 3, "the worlds should have gone their own ways"
    return seen


def sharded(scene, **options):
    return ShardedEnsemble(scene[0], COUNT, device=ONE_THREAD, bodies=16, **options)


def test_shards_give_the_bits_of_one_process(scene, in_one_process):
    with sharded(scene, shards=3, snapshot_every=10) as ensemble:
        assert len({os.getpid(), *map(process_of, ensemble.actors)}) == 4
        assert play(ensemble, scene) == in_one_process
        assert ensemble.restarts == 0


def test_killed_workers_are_resumed(scene, in_one_process):
    # Before the first snapshot, with a mask waiting, with worlds paused, with one failed, and both at once.
    victims = {1: [0], 4: [1], 12: [0], 15: [0, 1], 18: [1], 21: [0]}

    def kill(turn):
        for victim in victims.get(turn, []):
            os.kill(process_of(ensemble.actors[victim]), signal.SIGKILL)

    with sharded(scene, shards=2, snapshot_every=9) as ensemble:
        assert play(ensemble, scene, kill) == in_one_process
        assert ensemble.restarts == 7


def test_a_worker_that_dies_during_a_call_makes_it_once():
    world, _ = pile(40, sleep=False)
    with ShardedEnsemble(world, 4, shards=1, device=ONE_THREAD) as ensemble:
        killer = threading.Timer(0.05, os.kill, (process_of(ensemble.actors[0]), signal.SIGKILL))
        killer.start()
        ensemble.step(DT, steps=2000)
        assert ensemble.restarts == 1
        for _ in range(2000):
            world.step(DT)
        assert ensemble.hashes() == [world.hash()] * 4


def test_a_call_that_kills_every_worker_is_given_up(scene):
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    with sharded(scene, shards=1) as ensemble:
        ensemble.step(DT)
        before = ensemble.hashes()
        with pytest.raises(cairn.DeviceFailureError, match="worlds 0 to 6"):
            ensemble.world(0).wake(Fatal())
        assert ensemble.hashes() == before and ensemble.restarts == 4


def test_a_refused_call_changes_no_shard(scene):
    with sharded(scene, shards=2) as ensemble:
        ensemble.step(DT)
        before = ensemble.hashes()
        for error, call in [
            (cairn.InvalidArgumentError, lambda: ensemble.reset([0, COUNT])),
            (cairn.InvalidArgumentError, lambda: ensemble.step(math.nan)),
            (cairn.InvalidArgumentError, lambda: ensemble.array("reset_mask").write([1, 1])),
            (cairn.StaleHandleError, lambda: ensemble.world(6).remove_body(pile(1)[1][0])),
            (TypeError, lambda: ensemble.reset(np.ones(COUNT, bool))),
        ]:
            with pytest.raises(error):
                call()
        ray.kill(ensemble.actors[1])
        assert ensemble.hashes() == before
        assert ensemble.world(6).closest(cairn.PointQuery((9, 1, 9))).body == scene[0].bodies()[0]
    with pytest.raises(cairn.DeviceUnavailableError, match="closed"):
        ensemble.step(DT)


def test_the_example(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples/python/sharded.py")["main"]()
    assert capsys.readouterr().out.endswith("After 1 restart, the bits are those of one process: True\n")
