"""Shapes and materials."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import inf

from ._core import HeightField, Hull, TriangleMesh, VoxelGrid
from ._math import Vec3, Vec3Like


@dataclass(frozen=True, slots=True)
class Sphere:
    """A ball about the origin."""

    radius: float = 0.5


@dataclass(frozen=True, slots=True)
class Box:
    """A box about the origin."""

    half_extents: Vec3Like = Vec3(0.5, 0.5, 0.5)


@dataclass(frozen=True, slots=True)
class Capsule:
    """The convex hull of two spheres on the Y axis, at y = ±height / 2."""

    radius: float = 0.5
    height: float = 1
    top_radius: float | None = None
    """Tapers the capsule; `radius` is then the bottom's."""


@dataclass(frozen=True, slots=True)
class Cylinder:
    """A true cylinder along Y, from y = -height / 2 to height / 2. With one radius of 0 it is a cone."""

    radius: float = 0.5
    height: float = 1
    top_radius: float | None = None
    """Tapers the cylinder; `radius` is then the bottom's."""


@dataclass(frozen=True, slots=True)
class Plane:
    """The plane y = 0, facing +Y. One-sided and infinite, it is solid all the way down. It has no mass."""

    half_x: float = inf
    half_z: float = inf
    two_sided: bool = False


@dataclass(frozen=True, slots=True)
class Convex:
    """A hull, scaled along its own axes. Each factor is above zero."""

    hull: Hull
    scale: Vec3Like = Vec3(1, 1, 1)


@dataclass(frozen=True, slots=True)
class Mesh:
    """A triangle mesh, scaled along its own axes. Each factor is above zero."""

    mesh: TriangleMesh
    scale: Vec3Like = Vec3(1, 1, 1)


@dataclass(frozen=True, slots=True)
class Terrain:
    """A height field, centred on the origin in x and z. It has no mass."""

    field: HeightField
    scale: Vec3Like = Vec3(1, 1, 1)
    """A cell's width in x, a factor on heights, and a cell's width in z."""


@dataclass(frozen=True, slots=True)
class Voxels:
    """A grid of voxels, whose first corner is at the origin."""

    grid: VoxelGrid
    scale: Vec3Like = Vec3(1, 1, 1)
    """A voxel's size."""


Shape = Sphere | Box | Capsule | Cylinder | Plane | Convex | Mesh | Terrain | Voxels


@dataclass(frozen=True, slots=True)
class HullFace:
    """A flat polygon on the plane dot(normal, x) = offset. Corners run anticlockwise, seen from outside."""

    normal: Vec3
    offset: float
    corners: list[int]


class Combine(StrEnum):
    """How two colliders' coefficients combine. If they disagree, the mode listed first wins."""

    AVERAGE = auto()
    MINIMUM = auto()
    MAXIMUM = auto()
    MULTIPLY = auto()
    ANY = auto()
    """The other collider's mode; the average if it has none either."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Material:
    """How a surface grips and bounces."""

    friction: float = 0.6
    """While sliding."""
    static_friction: float | None = None
    """Before sliding starts; by default `friction`."""
    restitution: float = 0
    """From 0 to 1."""
    rolling_resistance: float = 0
    """Limit of the torque against rolling, as a share of normal force × radius."""
    friction_combine: Combine | str = Combine.ANY
    restitution_combine: Combine | str = Combine.ANY
