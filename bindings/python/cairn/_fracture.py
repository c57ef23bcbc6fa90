"""Bodies that break."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._bodies import Body
from ._math import Vec3Like


@dataclass(frozen=True, slots=True, kw_only=True)
class FractureDesc:
    """How a body is cut into the cells of a Voronoi diagram."""

    pieces: int = 16
    """From 2 to 1024. A cell that holds separate parts of a concave body gives a fragment for each."""
    seed: int = 0
    bond_strength: float = 0
    """Above 0, fixed joints hold neighbours together until the stress between them exceeds this, in Pa."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BreakableDesc:
    """When a body breaks. The first three are those of `FractureDesc`."""

    pieces: int = 16
    seed: int = 0
    bond_strength: float = 0
    impulse: float | None = None
    """Of its contacts in one step, in N·s. By default, what would change its speed by 5 m/s."""
    focus: Vec3Like | None = None
    """In the body's frame. The fragments are smallest around it."""


@dataclass(frozen=True, slots=True, eq=False)
class Fragment:
    """A body, and triangles to draw it with. Its frame is that of the whole."""

    body: Body
    positions: NDArray[np.float32]
    """(n, 3)"""
    normals: NDArray[np.float32]
    """(n, 3)"""
    outer_indices: NDArray[np.uint32]
    """Flat, of the triangles that were the whole's surface."""
    inner_indices: NDArray[np.uint32]
    """Of those that breaking lays bare."""
