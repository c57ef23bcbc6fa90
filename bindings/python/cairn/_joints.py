"""Joints, their limits and drives, and their readings."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from math import inf

from ._bodies import Body
from ._math import Axes, AxesLike, Pose, Vec3


@dataclass(frozen=True, slots=True)
class Limit:
    """A range for one coordinate, in metres or radians. Equal ends lock it."""

    low: float = -inf
    high: float = inf
    _: KW_ONLY
    stiffness: float = inf
    """Beyond the range, in N/m or N·m/rad. Infinite makes the limit hard."""
    damping: float = 0
    """Beyond the range of a soft limit."""


LOCKED = Limit(0, 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Drive:
    """Applies stiffness × (position - q) + damping × (velocity - q') + effort to a coordinate q."""

    stiffness: float = 0
    damping: float = 0
    """Infinite makes a motor that holds its velocity as far as `max_force` allows."""
    position: float = 0
    velocity: float = 0
    effort: float = 0
    max_force: float = inf
    rated_speed: float = inf
    """Damps the coordinate by max_force / rated_speed, so that at full force it settles at this speed."""
    per_mass: bool = False
    """Multiplies stiffness and damping by the mass or inertia that the coordinate moves."""


class Coordinate(IntEnum):
    """What a joint measures of frame b, in frame a. It also indexes an ensemble's arrays."""

    X = 0
    Y = 1
    Z = 2
    AROUND_X = 3
    AROUND_Y = 4
    AROUND_Z = 5
    DISTANCE = 6
    """Between the frames' origins."""
    CONE = 7
    """The angle between the frames' twist axes."""


@dataclass(frozen=True, slots=True)
class Freedom:
    """The limit and the drive of one coordinate."""

    limit: Limit = Limit()
    drive: Drive = Drive()


@dataclass(frozen=True, slots=True, kw_only=True)
class SixAxisJoint:
    """The joint that all others are made of. Whatever is not limited is free."""

    linear: Sequence[Freedom] = (Freedom(),) * 3
    angular: Sequence[Freedom] = (Freedom(),) * 3
    """The rotation is a twist, which counts whole turns, and then a swing of less than half a turn."""
    distance: Freedom = Freedom()
    distance_axes: AxesLike = Axes(True, True, True)
    """Leaving one out measures the distance from that axis."""
    cone: Freedom = Freedom()
    cone_includes_twist: bool = False
    """Makes `cone` the whole angle of the rotation."""
    twist: Coordinate | None = None
    """One of the three `AROUND` coordinates. By default the first whose limit is widest."""


@dataclass(frozen=True, slots=True)
class FixedJoint:
    """Leaves nothing free."""


@dataclass(frozen=True, slots=True)
class HingeJoint:
    """Turns about X, which is its main coordinate."""

    limit: Limit = Limit()
    drive: Drive = Drive()


@dataclass(frozen=True, slots=True)
class SliderJoint:
    """Slides along X, which is its main coordinate."""

    limit: Limit = Limit()
    drive: Drive = Drive()


@dataclass(frozen=True, slots=True)
class BallJoint:
    """Its main coordinate is the twist about X."""

    cone: float = inf
    """How far the two X axes may part, in radians."""
    twist: Limit = Limit()


@dataclass(frozen=True, slots=True)
class DistanceJoint:
    """Limits and drives the distance between the frames, which is its main coordinate."""

    limit: Limit = Limit(1, 1)
    drive: Drive = Drive()


@dataclass(frozen=True, slots=True)
class RopeJoint:
    """Keeps the frames within a distance."""

    length: float = 1


@dataclass(frozen=True, slots=True)
class SpringJoint:
    """A spring and a damper between the frames."""

    length: float = 1
    stiffness: float = 100
    """N/m"""
    damping: float = 0
    """N·s/m"""


JointType = (
    FixedJoint | HingeJoint | SliderJoint | BallJoint | DistanceJoint | RopeJoint | SpringJoint | SixAxisJoint
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Passive:
    """What a joint does by itself on each free axis, beside its drives. It acts only in an articulation."""

    armature: float = 0
    """The inertia of a geared rotor as the joint feels it, in kg·m² or kg."""
    damping: float = 0
    friction: float = 0
    stiffness: float = 0
    rest: float = 0
    """Where the spring is slack. For a ball joint it must be zero."""


@dataclass(frozen=True, slots=True)
class JointDesc:
    """Holds frame b to frame a. A body that is left out is the world, and at least one is dynamic."""

    type: JointType = FixedJoint()
    a: Body | None = None
    b: Body | None = None
    _: KW_ONLY
    frame_a: Pose = Pose()
    frame_b: Pose = Pose()
    """Each in its body's frame."""
    anchor: Pose | None = None
    """Sets both frames instead, from a pose in world space and where the bodies are now."""
    collide_connected: bool = False
    break_force: float = inf
    """N"""
    break_torque: float = inf
    """N·m"""
    enabled: bool = True
    passive: Passive = Passive()
    closes_loop: bool = False
    """No articulation takes it into its tree."""


@dataclass(frozen=True, slots=True)
class IndexedJoint:
    """A joint of a scene whose bodies have no handles yet. It names them by their places in a list."""

    a: int | None = None
    b: int | None = None
    desc: JointDesc = JointDesc()


@dataclass(frozen=True, slots=True, order=True)
class Joint:
    """Names a joint until it is removed. Its `index` is its row in an ensemble's arrays."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True)
class CoordinateState:
    """The reading of one coordinate."""

    position: float
    velocity: float
    drive_force: float


@dataclass(frozen=True, slots=True)
class JointState:
    """The readings of a joint. Index it with a `Coordinate`."""

    main: CoordinateState
    """Zero for a fixed joint; for a six-axis joint, the twist."""
    coordinates: tuple[CoordinateState, ...]
    force: Vec3
    """On body b, in world axes, at the end of the last step that solved it."""
    torque: Vec3
    """Likewise, about the origin of frame b."""
    broken: bool

    def __getitem__(self, coordinate: Coordinate) -> CoordinateState:
        return self.coordinates[coordinate]
