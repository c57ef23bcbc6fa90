"""What a renderer reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import Any

from numpy.typing import NDArray

from ._bodies import Body
from ._math import ZERO, Vec3Like
from ._settings import DeviceKind

type Mat4Like = Sequence[float] | NDArray[Any]

IDENTITY_MATRIX = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
"""An affine map is 16 numbers, by columns, as glTF and GPUs store it."""

NO_BODY = -1
"""In `RenderPoses.visual_bodies`, a slot whose body is None or was removed."""


class PoseFlag(IntFlag):
    """The bits of a pose's fourth number, as in `poses.current[:, 3].view("int32")`."""

    EXISTS = 1
    ENABLED = 2
    DYNAMIC = 4
    KINEMATIC = 8
    ASLEEP = 16


@dataclass(frozen=True, slots=True)
class Visual:
    """Something drawn that follows a body."""

    body: Body | None = None
    """None leaves the slot empty."""
    local: Mat4Like = IDENTITY_MATRIX
    """From its own frame to the body's."""
    low: Vec3Like = ZERO
    """With `high`, a box around it, in its own frame."""
    high: Vec3Like = ZERO


@dataclass(frozen=True, slots=True, eq=False)
class RenderPoses:
    """Views that change only when the world next publishes, and keep their memory alive.

    On the host they are read-only NumPy arrays. On CUDA, give them to a framework's `from_dlpack`.
    """

    device: DeviceKind
    """Where they are."""
    previous: Any
    """(row, 8), before the last step: position, `PoseFlag` bits and rotation."""
    current: Any
    """The same, now. A body's row is its handle's `index`, plus `world * poses_per_world` in an ensemble."""
    visual_bodies: Any
    """(slot,) integers: its body's row, or `NO_BODY`."""
    matrices: Any
    """(slot, 16), from the visual to the world, by columns. None unless asked for."""
    bounds: Any
    """(slot, 8), around both poses: low corner, `PoseFlag` bits, high corner, 0. None unless asked for."""
    vertices: Any
    """(vertex, 8): position, the bits of its deformable's `index`, normal, temperature. None without any."""
    indices: Any
    """Of triangles, flat, and counted from their world's first vertex. Those not in use have no area."""
    particles: Any
    """(slot, 8): position, radius or 0, the bits of group, substance and kind, temperature. Or None."""
    worlds: int
    poses_per_world: int
    visuals_per_world: int
    vertices_per_world: int
    indices_per_world: int
    particles_per_world: int
    epoch: int
    """Changes when the arrays move. Views of an earlier epoch no longer follow the world."""
    revision: int
    """Changes when their contents may have."""


@dataclass(frozen=True, slots=True)
class Transfers:
    """What has crossed between the host and GPUs."""

    uploads: int
    uploaded_bytes: int
    readbacks: int
    read_back_bytes: int
