"""Hulls, meshes, height fields and queries."""

import copy
import itertools
import math
import pickle

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import GROUND

CORNERS = list(itertools.product([-1, 1], repeat=3))
SQUARE = [(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)]
DOWN = (0, -1, 0)


def test_a_hull_drops_inner_points_and_has_its_volume(world):
    hull = cairn.Hull(np.array([*CORNERS, (0, 0, 0)]))
    assert sorted(map(tuple, hull.vertices)) == CORNERS
    assert [len(face.corners) for face in hull.faces] == [4] * 6
    body = world.add_body(colliders=[cairn.Convex(hull, scale=(1, 2, 1))])
    assert world.mass_properties(body).mass == approx(16_000)
    kept = copy.deepcopy(hull)
    del hull
    assert kept.vertices.shape == (8, 3)


def test_a_pickled_hull_is_the_same_hull():
    random = np.random.default_rng(0)
    for _ in range(50):
        hull = cairn.Hull(random.normal(size=(100, 3)))
        twin = pickle.loads(pickle.dumps(hull))
        assert twin.vertices.tolist() == hull.vertices.tolist() and twin.faces == hull.faces


def test_a_mesh_keeps_its_arrays_and_materials(world):
    ice = cairn.Material(friction=0)
    mesh = cairn.TriangleMesh(
        np.asfortranarray(SQUARE), [(0, 1, 2), (0, 2, 3)], [ice], triangle_materials=[0, 0]
    )
    mesh = pickle.loads(pickle.dumps(mesh))
    assert mesh.vertices.tolist() == [list(corner) for corner in SQUARE]
    assert mesh.indices.tolist() == [[0, 1, 2], [0, 2, 3]]
    assert mesh.materials == [ice] and not mesh.is_closed
    world.add_body(motion="static", colliders=[cairn.Mesh(mesh)])
    assert cairn.Queries(world).closest(cairn.Ray((0.5, 1, -0.5), DOWN)).triangle == 1


def test_a_height_field_has_rows_along_z(world):
    heights = np.array([[0, 1, 2, 3]] * 3) + np.array([[0], [10], [20]])
    cells = [[0, 0, cairn.HeightField.HOLE], [0, 0, 0]]
    field = pickle.loads(pickle.dumps(cairn.HeightField(heights, cells=cells)))
    assert field.heights.tolist() == heights.tolist() and field.cells.tolist() == cells
    world.add_body(motion="static", colliders=[cairn.Terrain(field)])
    hits = cairn.Queries(world).cast_rays([(-1, 50, 0.5), (1, 50, -0.5)], DOWN)
    assert hits.distance == approx([50 - 15.5, math.inf])


@pytest.mark.parametrize(
    "make",
    [
        lambda: cairn.Hull(np.zeros((8, 2))),
        lambda: cairn.Hull(SQUARE),
        lambda: cairn.Hull([]),
        lambda: cairn.Hull(3),
        lambda: cairn.TriangleMesh(SQUARE, [0, 1, 4]),
        lambda: cairn.TriangleMesh(SQUARE, [0, 1, 2 + 2**32]),
        lambda: cairn.TriangleMesh(SQUARE, [0, 1, -1]),
        lambda: cairn.TriangleMesh(SQUARE, [[0, 1, 2, 3]] * 3),
        lambda: cairn.HeightField([1, 2, 3, 4]),
        lambda: cairn.HeightField(np.zeros((0, 0))),
        lambda: cairn.HeightField(np.zeros((3, 4)), cells=np.zeros((3, 2), int)),
    ],
)
def test_bad_arrays_are_refused(make):
    with pytest.raises(cairn.InvalidArgumentError):
        make()


def test_each_kind_of_query_measures_a_ball(world):
    ground = world.add_body(GROUND)
    ball = world.add_body(position=(0, 3, 0), colliders=[cairn.Sphere(1)])
    queries, above = cairn.Queries(world), cairn.Pose((0, 10, 0))
    ray = cairn.Ray(above.position, DOWN)
    assert [(hit.body, hit.distance) for hit in queries.all(ray)] == [(ball, 6), (ground, 10)]
    assert queries.closest(ray, cairn.QueryFilter(exclude=[ball])).body == ground
    assert queries.closest(cairn.PointQuery((0, 10, 0), ignore=ball)).distance == approx(10)
    assert queries.closest(cairn.ShapeCast(cairn.Sphere(2), above, DOWN)).distance == approx(4, abs=1e-3)
    near, far = (cairn.ShapeQuery(cairn.Sphere(2), above, max_distance=gap) for gap in (4.1, 3.9))
    assert queries.any([near, far]) == [True, False]
    assert queries.closest(far) is None and queries.all([]) == []


def test_ray_batches_move_with_their_frame(world):
    ground = world.add_body(GROUND)
    angles = np.linspace(0, 1, 50)
    directions = np.stack([np.sin(angles), -np.cos(angles), 0 * angles], axis=1)
    lidar = cairn.RayBatch(cairn.Queries(world), (0, 0, 0), directions, max_distance=3)
    lidar.cast(cairn.Pose((0, 2, 0)))
    hits, ranges = lidar.hit_arrays(), 2 / np.cos(angles)
    assert hits.distance == approx(np.where(ranges < 3, ranges, math.inf), rel=1e-5)
    assert hits.body.tolist() == np.where(ranges < 3, ground.index, -1).tolist()
    assert len(lidar) == 50 and lidar.hits(1, 2) == lidar.hits()[1:3]
    assert lidar.hits()[7].point == tuple(hits.point[7])
