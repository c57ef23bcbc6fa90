"""Places in grids of voxels, and edits of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

type VoxelIndexLike = Sequence[int] | NDArray[Any]


class VoxelIndex(NamedTuple):
    """A voxel's place in its grid, or a count of voxels along each axis."""

    x: int = 0
    y: int = 0
    z: int = 0


@dataclass(frozen=True, slots=True)
class VoxelEdit:
    """Gives one value to a block of voxels. A value of 0 empties them."""

    first: VoxelIndexLike = VoxelIndex()
    count: VoxelIndexLike = VoxelIndex(1, 1, 1)
    value: int = 0
