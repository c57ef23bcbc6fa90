"""What a scene looks like. Physics reads only the geometry."""

import builtins
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from numpy.typing import NDArray

type ColorLike = Sequence[float] | NDArray[Any]
type Numbers = Sequence[Any] | NDArray[Any]
"""The engine takes any array or nested sequence, and returns a read-only array."""


class Color(NamedTuple):
    """Linear, and not premultiplied."""

    r: float = 1
    g: float = 1
    b: float = 1
    a: float = 1


class Wrap(StrEnum):
    """What a texture shows beyond its edge."""

    REPEAT = auto()
    MIRROR = auto()
    CLAMP = auto()


@dataclass(frozen=True, slots=True)
class Texture:
    """A picture as its file holds it, such as a PNG or a JPEG."""

    bytes: builtins.bytes
    _: KW_ONLY
    wrap_u: Wrap | str = Wrap.REPEAT
    wrap_v: Wrap | str = Wrap.REPEAT
    nearest: bool = False
    """Magnified without blending."""


class Transparency(StrEnum):
    """What a colour's alpha does."""

    OPAQUE = auto()
    MASK = auto()
    BLEND = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Appearance:
    """The look of a surface."""

    name: str = ""
    color: ColorLike = Color()
    texture: Texture | None = None
    """Multiplies `color`."""
    metallic: float = 0
    roughness: float = 0.6
    transparency: Transparency | str = Transparency.OPAQUE
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    """Asks other viewers to draw the backs of its triangles, as ours always does."""


@dataclass(frozen=True, slots=True)
class Influence:
    """How much one of a skin's joints moves a vertex."""

    joint: int = 0
    """A place in `Skin.joints`."""
    weight: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class Primitive:
    """Triangles of one appearance. Each list but `indices` is empty, or follows `positions`."""

    positions: Numbers = ()
    """(n, 3)"""
    indices: Numbers = ()
    """Three to a triangle, anticlockwise from the front. They come back flat."""
    _: KW_ONLY
    normals: Numbers = ()
    """(n, 3)"""
    texcoords: Numbers = ()
    """(n, 2), of the appearance's texture."""
    colors: Numbers = ()
    """(n, 4)"""
    morph_targets: Sequence[Numbers] = ()
    """Each is a displacement of every vertex."""
    influences: Sequence[Influence] = ()
    """Equally many for each vertex, one after another."""
    appearance: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class SceneMesh:
    """What a node shows."""

    name: str = ""
    primitives: Sequence[Primitive] = ()
    weights: Sequence[float] = ()
    """Of the morph targets, where a node gives none."""


@dataclass(frozen=True, slots=True, eq=False)
class Skin:
    """The nodes that deform a mesh."""

    joints: Numbers = ()
    inverse_binds: Numbers = ()
    """(joint, 16), by columns."""
