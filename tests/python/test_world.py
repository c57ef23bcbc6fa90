import dataclasses
import math
import pickle

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import DT, GRAVITY, GROUND, pile, puck_and_slider, run


def test_a_ball_falls_and_rests(device):
    world = cairn.World(device=device)
    world.add_body(GROUND)
    ball = world.add_body(position=np.array([0, 2, 0]), colliders=[cairn.Sphere(0.5)])
    assert world.device.kind == device
    run(world, 30)
    assert world.velocity(ball).linear == approx((0, -GRAVITY / 2, 0), rel=1e-4)
    run(world, 40)
    assert world.pose(ball).position.y == approx(0.5, abs=0.005)
    (contact,) = world.contacts(ball)
    assert contact.normal_force == approx(world.mass_properties(ball).mass * GRAVITY, rel=0.02)
    assert world.contacts() == [contact]
    assert world.validate() == []


def test_a_description_comes_back_as_it_was_given(world):
    collider = cairn.ColliderDesc(
        cairn.Capsule(0.25, 2, top_radius=0.125),
        position=(1, 2, 3),
        density=8,
        material=cairn.Material(friction=0.25, static_friction=0.5, restitution_combine="maximum"),
        filter=cairn.Filter(2**63, 5),
        reports=cairn.Reports(touch=True, impact_speed=2),
    )
    desc = cairn.BodyDesc(
        position=(4, 5, 6), colliders=[collider], mass=3, lock_rotation=(True, False, True), continuous=True
    )
    body = world.add_body(desc)
    assert world.description(body) == desc
    (handle,) = world.colliders(body)
    assert world.description(handle) == collider
    assert world.description(handle).material.restitution_combine is cairn.Combine.MAXIMUM
    assert world.body_of(handle) == body


def test_each_edit_sets_what_it_names(world):
    body = world.add_body()
    collider = world.add_collider(body, cairn.Box())
    world.set_mass(body, cairn.MassDesc(3, inertia=(1, 2, 2)))
    world.set_damping(body, linear=1, angular=2)
    world.set_gravity_scale(body, scale=0.5)
    world.set_locks(body, translation=(True, False, False), rotation=(False, True, False))
    world.set_continuous(body, np.True_)
    world.set_sleep(body, may_sleep=False, threshold=0.25)
    world.set_report_sleep(body, True)
    world.set_motion(body, cairn.Motion.KINEMATIC)
    world.set_shape(collider, cairn.Cylinder(1, 2))
    world.set_local_pose(collider, cairn.Pose((0, 1, 0)))
    world.set_density(collider, 5)
    world.set_material(collider, cairn.Material(friction=0.5))
    world.set_filter(collider, cairn.Filter(2, 4))
    world.set_surface_velocity(collider, (1, 0, 0))
    world.set_reports(collider, cairn.Reports(touch=True))
    world.set_pose(body, cairn.Pose((1, 2, 3)))
    world.set_enabled(body, False)
    assert world.description(body) == cairn.BodyDesc(
        motion="kinematic",
        position=(1, 2, 3),
        mass=3,
        inertia=(1, 2, 2),
        linear_damping=1,
        angular_damping=2,
        gravity_scale=0.5,
        lock_translation=(True, False, False),
        lock_rotation=(False, True, False),
        continuous=True,
        may_sleep=False,
        sleep_threshold=0.25,
        report_sleep=True,
        enabled=False,
        colliders=[
            cairn.ColliderDesc(
                cairn.Cylinder(1, 2),
                position=(0, 1, 0),
                density=5,
                material=cairn.Material(friction=0.5),
                filter=cairn.Filter(2, 4),
                surface_velocity=(1, 0, 0),
                reports=cairn.Reports(touch=True),
            )
        ],
    )
    world.remove_collider(collider)
    assert collider not in world and body in world


def test_impulses_and_forces_follow_newton():
    world, puck, _, _ = puck_and_slider()
    world.set_mass(puck, cairn.MassDesc(2, inertia=(4, 4, 4)))
    world.apply_impulse(puck, (2, 0, 0))
    world.apply_impulse(puck, (0, 4, 0), point=(1, 0, 0))
    assert world.velocity(puck) == cairn.Velocity((1, 2, 0), (0, 0, 1))
    world.set_velocity(puck, cairn.Velocity())
    world.apply_angular_impulse(puck, (4, 0, 0))
    world.apply_force(puck, (0, 0, 20))
    world.apply_force(puck, (0, 20, 0), point=(2, 0, 0))
    world.apply_torque(puck, (0, 80, 0))
    world.step(0.1, substeps=8)
    assert world.velocity(puck).linear == approx((0, 1, 1), abs=1e-4)
    assert world.velocity(puck).angular == approx((1, 2, 1), abs=1e-3)


def test_drives_and_limits_take_the_main_coordinate_or_a_named_one():
    world, _, sled, rail = puck_and_slider()
    world.set_drive(rail, cairn.Drive(effort=8))
    run(world, 60)
    assert world.state(rail).main.velocity == approx(2, rel=1e-3)
    assert world.state(rail)[cairn.Coordinate.X] == world.states([rail])[0].main
    world.set_limit(rail, cairn.Limit(0, 1.5))
    world.set_limit(rail, cairn.Limit(), cairn.Coordinate.Y)
    world.set_drive(rail, cairn.Drive(damping=math.inf, velocity=1), cairn.Coordinate.Y)
    run(world, 60)
    assert world.pose(sled).position == approx((1.5, 6, 0), abs=0.01)
    world.remove_joint(rail)
    assert rail not in world and world.joints() == []


def test_a_six_axis_joint_holds_a_weight_until_it_breaks(world):
    weight = world.add_body(mass=2)
    held = [cairn.Freedom(cairn.LOCKED)] * 3
    desc = cairn.JointDesc(cairn.SixAxisJoint(linear=held), break_force=100)
    (joint,) = world.add_joints([cairn.IndexedJoint(b=0, desc=desc)], [weight])
    run(world, 20)
    assert world.state(joint).force == approx((0, 2 * GRAVITY, 0), abs=0.1)
    world.apply_force(weight, (0, -1000, 0))
    world.step(DT)
    assert [event.joint for event in world.take_events().breaks] == [joint]
    assert world.state(joint).broken


def test_events_tell_of_a_fall_through_a_trigger(world):
    world.add_body(GROUND)
    gate = world.add_body(
        motion="static", position=(0, 2, 0), colliders=[cairn.ColliderDesc(cairn.Box(), trigger=True)]
    )
    reporting = cairn.ColliderDesc(cairn.Sphere(0.1), reports=cairn.Reports(touch=True, impact_speed=1))
    ball = world.add_body(position=(0, 3, 0), colliders=[reporting], report_sleep=True)
    run(world, 27)
    assert [(each.trigger_body, each.body) for each in world.overlaps()] == [(gate, ball)]
    run(world, 120)
    events = world.take_events()
    assert [event.phase for event in events.triggers] == [cairn.Phase.BEGIN, cairn.Phase.END]
    assert events.impacts[0].speed == approx(math.sqrt(2 * GRAVITY * 2.9), rel=0.03)
    assert [(event.body, event.awake) for event in events.sleeps] == [(ball, False)]
    assert events.lost is None and world.take_events().contacts == []


def test_the_state_array_has_a_row_for_each_body():
    world, cubes = pile(6)
    run(world, 10)
    rows = [
        [*state.pose.position, *state.pose.rotation, *state.velocity.linear, *state.velocity.angular]
        for state in world.states(cubes)
    ]
    assert world.state_array(cubes).dtype == np.float32
    assert world.state_array(cubes).tolist() == rows
    assert world.state_array([]).shape == (0, 13)
    assert world.bodies()[1:] == cubes and world.stats().bodies == 7


def test_settings_are_replaced_whole(world):
    ball = world.add_body()
    with pytest.raises(dataclasses.FrozenInstanceError):
        world.settings.substeps = 8
    world.settings = dataclasses.replace(world.settings, gravity=(6, 0, 0))
    world.step(0.5)
    assert world.velocity(ball).linear == approx((3, 0, 0))


def test_the_origin_is_kept_in_double_precision(world):
    body = world.add_body(position=(10, 0, 0))
    world.origin = (1e12 + 0.25, 0, 0)
    world.shift_origin((8, 0, 0))
    assert world.origin == (1e12 + 8.25, 0, 0)
    assert world.pose(body).position == (2, 0, 0)
    assert world.translation_from((1e12, 0, 1)) == (8.25, 0, -1)


def test_handles_and_errors_can_be_pickled(world):
    body = world.add_body()
    assert pickle.loads(pickle.dumps(body)) in world
    assert {body: 1}[world.bodies()[0]] == 1
    error = pickle.loads(pickle.dumps(cairn.StaleHandleError("gone")))
    assert (error.code, str(error)) == (cairn.ErrorCode.STALE_HANDLE, "gone")


def test_threads_and_lanes_change_no_bit():
    worlds = [
        pile(device=cairn.DeviceOptions("cpu", threads=n, lanes=lanes))[0] for n, lanes in [(1, 1), (2, 4)]
    ]
    before = worlds[0].hash()
    for world in worlds:
        run(world, 60)
    assert worlds[0].hash() == worlds[1].hash() != before
