"""What `Queries` is asked, and what it answers. No query sees its `ignore` body."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._bodies import Body, Collider, Filter
from ._math import Pose, Vec3, Vec3Like
from ._shapes import Shape


@dataclass(frozen=True, slots=True)
class Ray:
    """A direction may have any length above zero."""

    origin: Vec3Like
    direction: Vec3Like
    _: KW_ONLY
    max_distance: float = inf
    ignore: Body | None = None


@dataclass(frozen=True, slots=True)
class ShapeCast:
    """A convex shape that moves along a line without turning."""

    shape: Shape
    start: Pose
    direction: Vec3Like
    _: KW_ONLY
    max_distance: float = inf
    ignore: Body | None = None


@dataclass(frozen=True, slots=True)
class ShapeQuery:
    """Finds what overlaps a convex shape, or lies within `max_distance` of it."""

    shape: Shape
    pose: Pose = Pose()
    _: KW_ONLY
    max_distance: float = 0
    ignore: Body | None = None


@dataclass(frozen=True, slots=True)
class PointQuery:
    """Finds the points of surfaces that are closest to a point."""

    point: Vec3Like
    _: KW_ONLY
    max_distance: float = inf
    ignore: Body | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class QueryFilter:
    """Which colliders a query sees. By default, all but triggers."""

    collides_like: Filter | None = None
    """Only those that a collider with this filter would collide with."""
    mask: int | None = None
    """Only those whose `Filter.membership` shares a bit with this, whatever their own mask."""
    include: Sequence[Body] | None = None
    """Only those of these bodies."""
    exclude: Sequence[Body] = ()
    triggers: bool = False


@dataclass(frozen=True, slots=True)
class Hit:
    """Where a query met a collider."""

    body: Body
    collider: Collider
    triangle: int | None
    """Of a mesh or height field."""
    distance: float
    """Along a ray or cast. For an overlap or point, the gap, which is negative by the depth of an overlap."""
    point: Vec3
    """On the collider's surface."""
    normal: Vec3
    """Unit, out of the collider."""
    inside: bool
    """The query began inside the collider, or overlapping it."""


@dataclass(frozen=True, slots=True, eq=False)
class HitArrays:
    """The fields of `Hit`, with a row for each ray. A miss has indices of -1 and an infinite distance."""

    body: NDArray[np.int32]
    """The `index` of each handle."""
    collider: NDArray[np.int32]
    triangle: NDArray[np.int32]
    distance: NDArray[np.float32]
    point: NDArray[np.float32]
    normal: NDArray[np.float32]
    inside: NDArray[np.bool_]
