"""Sand, snow, liquids and whatever else flows, splits and merges."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from math import inf

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bodies import Filter
from ._math import ZERO, Pose, Vec3, Vec3Like, Velocity
from ._shapes import Shape


class SubstanceKind(StrEnum):
    """How a substance answers strain."""

    ELASTIC = auto()
    SNOW = auto()
    SAND = auto()
    LIQUID = auto()
    GAS = auto()
    """Parcels that drift with the air, and push nothing."""


@dataclass(frozen=True, slots=True)
class Substance:
    """What particles are made of."""

    kind: SubstanceKind | str = SubstanceKind.LIQUID
    _: KW_ONLY
    density: float = 1000
    """kg/m³"""
    stiffness: float = 2e5
    """Young's modulus or, of a liquid, the bulk modulus, in Pa. Substeps grow with its root."""
    poisson_ratio: float = 0.3
    """From 0 to 0.49."""
    viscosity: float = 0
    """Pa s"""
    friction: float = 0
    """Against colliders. The lesser of this and theirs acts."""
    drag: float = 1
    """The coefficient of its particles in the air."""
    yield_strain: float = 1
    """What is elastic flows beyond this strain, and snow is packed. At most 1."""
    tearing_strain: float = 0.0075
    """Snow comes apart beyond this."""
    hardening: float = 10
    """Snow stiffens by exp(this times its loss of volume), up to 4 times."""
    friction_angle: float = 0.55
    """Of sand, in radians."""
    cohesion: float = 0
    """Of sand: the shear that it bears without pressure, in Pa."""
    heat_capacity: float = 4186
    """J/(kg K)"""
    conductivity: float = 0.6
    """W/(m K)"""
    expansion: float = 0
    """Its gain of volume per kelvin, which makes it buoyant."""
    wetting: float = 0
    """How fast it soaks rope and cloth, 1/s."""
    corrosion: float = 0
    """How fast it eats into them, kg/(m² s)."""


class SubstancePreset(StrEnum):
    """For `substance`."""

    WATER = auto()
    ICE = auto()
    STEAM = auto()
    SNOW = auto()
    SAND = auto()
    JELLY = auto()
    CLAY = auto()
    HONEY = auto()
    LAVA = auto()
    STONE = auto()
    ACID = auto()
    SMOKE = auto()


@dataclass(frozen=True, slots=True)
class PhaseChange:
    """Melting or boiling, and the reverse. Of two that lead to one substance, the first is its way back."""

    cold: int = 0
    """This and the next are places in `Medium.substances`."""
    hot: int = 0
    temperature: float = 273.15
    """K"""
    latent_heat: float = 334e3
    """J/kg"""


@dataclass(frozen=True, slots=True)
class Reaction:
    """Turns particles of one substance into another. They keep their mass."""

    reactant: int = 0
    """This and the next two are places in `Medium.substances`."""
    product: int = 0
    _: KW_ONLY
    partner: int | None = None
    """It must be near. Only a reaction of its own uses it up."""
    min_temperature: float = 0
    """K"""
    max_temperature: float = inf
    rate: float = inf
    """The share that reacts in a second."""
    heat: float = 0
    """Given off, J/kg."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Medium:
    """What all of a world's particles have in common, for `World.medium`."""

    cell_size: float = 0.05
    """Of their grid. A particle stands for a cube half as wide."""
    substances: Sequence[Substance] = ()
    """At most 32."""
    phase_changes: Sequence[PhaseChange] = ()
    """A substance has at most one to a hotter phase."""
    reactions: Sequence[Reaction] = ()
    """At most 64. A particle takes the first that it can."""
    max_speed: float = 20
    """No particle goes faster, m/s."""
    filter: Filter = Filter()


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class ParticlesDesc:
    """Particles that fill a shape, or lie at given places."""

    substance: int = 0
    """Its place in `Medium.substances`."""
    shape: Shape | None = None
    """It must be convex, a closed mesh or voxels."""
    positions: ArrayLike = ()
    """(n, 3), of more particles, which should be half a cell apart."""
    pose: Pose = Pose()
    """Of the shape and the positions."""
    velocity: Velocity = Velocity()
    """At the pose's origin."""
    temperature: float | None = None
    """K. By default the ambient one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class EmitterDesc:
    """A round nozzle. What leaves it in a second fills its area times the speed."""

    substance: int = 0
    position: Vec3Like = ZERO
    velocity: Vec3Like = Vec3(0, -1, 0)
    """Zero shuts it off."""
    radius: float = 0.05
    count: int = 10000
    """It stops after so many particles."""
    recycles: bool = False
    """It then goes on, with its oldest."""
    temperature: float | None = None


@dataclass(frozen=True, slots=True, order=True)
class ParticleGroup:
    """Names the particles of one call, or of one emitter, until they are removed."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True, eq=False)
class ParticleState:
    """Copies, which cannot be written. Particles keep their order. An emitter has those that have left it."""

    positions: NDArray[np.float32]
    """(n, 3)"""
    velocities: NDArray[np.float32]
    """(n, 3)"""
    substances: NDArray[np.uint32]
    temperatures: NDArray[np.float32]
    latent_heats: NDArray[np.float32]
    """Taken in on the way to the next phase, J/kg. Below zero on the way to a colder one."""
    mass: float
    center_of_mass: Vec3
    """Of mass."""
    velocity: Vec3
