"""Distance fields, decomposition, voxels and destruction."""

import pickle
from pathlib import Path

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import run

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]

needs_coacd = pytest.mark.skipif(
    not Path(cairn.__file__).with_name("cairn-decompose").exists(),
    reason="no cairn-decompose: run `scripts/setup decompose`",
)


def test_a_distance_field_pushes_out_what_starts_inside(world):
    mesh = pickle.loads(pickle.dumps(cairn.TriangleMesh(CORNERS, FACES, sdf_resolution=32)))
    assert mesh.sdf_resolution == 32
    world.add_body(motion="static", colliders=[cairn.Mesh(mesh, (8, 8, 8))])
    ball = world.add_body(position=(2, 1, 2), gravity_scale=0, colliders=[cairn.Sphere(0.2)])
    run(world, 90)
    assert world.pose(ball).position.y < -0.19


def test_an_open_mesh_has_no_distance_field():
    with pytest.raises(cairn.InvalidArgumentError, match="closed"):
        cairn.TriangleMesh(CORNERS, FACES[:3], sdf_resolution=32)


@needs_coacd
def test_a_convex_mesh_decomposes_into_itself():
    (hull,) = cairn.decompose(cairn.TriangleMesh(CORNERS, FACES), concavity=0.1)
    assert np.array(sorted(hull.vertices.round(3).tolist())) == approx(np.array(sorted(CORNERS)))
    with pytest.raises(cairn.InvalidArgumentError, match="max_hulls"):
        cairn.decompose(cairn.SceneDesc(), max_hulls=0)


def test_a_grid_reads_back_with_x_last():
    values = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    grid = pickle.loads(pickle.dumps(cairn.VoxelGrid(values)))
    assert grid.size == (4, 3, 2) and grid.at((3, 1, 0)) == values[0, 1, 3]
    values[1, :, 1:3] = 9
    assert np.array_equal(grid.edited([cairn.VoxelEdit((1, 0, 1), (2, 3, 1), 9)]).voxels, values)
    assert cairn.VoxelGrid(values > 8).voxels.sum() == 15
    with pytest.raises(cairn.InvalidArgumentError, match="shape"):
        cairn.VoxelGrid(values[0])
    with pytest.raises(cairn.InvalidArgumentError):
        grid.at((4, 0, 0))


def test_a_crate_falls_into_what_is_dug_from_under_it(world):
    grid = cairn.VoxelGrid(np.ones((8, 4, 8), np.uint8))
    (ground,) = world.colliders(world.add_body(motion="static", colliders=[cairn.Voxels(grid)]))
    crate = world.add_body(position=(4.5, 4.3, 4.5), colliders=[cairn.Box((0.3, 0.3, 0.3))])
    run(world, 60)
    hit = cairn.Queries(world).closest(cairn.Ray((4.9, 9, 4.9), (0, -1, 0)))
    world.set_voxels(ground, [cairn.VoxelEdit(grid.voxel_of(hit.triangle))])
    run(world, 60)
    assert world.pose(crate).position.y == approx(3.3, abs=0.01)


def test_a_fall_breaks_a_breakable_body(world):
    world.add_body(motion="static", colliders=[cairn.Plane()])
    block = world.add_body(position=(0, 5, 0), colliders=[cairn.Box()])
    fragments = world.make_breakable(block, pieces=6, seed=3)
    assert world.fragments(block) == [each.body for each in fragments]
    run(world, 70)
    assert [event.body for event in world.take_events().fractures] == [block]
    assert not world.state(block).enabled and all(world.state(each.body).enabled for each in fragments)


def test_the_outer_triangles_of_fragments_are_the_surface_of_the_whole(world):
    block = world.add_body(colliders=[cairn.Box((0.5, 1, 1.5))])
    area = 0
    for fragment in world.fracture(block, (0, 1, 0), cairn.FractureDesc(pieces=9)):
        a, b, c = fragment.positions[fragment.outer_indices.reshape(-1, 3).T]
        area += np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
    assert area == approx(22, rel=1e-3)
    with pytest.raises(TypeError, match="peices"):
        world.make_breakable(block, peices=3)
