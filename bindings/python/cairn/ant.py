"""The four-legged ant of Schulman, Moritz, Levine, Jordan and Abbeel (2015), with Gymnasium's dimensions."""

import math
from dataclasses import dataclass

from ._articulations import Articulation
from ._bodies import Body, ColliderDesc
from ._core import World
from ._joints import HingeJoint, Limit, Passive
from ._math import Pose, Quat
from ._settings import Settings
from ._shapes import Capsule, Material, Plane, Sphere

HEIGHT = 0.75
DENSITY = 5.0
GRIP = Material(friction=1)
ROTOR = Passive(armature=1, damping=1)
LEGS = ((1, 1, 1), (-1, 1, -1), (-1, -1, -1), (1, -1, 1))
"""The signs of each leg's x and y, and of the angle at which its foot points down."""


def _bone(x: float, y: float) -> ColliderDesc:
    """From its body's origin to (x, y, 0)."""
    return ColliderDesc(
        Capsule(0.08, math.hypot(x, y)),
        position=(x / 2, y / 2, 0),
        rotation=Quat.around((0, 0, 1), math.atan2(-x, y)),
        density=DENSITY,
        material=GRIP,
    )


def _add_hinge(world: World, a: Body, b: Body, axis: Quat, degrees: tuple[float, float]) -> None:
    """At the origin of b."""
    limit = Limit(*sorted(map(math.radians, degrees)))
    anchor = Pose(world.pose(b).position, axis)
    world.add_joint(type=HingeJoint(limit), a=a, b=b, anchor=anchor, passive=ROTOR)


@dataclass(frozen=True, slots=True)
class Ant:
    """A prototype for an ensemble, with Z up. Its degrees of freedom are each leg's hip and ankle in turn."""

    world: World
    torso: Body
    articulation: Articulation

    @staticmethod
    def build() -> "Ant":
        """At rest above a floor, with its feet bent down by a radian."""
        world = World(device="cpu", settings=Settings(gravity=(0, 0, -9.81), substeps=1, sleep=False))
        floor = ColliderDesc(Plane(), rotation=Quat.around((1, 0, 0), math.pi / 2), material=GRIP)
        world.add_body(motion="static", colliders=[floor])
        shell = ColliderDesc(Sphere(0.25), density=DENSITY, material=GRIP)
        hips = [_bone(0.2 * x, 0.2 * y) for x, y, _ in LEGS]
        torso = world.add_body(position=(0, 0, HEIGHT), colliders=[shell, *hips])
        for x, y, down in LEGS:
            thigh = world.add_body(position=(0.2 * x, 0.2 * y, HEIGHT), colliders=[_bone(0.2 * x, 0.2 * y)])
            foot = world.add_body(position=(0.4 * x, 0.4 * y, HEIGHT), colliders=[_bone(0.4 * x, 0.4 * y)])
            _add_hinge(world, torso, thigh, Quat.around((0, 1, 0), -math.pi / 2), (-30, 30))
            across = Quat.around((0, 0, 1), math.atan2(down * x, -down * y))
            _add_hinge(world, thigh, foot, across, (30 * down, 70 * down))
        articulation = world.add_articulation(root=torso, self_collision=False)
        world.set_dof_positions(articulation, [angle for _, _, down in LEGS for angle in (0, down)])
        return Ant(world, torso, articulation)
