"""Vehicles and characters."""

import dataclasses

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import GRAVITY, run

# Lavapipe is slow to compile these kernels, and the suite in C++ has it do so once.
pytestmark = pytest.mark.parametrize("device", ["cpu", "cuda"], indirect=True)


@pytest.fixture
def yard(device):
    world = cairn.World(device=device)
    world.add_body(
        motion="static", colliders=[cairn.ColliderDesc(cairn.Plane(), material=cairn.Material(friction=1))]
    )
    return world


def add_sedan(world):
    preset = cairn.vehicle_kit("sedan")
    return world.add_vehicle(world.add_body(preset.chassis), preset.desc, world.add_bodies(preset.wheels))


def add_walker(world):
    shape = cairn.ColliderDesc(cairn.Capsule(0.3, 1.2), position=(0, 0.9, 0))
    return world.add_character(
        world.add_body(motion="kinematic", position=(9, 0.025, 0), colliders=[shape]), mass=70
    )


def test_a_sedan_bears_its_weight_and_reverses(yard):
    car = add_sedan(yard)
    run(yard, 60)
    assert sum(wheel.load for wheel in yard.state(car).wheels) == approx(1400 * GRAVITY, rel=0.01)
    yard.drive(car, throttle=1, gear=-1)
    run(yard, 90)
    [state] = yard.states([car])
    assert state.gear == -1 and state.speed < -1
    assert yard.vehicles() == [car] and len(yard.wheel_bodies(car)) == 4


def test_bad_input_is_named_and_changes_nothing(yard):
    car = add_sedan(yard)
    desc = yard.description(car)
    flat = dataclasses.replace(desc, wheels=[dataclasses.replace(wheel, radius=0) for wheel in desc.wheels])
    with pytest.raises(cairn.InvalidArgumentError, match="radius"):
        yard.set_description(car, flat)
    with pytest.raises(TypeError, match="gear"):
        yard.drive(car, gear=1.5)
    with pytest.raises(ValueError, match="gear"):
        yard.drive(car, gear=2**40)
    assert yard.description(car) == desc
    yard.remove_body(yard.body_of(car))
    assert car not in yard


def test_a_character_walks_and_moves(yard):
    walker = add_walker(yard)
    yard.walk([walker], np.array([[0, 0, 2]]))
    run(yard, 30)
    assert yard.state(walker).footing == cairn.Footing.GROUNDED
    assert yard.move(walker, (1, -5, 0), 1 / 60).pose.position == approx((10, 0.02, 1), abs=0.003)
    assert yard.description(walker).mass == 70


def test_an_ensemble_takes_controls_from_its_arrays(yard, device):
    add_sedan(yard)
    add_walker(yard)
    ensemble = cairn.Ensemble(yard, 3, device=device)
    controls, velocities = ensemble.vehicle_controls.read(), ensemble.character_velocities.read()
    controls[:, 0, 0] = velocities[:, 0, 2] = [-1, 0, 1]
    ensemble.vehicle_controls.write(controls)
    ensemble.character_velocities.write(velocities)
    run(ensemble, 90)
    back, still, ahead = ensemble.vehicle_states.read()[:, 0, 0]
    assert back < -1 and abs(still) < 0.05 and ahead > 1
    assert ensemble.wheel_states.read()[1, 0, :, 3].sum() == approx(1400 * GRAVITY, rel=0.01)
    assert ensemble.character_states.read()[:, 0, 2] == approx([-1, 0, 1], abs=1e-3)
