"""Bodies and colliders."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from math import inf

from ._math import IDENTITY, ZERO, Axes, AxesLike, Pose, Quat, QuatLike, Vec3, Vec3Like, Velocity
from ._shapes import Material, Shape, Sphere


@dataclass(frozen=True, slots=True, order=True)
class Body:
    """Names a body until it is removed. Its `index` is its row in an ensemble's arrays."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True, order=True)
class Collider:
    """Names a collider until it, or its body, is removed."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True)
class Filter:
    """Two colliders collide if each one's `membership` shares a bit with the other's `mask`."""

    membership: int = 1
    mask: int = 2**64 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Reports:
    """The events that a collider asks for. A pair reports what either of its colliders asks."""

    touch: bool = False
    """The begin and end of each contact."""
    persist: bool = False
    """Those, and each step between them while either body is awake. Triggers too."""
    impact_speed: float = inf
    """Impacts that close faster than this, m/s."""


@dataclass(frozen=True, slots=True)
class ColliderDesc:
    """A shape on a body, placed in the body's frame. A shape alone may stand for it."""

    shape: Shape = Sphere()
    _: KW_ONLY
    position: Vec3Like = ZERO
    rotation: QuatLike = IDENTITY
    density: float = 1000
    """kg/m³; 0 adds no mass."""
    material: Material = Material()
    filter: Filter = Filter()
    surface_velocity: Vec3Like = ZERO
    """Friction carries things along at this velocity, in the collider's axes, as a conveyor belt does."""
    reports: Reports = Reports()
    trigger: bool = False
    """A trigger has no mass and touches nothing, but reports the other bodies' colliders that overlap it."""
    trigger_group: int = 0
    """A body's triggers with one number form a compound."""


type ColliderDescLike = ColliderDesc | Shape


class Motion(StrEnum):
    """What moves a body."""

    STATIC = auto()
    """Never moves."""
    KINEMATIC = auto()
    """Keeps the velocity that it is given, whatever it meets."""
    DYNAMIC = auto()
    """Moved by gravity, forces and contacts."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BodyDesc:
    """All that there is to say of a body."""

    motion: Motion | str = Motion.DYNAMIC
    position: Vec3Like = ZERO
    rotation: QuatLike = IDENTITY
    linear_velocity: Vec3Like = ZERO
    angular_velocity: Vec3Like = ZERO
    colliders: Sequence[ColliderDescLike] = ()
    """Several make a compound."""

    mass: float | None = None
    """In kg; may be infinite. By default the colliders' mass, or 1 kg if they have none."""
    center_of_mass: Vec3Like | None = None
    """In the body's frame. By default the colliders' centre of mass."""
    inertia: Vec3Like | None = None
    """Principal moments in kg·m². By default the colliders', scaled to a finite `mass`."""
    inertia_rotation: QuatLike = IDENTITY
    """The axes of a given `inertia`, in the body's frame."""

    linear_damping: float = 0
    """1/s"""
    angular_damping: float = 0
    """1/s"""
    gravity_scale: float = 1
    lock_translation: AxesLike = Axes()
    lock_rotation: AxesLike = Axes()

    sleep_threshold: float | None = None
    """The speed of its fastest point below which it may sleep. By default 0.05 m/s × length scale."""
    may_sleep: bool = True
    asleep: bool = False
    """Starts at rest until something wakes it."""
    enabled: bool = True
    """A disabled body neither moves nor collides."""
    continuous: bool = False
    """No body tunnels through static ones. This one does not pass through moving ones either."""
    report_sleep: bool = False
    """Asks for an event whenever it falls asleep or wakes."""


@dataclass(frozen=True, slots=True)
class MassDesc:
    """The fields of `BodyDesc` with these names. What is left out follows from the colliders."""

    mass: float | None = None
    _: KW_ONLY
    center_of_mass: Vec3Like | None = None
    inertia: Vec3Like | None = None
    inertia_rotation: QuatLike = IDENTITY


@dataclass(frozen=True, slots=True)
class BodyState:
    """The pose is that of the body's frame, not of its centre of mass."""

    pose: Pose
    velocity: Velocity
    awake: bool
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class MassProperties:
    """In the body's frame."""

    mass: float
    center_of_mass: Vec3
    inertia: Vec3
    """Principal moments about the centre."""
    inertia_rotation: Quat
