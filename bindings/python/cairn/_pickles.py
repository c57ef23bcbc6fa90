"""Pickles geometry within a snapshot, which holds more of it than its properties tell."""

from ._core import DeformableMesh, Hull, Snapshot, World
from ._deformables import Cloth, ElementKind, Rope, SoftBody
from ._shapes import Convex


def pack_hull(hull: Hull) -> Snapshot:
    world = World(device="cpu")
    world.add_body(colliders=[Convex(hull)])
    return world.snapshot()


def unpack_hull(snapshot: Snapshot) -> Hull:
    world = World(snapshot, device="cpu")
    shape = world.description(world.colliders(world.bodies()[0])[0]).shape
    assert isinstance(shape, Convex)
    return shape.hull


def pack_mesh(mesh: DeformableMesh) -> Snapshot:
    world = World(device="cpu")
    if mesh.kind == ElementKind.TETRAHEDRON:
        world.add_deformable(SoftBody(mesh))
    else:
        world.add_deformable(Cloth(mesh) if mesh.kind == ElementKind.TRIANGLE else Rope(mesh))
    return world.snapshot()


def unpack_mesh(snapshot: Snapshot) -> DeformableMesh:
    world = World(snapshot, device="cpu")
    return world.description(world.deformables()[0]).form.mesh
