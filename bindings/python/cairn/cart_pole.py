"""The cart and pole of Barto, Sutton and Anderson (1983), as two bodies and two joints."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bodies import Body
from ._core import World
from ._joints import HingeJoint, Joint, SliderJoint
from ._math import Pose, Quat
from ._settings import Settings

GRAVITY = 9.8
CART_MASS = 1.0
POLE_MASS = 0.1
HALF_LENGTH = 0.5
"""From the hinge to the pole's centre."""


@dataclass(frozen=True, slots=True)
class CartPole:
    """A prototype for an ensemble. Its state is the position and velocity of each of its joints."""

    world: World
    cart: Body
    pole: Body
    rail: Joint
    """Its coordinate is `X`, whose effort pushes the cart."""
    hinge: Joint
    """Its coordinate is `AROUND_X`: 0 when upright, and positive when the pole leans towards +x."""

    @staticmethod
    def build() -> "CartPole":
        """At rest at the origin, with the pole upright."""
        world = World(device="cpu", settings=Settings(gravity=(0, -GRAVITY, 0), sleep=False))
        rod_inertia = POLE_MASS * HALF_LENGTH**2 / 3
        cart = world.add_body(mass=CART_MASS)
        pole = world.add_body(position=(0, HALF_LENGTH, 0), mass=POLE_MASS, inertia=(rod_inertia,) * 3)
        rail = world.add_joint(type=SliderJoint(), b=cart, anchor=Pose())
        x_along_minus_z = Quat.around((0, 1, 0), math.pi / 2)
        hinge = world.add_joint(type=HingeJoint(), a=cart, b=pole, anchor=Pose(rotation=x_along_minus_z))
        return CartPole(world, cart, pole, rail, hinge)

    @staticmethod
    def body_states(states: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The cart's and the pole's rows of `Ensemble.body_states`, for rows of (x, x', θ, θ')."""
        x, speed, angle, spin = np.asarray(states).T
        zero, one = np.zeros_like(x), np.ones_like(x)
        across, up = HALF_LENGTH * np.sin(angle), HALF_LENGTH * np.cos(angle)
        cart = [(x, zero, zero), (zero, zero, zero, one), (speed, zero, zero), (zero, zero, zero)]
        pole = [
            (x + across, up, zero),
            (zero, zero, -np.sin(angle / 2), np.cos(angle / 2)),
            (speed + spin * up, -spin * across, zero),
            (zero, zero, -spin),
        ]
        return np.concatenate(cart, dtype=np.float32).T, np.concatenate(pole, dtype=np.float32).T
