"""Vectors, rotations and poses. Units are SI, angles are radians, and Y is up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

type Vec3Like = Sequence[float] | NDArray[Any]
type QuatLike = Sequence[float] | NDArray[Any]
type AxesLike = Sequence[bool] | NDArray[Any]


class Vec3(NamedTuple):
    """A vector as the engine returns it. It takes any sequence of three numbers."""

    x: float = 0
    y: float = 0
    z: float = 0


class Quat(NamedTuple):
    """A rotation. Any finite length above zero is accepted, and normalised."""

    x: float = 0
    y: float = 0
    z: float = 0
    w: float = 1

    @staticmethod
    def around(axis: Vec3Like, angle: float) -> "Quat":
        """The right-handed turn about an axis of any length above zero."""
        x, y, z = map(float, axis)
        scale = math.sin(angle / 2) / math.hypot(x, y, z)
        return Quat(x * scale, y * scale, z * scale, math.cos(angle / 2))


class Axes(NamedTuple):
    """A choice among the world's axes."""

    x: bool = False
    y: bool = False
    z: bool = False


ZERO = Vec3()
IDENTITY = Quat()


def _whole[T: (Vec3, Quat)](kind: type[T], values: Vec3Like) -> T:
    """Unlike the class itself, fills in nothing that is missing."""
    return kind._make(map(float, values))


@dataclass(frozen=True, slots=True, init=False)
class Pose:
    """A position and a rotation."""

    position: Vec3
    rotation: Quat

    def __init__(self, position: Vec3Like = ZERO, rotation: QuatLike = IDENTITY) -> None:
        object.__setattr__(self, "position", _whole(Vec3, position))
        object.__setattr__(self, "rotation", _whole(Quat, rotation))


@dataclass(frozen=True, slots=True, init=False)
class Velocity:
    """In world axes: m/s at the centre of mass, and rad/s."""

    linear: Vec3
    angular: Vec3

    def __init__(self, linear: Vec3Like = ZERO, angular: Vec3Like = ZERO) -> None:
        object.__setattr__(self, "linear", _whole(Vec3, linear))
        object.__setattr__(self, "angular", _whole(Vec3, angular))
