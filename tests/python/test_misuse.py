"""Whatever Python does to the engine ends in an exception, and changes nothing."""

import gc
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cairn
import numpy as np
import pytest
from rigs import DT, pile, python, run


def test_stale_handle():
    def play(misuse):
        world, cubes = pile(20)
        run(world, 60)
        world.remove_body(cubes[5])
        world.step(DT)  # Its index is then free.
        successor = world.add_body(position=(0, 4, 0), colliders=[cairn.Box()])
        assert successor.index == cubes[5].index
        if misuse:
            for call in world.pose, lambda body: world.apply_impulse(body, (9, 0, 0)), world.remove_body:
                with pytest.raises(cairn.StaleHandleError):
                    call(cubes[5])
            with pytest.raises(cairn.InvalidArgumentError):
                world.set_velocity(cubes[6], cairn.Velocity((math.nan, 0, 0)))

        assert world.contacts(cubes[0])
        world.set_enabled(cubes[0], False)
        # Queries have no callbacks: the nearest thing is a push while their hits are gone through.
        for hit in cairn.Queries(world).all(cairn.ShapeQuery(cairn.Sphere(0.1), cairn.Pose((0, 4, 0)))):
            world.apply_impulse(hit.body, (1000, 0, 0))
        assert world.velocity(successor).linear.x == pytest.approx(1)
        hashes = []
        for _ in range(120):
            world.step(DT)
            hashes.append(world.hash())
        assert world.contacts(cubes[0]) == [] and world.validate() == []
        return hashes

    assert play(misuse=True) == play(misuse=False)


def test_a_handle_of_another_world_or_a_forged_one_is_stale(world):
    own, foreign = world.add_body(), pile(1)[1][0]
    for body in foreign, cairn.Body(2**32 - 1, own.generation, own.world), cairn.Body(0, 0, 0):
        assert body not in world
        with pytest.raises(cairn.StaleHandleError):
            world.wake(body)


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"position": (1, 2)}, ValueError, r"BodyDesc\.position: expected a sequence of 3, got \(1, 2\)"),
        ({"position": "xyz"}, TypeError, r"position: expected a sequence"),
        ({"position": (1, None, 3)}, TypeError, r"position\[1\]: expected a number, got None"),
        ({"motion": "Dynamic"}, ValueError, r"motion: .*static, kinematic, dynamic"),
        ({"asleep": "no"}, TypeError, r"asleep: expected True or False"),
        ({"colliders": [cairn.Box(), 3]}, TypeError, r"BodyDesc\.colliders\[1\]: expected .*cairn\.Sphere"),
        ({"colliders": [cairn.Convex(None)]}, TypeError, r"colliders\[0\]\.hull: expected .*Hull"),
        ({"colliders": [cairn.ColliderDesc(filter=cairn.Filter(-1))]}, ValueError, r"filter\.membership"),
        ({"colliders": [cairn.Sphere(-1)]}, cairn.InvalidArgumentError, r"radius"),
        ({"postion": (1, 2, 3)}, TypeError, r"postion"),
    ],
)
def test_a_bad_field_is_named(world, fields, error, message):
    with pytest.raises(error, match=message):
        world.add_body(**fields)
    assert world.bodies() == []


def test_errors_have_the_class_of_their_code():
    world = cairn.World(device="cpu", memory=cairn.MemoryOptions(pairs=4, contacts=4, grow=False))
    world.add_bodies(
        [cairn.BodyDesc(position=(0.01 * i, 0, 0), colliders=[cairn.Sphere()]) for i in range(90)]
    )
    with pytest.raises(MemoryError) as caught:
        world.step(DT)
        world.wait()
    assert caught.value.code == cairn.ErrorCode.OUT_OF_MEMORY


def test_objects_outlive_their_world():
    world, cubes = pile(1)
    rays = cairn.RayBatch(cairn.Queries(world), [cairn.Ray((0, 9, 0), (0, -1, 0))])
    del world
    gc.collect()
    rays.cast()
    assert rays.hits()[0].body == cubes[0]


@pytest.mark.filterwarnings("ignore:nanobind")
def test_objects_that_were_never_made_are_refused(world):
    for call in (
        lambda: cairn.World.__new__(cairn.World).step(DT),
        lambda: world.__init__(),
        lambda: world.add_body(colliders=[cairn.Convex(cairn.Hull.__new__(cairn.Hull))]),
        lambda: world.add_body(cairn.BodyDesc.__new__(cairn.BodyDesc)),
    ):
        with pytest.raises((TypeError, AttributeError)):
            call()


def test_a_list_may_change_while_it_is_read(world):
    class Saboteur:
        def __float__(self):
            position.clear()
            return float(len(world.bodies()))

    position = [Saboteur(), 2, 3]
    assert world.pose(world.add_body(position=position)).position == (0, 2, 3)


def test_other_threads_run_during_a_step():
    world, _ = pile(400, cairn.DeviceOptions("cpu", threads=1))
    ticks, done = [], threading.Event()

    def tick():
        while not done.wait(0.0005):
            ticks.append(time.perf_counter())

    with ThreadPoolExecutor(1) as pool:
        pool.submit(tick)
        middles = []
        for _ in range(10):
            begin = time.perf_counter()
            world.step(DT, substeps=256)
            third = (time.perf_counter() - begin) / 3
            middles.append((begin + third, begin + 2 * third))
        done.set()
    assert sum(any(low < at < high for at in ticks) for low, high in middles) >= 3


def test_threads_that_share_a_world_take_turns():
    (shared, _), (alone, _) = pile(60), pile(60)
    run(alone, 200)

    def query():
        for _ in range(200):
            rays = cairn.RayBatch(cairn.Queries(shared), np.random.default_rng(1).random((30, 3)), (0, -1, 0))
            rays.cast()
            assert (rays.hit_arrays().body >= 0).all()

    with ThreadPoolExecutor(3) as pool:
        for job in [pool.submit(run, shared, 100), pool.submit(query), pool.submit(run, shared, 100)]:
            job.result()
    assert shared.hash() == alone.hash()


def test_python_may_exit_while_a_daemon_thread_steps():
    program = """
        import threading, time, cairn
        class Slow:
            def __del__(self, sleep=time.sleep): sleep(0.2)
        def step(world=cairn.World(device="cpu")):
            while True: world.step(0.01)
        threading.Thread(target=step, daemon=True).start()
        time.farewell = Slow()
        print("done")
    """
    assert python(program) == "done"


def test_a_forked_child_is_refused_its_parents_world():
    program = """
        import os, sys, cairn
        world = cairn.World(device=cairn.DeviceOptions("cpu", threads=2))
        world.add_bodies([cairn.BodyDesc(position=(i, 0, 0), colliders=[cairn.Box()]) for i in range(3000)])
        world.step(0.01)
        if os.fork() == 0:
            try: world.step(0.01)
            except cairn.DeviceUnavailableError as error: print(error)
            del world
            sys.exit()
        sys.exit(os.wait()[1])
    """
    assert "forked" in python(program)


def test_random_calls_do_not_crash():
    assert (
        int(python("import runpy, sys; runpy.run_path(sys.argv[1])", Path(__file__).with_name("monkey.py")))
        > 500
    )
