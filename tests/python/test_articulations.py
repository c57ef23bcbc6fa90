import math

import cairn
import numpy as np
import pytest
from cairn.ant import Ant
from pytest import approx
from rigs import GRAVITY, run, sled_scene


def test_a_pendulum_has_the_textbook_matrices(world):
    bob = world.add_body(position=(0, -2, 0), mass=3, inertia=(0.5, 0.5, 0.5))
    passive = cairn.Passive(armature=0.25)
    hinge = world.add_joint(type=cairn.HingeJoint(), b=bob, anchor=cairn.Pose(), passive=passive)
    pendulum = world.add_articulation(root=bob)
    assert world.articulations() == [pendulum] == [world.articulation_of(bob)]
    assert world.layout(pendulum).dofs == [cairn.Dof(hinge, cairn.Coordinate.AROUND_X)]

    world.set_dof_positions(pendulum, [math.pi / 2])
    assert world.pose(bob).position == approx((0, 0, -2), abs=1e-5)
    assert world.mass_matrix(pendulum) == approx(np.array([[3 * 4 + 0.5 + 0.25]]))
    assert world.jacobian(bob)[:, 0] == approx([0, 2, 0, 1, 0, 0], abs=1e-5)

    world.set_dof_targets(pendulum, "effort", [3 * GRAVITY * 2])
    run(world, 30)
    assert world.state(pendulum) == approx(np.array([[math.pi / 2, 0, 6 * GRAVITY]]), abs=1e-3)

    with pytest.raises(cairn.InvalidArgumentError):
        world.set_dof_velocities(pendulum, [1, 2])
    world.remove_articulation(pendulum)
    assert pendulum not in world and hinge in world


# Lavapipe takes a minute to compile these kernels, and the suite in C++ has it do so once.
@pytest.mark.parametrize("device", ["cpu", "cuda"], indirect=True)
def test_the_arrays_of_dofs_give_what_the_calls_do(device):
    ant = Ant.build()
    ensemble = cairn.Ensemble(ant.world, 2, device=device)
    torques, targets = np.linspace(-40, 40, 8), ensemble.dof_targets.read()
    targets[1, :, 2] = torques
    ensemble.dof_targets.write(targets)
    ant.world.set_dof_targets(ant.articulation, "effort", torques)
    run(ensemble, 5)
    run(ant.world, 5)
    idle, driven = ensemble.dof_states.read()
    assert driven == approx(ant.world.state(ant.articulation), abs=1e-3)
    assert idle[:, 1] == approx(0, abs=1e-3)
    assert ensemble.mass_matrices.read()[1] == approx(ant.world.mass_matrix(ant.articulation), abs=1e-4)


def test_actuators_clamp_scale_and_add_their_signals():
    scene = cairn.Scene(sled_scene(), device="cpu")
    actuators, ensemble = cairn.Actuators(scene), cairn.Ensemble(scene.world, 3, device="cpu")
    assert actuators.names == ["main", "trim"]
    actuators.apply([[0.5, 0], [7, 0], [1, -4]], ensemble.dof_targets.numpy())
    run(ensemble, 60)
    assert ensemble.dof_states.read()[:, 0, 1] == approx(np.array([5, 10, 6]) / 2, rel=1e-4)
    with pytest.raises(cairn.InvalidArgumentError, match="shape"):
        actuators.apply([0.5, 0], ensemble.dof_targets.numpy())


def test_an_actuator_outside_an_articulation_is_named():
    with pytest.raises(cairn.InvalidArgumentError, match="'main'"):
        cairn.Actuators(cairn.Scene(sled_scene(articulated=False), device="cpu"))


def test_articulations_and_actuators_go_through_a_file():
    again = cairn.load_gltf(cairn.to_glb(sled_scene()).bytes)
    assert cairn.Actuators(cairn.Scene(again, device="cpu")).gains.tolist() == [10, 1]

    ant = Ant.build()
    world = cairn.Scene(cairn.load_gltf(cairn.to_glb(cairn.describe(ant.world)).bytes), device="cpu").world
    (copy,) = world.articulations()
    assert not world.description(copy).self_collision
    assert world.mass_matrix(copy) == approx(ant.world.mass_matrix(ant.articulation), abs=1e-4)
