"""Soft bodies, cloth and rope."""

import pickle
from dataclasses import replace

import cairn
import numpy as np
import pytest
from cairn import DeformableMesh
from pytest import approx
from rigs import run

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]


@pytest.fixture
def world():
    return cairn.World(device="cpu")


def test_a_jelly_lands_and_shows_its_skin(world):
    world.add_body(motion="static", colliders=[cairn.Plane()])
    mesh = pickle.loads(pickle.dumps(DeformableMesh.filled(CORNERS, FACES, 4)))
    assert mesh.kind == "tetrahedron" and mesh.indices.shape[1] == 4
    jelly = world.add_deformable(cairn.SoftBody(mesh, cairn.soft_material("rubber")), cairn.Pose((0, 1, 0)))
    assert world.surface(jelly).positions == approx(np.add(CORNERS, (0, 1, 0)), abs=1e-5)
    run(world, 90)
    assert world.state(jelly).positions[:, 1].min() == approx(0.005, abs=0.005)
    assert world.deformables() == [jelly] and jelly in world
    world.remove_deformable(jelly)
    assert jelly not in world
    with pytest.raises(cairn.StaleHandleError):
        world.state(jelly)


def test_a_flag_streams_in_the_wind_and_is_published(world):
    mesh = DeformableMesh.sheet(1, 0.5, 8, 4)
    flag = world.add_deformable(cairn.Cloth(mesh))
    hoist = np.flatnonzero(mesh.vertices[:, 0] == -0.5)
    world.attach(flag, hoist)
    world.set_description(flag, replace(world.description(flag), wind=(20, 0, 0)))
    run(world, 120)
    state = world.state(flag)
    assert state.held == [cairn.HeldVertex(vertex, None) for vertex in hoist]
    assert state.mass == approx(0.1) and state.center_of_mass.x > -0.1

    poses, place, surface = world.publish(), world.surface_range(flag), world.surface(flag)
    assert np.array_equal(poses.vertices[place.first_vertex :][: place.vertex_count, :3], surface.positions)
    assert np.array_equal(poses.indices[place.first_index :][: place.index_count], surface.indices)


def test_a_rope_carries_a_body_until_it_lets_go(world):
    rope = world.add_deformable(cairn.Rope(DeformableMesh.line((0, 2, 0), (0, 1, 0), 4)))
    ball = world.add_body(position=(0, 0.9, 0), colliders=[cairn.Sphere(0.05)])
    world.attach(rope, [0])
    world.attach(rope, [4], ball)
    run(world, 30)
    assert world.state(ball).pose.position.y == approx(0.9, abs=0.01)
    with pytest.raises(TypeError, match="flatnonzero"):
        world.detach(rope, [True, False])
    world.detach(rope, [0, 4])
    world.set_vertex_positions(rope, world.state(rope).positions + (1, 0, 0))
    world.set_vertex_velocities(rope, [(0, 0, 2)], [4])
    world.wake(rope)
    state = world.state(rope)
    assert state.center_of_mass.x == approx(1, abs=1e-3) and tuple(state.velocities[4]) == (0, 0, 2)
    assert state.rotations.shape == (4, 4)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: DeformableMesh.solid(CORNERS, FACES), r"shape \(n, 4\)"),
        (lambda: DeformableMesh.solid([*CORNERS[:3], (1, 1, 0)], [0, 1, 2, 3]), "tetrahedron 0"),
        (lambda: DeformableMesh.cloth(CORNERS, [(0, 1, 2), (0, 3, 3)]), "triangle 1"),
        (lambda: DeformableMesh.rope([(0, 0, 0), (0, 0, 0)]), "segment 0"),
    ],
)
def test_bad_meshes_are_named(make, complaint):
    with pytest.raises(cairn.InvalidArgumentError, match=complaint):
        make()
