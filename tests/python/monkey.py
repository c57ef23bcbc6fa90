"""Calls every public method with arguments drawn at random, and prints how many calls were accepted."""

import contextlib
import copy
import dataclasses
import math
import os
import pickle
import random
import tempfile
import warnings

import cairn
import numpy as np

choose = random.Random(0)
JUNK = [None, True, -1, 0, 1, 2, 7, 2**32, 2**70, 0.01, math.nan, math.inf, "", "cpu", "a", b"\0", object()]
JUNK += [(), (0, 1, 0), (1e30, 0, 0), (math.nan,) * 3, [0, 1], np.zeros(()), np.eye(3), np.zeros((0, 3))]
RECORDS = [kind for kind in vars(cairn).values() if dataclasses.is_dataclass(kind)]


def things():
    hull = cairn.Hull(np.vstack([np.eye(3), -np.eye(3)]))
    mesh, field = cairn.TriangleMesh(np.eye(3), [0, 1, 2]), cairn.HeightField(np.eye(3))
    shapes = [cairn.Convex(hull), cairn.Mesh(mesh), cairn.Terrain(field), cairn.Box()]
    world = cairn.World(device="cpu")
    world.start_recording()
    bodies = [world.add_body(colliders=[shape]) for shape in shapes]
    joint = world.add_joint(type=cairn.HingeJoint(), a=bodies[0], b=bodies[3])
    world.step(0.01)
    recording, rays = world.stop_recording(), [cairn.Ray((0, 5, 0), (0, -1, 0))]
    replay, queries = cairn.Replay(recording, device="cpu"), cairn.Queries(world)
    ensemble, batch = cairn.Ensemble(world, 3, device="cpu"), cairn.Batch(device="cpu")
    batch.add_template("a", world)
    lease = batch.acquire("a")
    actors = [hull, mesh, field, world, queries, recording, replay, ensemble, batch, ensemble.body_states]
    member, leased = ensemble.world(1), batch.world(lease)
    actors += [replay.world, member, leased, cairn.RayBatch(queries, rays)]
    actors += [cairn.RaySensor(ensemble, rays, bodies[0]), world.snapshot(), ensemble.snapshot()]
    actors += [each.checkpoint() for each in (world, ensemble, member, leased)]
    desc = cairn.describe(world)
    desc.animations.append(
        cairn.Animation(tracks=[cairn.Track("/nodes/0/scale", times=[1], values=[1, 2, 3])])
    )
    scene = cairn.Scene(desc, device="cpu")
    actors += [desc, desc.nodes, desc.meshes, scene, scene.world]
    handles = [scene.capture(), cairn.Transform(), "/nodes/0/scale", repr]
    handles += [*bodies, bodies, *world.colliders(bodies[0]), joint, lease, [lease]]
    return actors, [*actors, *shapes, *handles, *rays, rays]


def argument(values):
    if choose.random() < 0.15:
        kind = choose.choice(RECORDS)
        with contextlib.suppress(Exception):
            return kind(**{choose.choice(dataclasses.fields(kind)).name: argument(values)})
    return choose.choice(choose.choice([JUNK, values]))


def play():
    actors, values = things()
    accepted = 0
    for _ in range(4000):
        actor = choose.choice(actors)
        name = choose.choice(
            [name for name in dir(actor) if name[0] != "_" and name not in ("torch", "cupy", "jax")]
        )
        arguments = [argument(values) for _ in range(choose.randrange(4))]
        with contextlib.suppress(Exception):
            found = getattr(actor, name)
            call = found if callable(found) else choose.choice([repr, copy.copy, pickle.dumps, type(actor)])
            call(*(arguments if call in (found, type(actor)) else [actor]))
            accepted += call is found
    return accepted


warnings.simplefilter("ignore")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(sum(play() for _ in range(10)))
