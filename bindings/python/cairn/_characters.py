"""Bodies that walk."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ._bodies import Collider
from ._math import Pose, Vec3, Vec3Like


@dataclass(frozen=True, slots=True, kw_only=True)
class CharacterDesc:
    """How a kinematic body walks."""

    up: Vec3Like = Vec3(0, 1, 0)
    skin: float = 0.02
    """The gap that it keeps to everything."""
    step_height: float = 0.3
    slope_limit: float = 0.7854
    """The steepest ground that it stands on, in radians."""
    snap_distance: float = 0.3
    """It stays on ground that falls away by up to this in one move."""
    gravity_scale: float = 1
    """With 0, it goes up and down only as it is told."""
    mass: float = 80
    """It weighs on dynamic bodies with this."""
    strength: float = 500
    """The most that it pushes them with, in newtons."""


@dataclass(frozen=True, slots=True, order=True)
class Character:
    """Names a character until it, or its body, is removed."""

    index: int
    generation: int
    world: int


class Footing(StrEnum):
    """What a character has under its feet."""

    AIRBORNE = auto()
    GROUNDED = auto()
    SLIDING = auto()
    """On ground that is too steep."""


@dataclass(frozen=True, slots=True)
class CharacterState:
    """As its last move, or the last step, left it."""

    pose: Pose
    velocity: Vec3
    """With that of what carries it."""
    footing: Footing
    ground: Collider | None
    ground_normal: Vec3
    obstacle: Collider | None
    """The last wall or ceiling that stood in its way in that move."""
    obstacle_normal: Vec3
