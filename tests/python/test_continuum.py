"""Particles, wind and heat."""

import dataclasses
import math
import pickle

import cairn
import numpy as np
import pytest

DT = 1 / 60


def world_of(*presets, **medium):
    world = cairn.World(device="cpu", settings=cairn.Settings(gravity=(0, 0, 0)))
    world.medium = cairn.Medium(
        cell_size=0.1, substances=[cairn.substance(each) for each in presets], **medium
    )
    return world


def run(world, steps):
    for _ in range(steps):
        world.step(DT)


def test_clay_that_hits_a_body_shares_its_momentum():
    world = world_of("clay", max_speed=8)
    clay = world.add_particles(
        cairn.ParticlesDesc(shape=cairn.Box((0.1, 0.1, 0.1)), pose=cairn.Pose((-0.4, 0, 0)))
    )
    world.set_particle_velocities(clay, (2, 0, 0))
    block = world.add_body(colliders=[cairn.Box((0.15, 0.15, 0.15))], mass=10)
    run(world, 20)
    state = world.state(clay)
    assert state.positions.shape == (64, 3) and state.mass == pytest.approx(14.4)
    assert world.velocity(block).linear.x > 1
    assert state.mass * state.velocity.x + 10 * world.velocity(block).linear.x == pytest.approx(
        28.8, rel=1e-3
    )

    drawn = world.publish().particles
    assert np.array_equal(drawn[drawn[:, 3] > 0, :3], state.positions)
    world.remove_particles(clay)
    assert clay not in world and world.particle_groups() == []
    with pytest.raises(cairn.StaleHandleError):
        world.state(clay)


def test_ice_takes_in_its_latent_heat():
    world = world_of("ice", "water", phase_changes=[cairn.PhaseChange(0, 1)])
    world.heat = cairn.Heat(transfer=0, sources=[cairn.HeatSource(radius=9, transfer=0, power=1e6)])
    ice = world.add_particles(cairn.ParticlesDesc(positions=np.eye(3)))
    world.set_particle_temperatures(ice, 273.15)
    run(world, 6)
    assert world.state(ice).latent_heats == pytest.approx([1e5] * 3, rel=1e-3)
    run(world, 18)
    assert list(world.state(ice).substances) == [1, 1, 1]
    assert world.state(ice).temperatures == pytest.approx([273.15 + 66e3 / 4186] * 3, abs=0.01)
    assert world.heat.sources[0].power == 1e6 and world.medium.phase_changes[0].hot == 1


def test_an_emitter_pours_until_it_is_shut():
    world = world_of("water")
    tap = world.add_emitter(cairn.EmitterDesc(velocity=(2, 0, 0), radius=0.1))
    run(world, 6)
    world.set_emitter(tap, dataclasses.replace(world.emitter(tap), velocity=(0, 0, 0)))
    run(world, 6)
    assert world.state(tap).mass == pytest.approx(1000 * math.pi * 0.01 * 0.2, abs=0.125)


def test_the_wind_can_be_sampled_and_taken_away():
    world = world_of()
    world.wind = cairn.Wind(size=(4, 2, 2), velocity=(5, 0, 0), sides=cairn.WindSides(low_y="wall"))
    world.add_body(motion="static", colliders=[cairn.Sphere(0.5)])
    run(world, 20)
    inside, outside = world.sample_wind([(0, 0, 0), (9, 0, 0)])
    assert np.linalg.norm(inside) < 0.1 and not outside.any()
    assert world.sample_wind((-1.9, 0.8, 0.8)) == pytest.approx([5, 0, 0], abs=0.5)
    assert pickle.loads(pickle.dumps(world.wind)).sides.low_y is cairn.WindSide.WALL
    world.wind = None
    assert world.wind is None


def test_fibres_tell_how_wet_they_are():
    world = world_of()
    line = cairn.DeformableMesh.line((0, 0, 0), (1, 0, 0), 4)
    rope = world.add_deformable(cairn.Rope(line, fibers=cairn.Fibers(water=0.25)))
    assert world.state(rope).water == pytest.approx([0.25] * 5)
    assert world.state(rope).mass == pytest.approx(1.25 * 0.6)


def test_bad_input_is_named_and_changes_nothing():
    world = world_of("sand")
    sand = world.add_particles(cairn.ParticlesDesc(positions=np.eye(3)))
    before = world.hash()
    with pytest.raises(cairn.InvalidArgumentError, match="2 values for 3 particles"):
        world.set_particle_temperatures(sand, [300, 310])
    with pytest.raises(cairn.InvalidArgumentError, match="shape"):
        world.set_particle_temperatures(sand, [[300, 310, 320]])
    with pytest.raises(ValueError, match="positions"):
        world.add_particles(cairn.ParticlesDesc(positions=np.eye(2)))
    with pytest.raises(cairn.InvalidArgumentError, match="max_speed"):
        world.wind = cairn.Wind(velocity=(99, 0, 0))
    assert world.hash() == before
