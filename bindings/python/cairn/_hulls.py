"""Pickles a hull within a snapshot, since cooking its vertices again need not give the same hull."""

from ._core import Hull, Snapshot, World
from ._shapes import Convex


def pack(hull: Hull) -> Snapshot:
    world = World(device="cpu")
    world.add_body(colliders=[Convex(hull)])
    return world.snapshot()


def unpack(snapshot: Snapshot) -> Hull:
    world = World(snapshot, device="cpu")
    shape = world.description(world.colliders(world.bodies()[0])[0]).shape
    assert isinstance(shape, Convex)
    return shape.hull
