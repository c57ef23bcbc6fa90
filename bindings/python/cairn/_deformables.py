"""Soft bodies, cloth and rope."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._bodies import Body, Filter
from ._core import DeformableMesh
from ._heat import Fibers
from ._math import ZERO, Vec3, Vec3Like


class ElementKind(StrEnum):
    """What a `DeformableMesh` is made of."""

    TETRAHEDRON = auto()
    TRIANGLE = auto()
    SEGMENT = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class SoftMaterial:
    """What a soft body is made of."""

    young_modulus: float = 1e5
    """Pa"""
    poisson_ratio: float = 0.4
    """From 0 to less than 0.5."""
    density: float = 1000
    """kg/m³"""
    damping: float = 0.01
    """Viscosity over stiffness, s."""


class SoftPreset(StrEnum):
    """For `soft_material`."""

    RUBBER = auto()
    JELLY = auto()
    FLESH = auto()
    FOAM = auto()
    SILICONE = auto()
    STIFF = auto()


@dataclass(frozen=True, slots=True)
class SoftBody:
    """An elastic solid of tetrahedra."""

    mesh: DeformableMesh
    material: SoftMaterial = SoftMaterial()
    thickness: float = 0.01
    """It collides as if its boundary were a sheet of this thickness."""


@dataclass(frozen=True, slots=True)
class Cloth:
    """A woven sheet of triangles."""

    mesh: DeformableMesh
    _: KW_ONLY
    density: float = 0.2
    """kg/m²"""
    stretch: float = 1e4
    """Tension over strain along the threads, N/m. It may be infinite."""
    shear: float = 20
    """N/m. It may be infinite."""
    bending: float = 2e-5
    """Moment per width over curvature, N m."""
    damping: float = 0.01
    """Viscosity over stiffness, s."""
    strength: float = inf
    """A triangle tears under this tension, N/m."""
    thickness: float = 0.01
    drag: float = 1
    """With `lift`, its coefficients in the air."""
    lift: float = 0.5
    fibers: Fibers | None = None


@dataclass(frozen=True, slots=True)
class Rope:
    """A rope or a rod, of segments."""

    mesh: DeformableMesh
    _: KW_ONLY
    radius: float = 0.015
    density: float = 0.6
    """kg/m"""
    stretch: float = 1e5
    """Tension over strain, EA, in N. It may be infinite."""
    bending: float = 2e-3
    """Moment over curvature, EI, in N m²."""
    twist: float = 2e-3
    """Torque over twist per length, GJ, in N m²."""
    damping: float = 0.01
    """Viscosity over stiffness, s."""
    strength: float = inf
    """A segment breaks under this tension, N."""
    keeps_shape: bool = False
    """It springs back to the curve of its mesh, and not to a straight line."""
    drag: float = 1.2
    """Its coefficient in air that crosses it."""
    fibers: Fibers | None = None


DeformableForm = SoftBody | Cloth | Rope


@dataclass(frozen=True, slots=True)
class DeformableDesc:
    """A soft body, a cloth or a rope, and how it meets the world."""

    form: DeformableForm
    _: KW_ONLY
    friction: float = 0.6
    filter: Filter = Filter()
    self_collision: bool = False
    penetration_free: bool = False
    """Nothing of it ever passes through itself or another deformable. This implies `self_collision`."""
    substeps: int | None = None
    """It takes at least so many in a step: by default 16, and 64 for a rope. They bound its stiffness."""
    gravity_scale: float = 1
    linear_damping: float = 0.05
    """1/s"""
    wind: Vec3Like = ZERO
    """Of the air about a cloth or a rope, on top of the world's."""
    air_density: float = 1.2
    """kg/m³"""
    may_sleep: bool = True


type DeformableDescLike = DeformableDesc | DeformableForm


@dataclass(frozen=True, slots=True, order=True)
class Deformable:
    """Names a soft body, a cloth or a rope until it is removed."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True)
class HeldVertex:
    """A vertex that is attached."""

    vertex: int
    body: Body | None
    """None for a pin."""


@dataclass(frozen=True, slots=True, eq=False)
class DeformableState:
    """Copies, which cannot be written."""

    positions: NDArray[np.float32]
    """(n, 3), of the mesh's vertices, in world space."""
    velocities: NDArray[np.float32]
    """(n, 3)"""
    rotations: NDArray[np.float32]
    """(m, 4), of a rope's segments, each of which lies along its own x."""
    held: list[HeldVertex]
    torn: NDArray[np.uint32]
    """The triangles or segments that have given way."""
    temperatures: NDArray[np.float32]
    """These three are by vertex, and empty without `Fibers`. This is that of the outermost fibres left."""
    fibers_left: NDArray[np.float32]
    """From 1 to 0."""
    water: NDArray[np.float32]
    """As a share of the dry mass that it began with."""
    mass: float
    center_of_mass: Vec3
    """Of mass."""
    velocity: Vec3
    awake: bool


@dataclass(frozen=True, slots=True, eq=False)
class DeformableSurface:
    """What to draw, in world space."""

    positions: NDArray[np.float32]
    """(n, 3)"""
    normals: NDArray[np.float32]
    """(n, 3)"""
    indices: NDArray[np.uint32]
    """Flat. A triangle that is torn has one index thrice."""


@dataclass(frozen=True, slots=True)
class SurfaceRange:
    """Where a deformable's surface lies in `RenderPoses.vertices` and `indices`, for as long as it exists."""

    first_vertex: int
    vertex_count: int
    first_index: int
    index_count: int
