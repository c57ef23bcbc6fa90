"""Small scenes, and other things that the tests share."""

import subprocess
import sys
import textwrap

import cairn

DT = 1 / 60
GRAVITY = 9.81
GROUND = cairn.BodyDesc(motion="static", colliders=[cairn.Plane()])


def run(simulation, steps):
    for _ in range(steps):
        simulation.step(DT)


def pile(count=20, device="cpu", **settings):
    """Cubes that tumble on to the ground, which is body 0."""
    world = cairn.World(device=device, settings=cairn.Settings(**settings))
    world.add_body(GROUND)
    cubes = world.add_bodies(
        [
            cairn.BodyDesc(
                position=(0.7 * (i % 4) + 0.1 * (i // 4), 0.3 + 0.6 * (i // 4), 0.05 * (i % 3)),
                angular_velocity=(0.1 * (i % 5), 0, 0.2),
                colliders=[cairn.Box((0.25, 0.25, 0.25))],
            )
            for i in range(count)
        ]
    )
    return world, cubes


def puck_and_slider(device="cpu"):
    """With no gravity: a free body of 2 kg, and one of 4 kg that slides along X."""
    world = cairn.World(device=device, settings=cairn.Settings(gravity=(0, 0, 0), sleep=False))
    puck = world.add_body(mass=2)
    sled = world.add_body(mass=4, position=(0, 5, 0))
    rail = world.add_joint(type=cairn.SliderJoint(), b=sled, anchor=cairn.Pose((0, 5, 0)))
    return world, puck, sled, rail


def python(program, *arguments):
    """Runs it in a process of its own, which must end well, and returns what it printed."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(program), *arguments],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def sled_scene(articulated=True):
    """A body of 2 kg on a rail along X, with two motors."""
    world = cairn.World(device="cpu")
    world.add_joint(type=cairn.SliderJoint(), b=world.add_body(mass=2), anchor=cairn.Pose())
    desc = cairn.describe(world)
    (rail,) = (index for index, node in enumerate(desc.nodes) if node.joints)
    desc.actuators = [
        cairn.Actuator(name="main", joint=rail, coordinate=cairn.Coordinate.X, gain=10, low=-1, high=1),
        cairn.Actuator(name="trim", joint=rail, coordinate=cairn.Coordinate.X),
    ]
    if articulated:
        desc.articulate()
    return desc
