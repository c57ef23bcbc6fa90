"""The nodes of a scene, and the physics on them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from math import inf

from ._articulations import Control
from ._bodies import MassDesc, Motion, Reports
from ._joints import Coordinate, Drive, JointType, Limit, Passive
from ._math import IDENTITY, ZERO, Axes, AxesLike, Pose, Quat, QuatLike, Vec3, Vec3Like, _whole


@dataclass(frozen=True, slots=True, init=False)
class Transform:
    """Scales, then rotates, then translates."""

    translation: Vec3
    rotation: Quat
    scale: Vec3

    def __init__(
        self, translation: Vec3Like = ZERO, rotation: QuatLike = IDENTITY, scale: Vec3Like = (1, 1, 1)
    ) -> None:
        object.__setattr__(self, "translation", _whole(Vec3, translation))
        object.__setattr__(self, "rotation", _whole(Quat, rotation))
        object.__setattr__(self, "scale", _whole(Vec3, scale))


class Fit(StrEnum):
    """What is made of a mesh's vertices."""

    AUTO = auto()
    """A box or a sphere if they make one; else a hull on a dynamic body, and triangles on others."""
    BOX = auto()
    SPHERE = auto()
    HULL = auto()
    TRIANGLES = auto()


@dataclass(frozen=True, slots=True)
class SharedShape:
    """One of `SceneDesc.shapes`."""

    shape: int = 0


@dataclass(frozen=True, slots=True)
class FromMesh:
    """One of `SceneDesc.meshes`. If the collider's node shows it, its morph weights and skin apply."""

    mesh: int = 0
    fit: Fit | str = Fit.TRIANGLES


@dataclass(frozen=True, slots=True)
class FromNode:
    """A collider for each mesh at or below a node, but for those of other bodies."""

    node: int | None = None
    """By default the collider's own. Another is taken as if it stood there."""
    _: KW_ONLY
    fit: Fit | str = Fit.AUTO
    merge: bool = False
    """Makes one collider of them all."""


type ColliderGeometry = FromNode | SharedShape | FromMesh


@dataclass(frozen=True, slots=True)
class NodeCollider:
    """It belongs to the nearest body at or above its node, or is static. Its geometry may stand for it."""

    geometry: ColliderGeometry = FromNode()
    _: KW_ONLY
    pose: Pose = Pose()
    """In the node, whose scale applies."""
    material: int | None = None
    """One of `SceneDesc.materials`."""
    filter: int | None = None
    """One of `SceneDesc.filters`."""
    density: float = 1000
    surface_velocity: Vec3Like = ZERO
    reports: Reports = Reports()
    trigger: bool = False


type NodeColliderLike = NodeCollider | ColliderGeometry


@dataclass(frozen=True, slots=True)
class NodeBody:
    """The fields of `BodyDesc`, but with vectors in the node's axes. Scale moves only the centre of mass."""

    motion: Motion | str = Motion.DYNAMIC
    _: KW_ONLY
    linear_velocity: Vec3Like = ZERO
    angular_velocity: Vec3Like = ZERO
    mass: MassDesc = MassDesc()
    linear_damping: float = 0
    angular_damping: float = 0
    gravity_scale: float = 1
    lock_translation: AxesLike = Axes()
    """This and `lock_rotation` are in the world's axes."""
    lock_rotation: AxesLike = Axes()
    sleep_threshold: float | None = None
    may_sleep: bool = True
    asleep: bool = False
    enabled: bool = True
    continuous: bool = False
    report_sleep: bool = False


@dataclass(frozen=True, slots=True)
class AxisLimit:
    """On several axes it is one constraint: a cylinder or a sphere, or for angles a cone."""

    axes: AxesLike = Axes()
    _: KW_ONLY
    angular: bool = False
    limit: Limit = Limit()


@dataclass(frozen=True, slots=True)
class AxisDrive:
    """A drive on one coordinate."""

    coordinate: Coordinate | int = Coordinate.X
    drive: Drive = Drive()


@dataclass(frozen=True, slots=True)
class ComposedJoint:
    """A joint as any number of limits and drives. What they do not name is free."""

    limits: Sequence[AxisLimit] = ()
    drives: Sequence[AxisDrive] = ()


type JointRules = ComposedJoint | JointType


@dataclass(frozen=True, slots=True)
class NodeJoint:
    """From its node (frame a) to another (frame b). A frame is on the body that carries its node, if any."""

    connected: int = 0
    rules: int = 0
    """One of `SceneDesc.joint_rules`."""
    _: KW_ONLY
    collide_connected: bool = False
    break_force: float = inf
    break_torque: float = inf
    enabled: bool = True
    passive: Passive = Passive()
    closes_loop: bool = False


@dataclass(frozen=True, slots=True)
class NodePair:
    """Two nodes."""

    a: int = 0
    b: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class NodeArticulation:
    """Makes the node's body the root of an articulation, and then each dynamic body below that is in none."""

    self_collision: bool = True
    ignored_pairs: Sequence[NodePair] = ()
    """Of bodies that do not collide, besides jointed ones."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Actuator:
    """How a joint is meant to be controlled: a signal u sets a target to gain × clamp(u, low, high)."""

    name: str = ""
    joint: int = 0
    """The node that has the joint."""
    coordinate: Coordinate | int = Coordinate.AROUND_X
    control: Control | str = Control.EFFORT
    gain: float = 1
    low: float = -inf
    high: float = inf


@dataclass(frozen=True, slots=True)
class CompoundTrigger:
    """Triggers that report as one."""

    parts: Sequence[int] = ()
    """Nodes below this one."""
    filter: int | None = None
    """For the parts that have none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class NodeDesc:
    """All that there is to say of a node."""

    name: str = ""
    """May be empty, or repeat."""
    parent: int | None = None
    transform: Transform = Transform()
    """In the parent."""
    active: bool = True
    """If False, it and all below it are neither simulated nor shown."""
    visible: bool = True
    """If False, it and all below it are only not shown."""

    mesh: int | None = None
    skin: int | None = None
    weights: Sequence[float] = ()
    """Of the mesh's morph targets."""

    body: NodeBody | None = None
    colliders: Sequence[NodeColliderLike] = ()
    compound_trigger: CompoundTrigger | None = None
    joints: Sequence[NodeJoint] = ()
    articulation: NodeArticulation | None = None
