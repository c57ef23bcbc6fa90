"""Air that flows round bodies."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ._bodies import Filter
from ._math import ZERO, Vec3, Vec3Like


class WindSide(StrEnum):
    """What a side of the wind's box does."""

    OPEN = auto()
    """Air enters or leaves, as the wind's velocity has it."""
    WALL = auto()
    """Air sticks to it."""
    PERIODIC = auto()
    """What leaves enters at the opposite side, which must be periodic too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class WindSides:
    """The six sides of the wind's box."""

    low_x: WindSide | str = WindSide.OPEN
    high_x: WindSide | str = WindSide.OPEN
    low_y: WindSide | str = WindSide.OPEN
    high_y: WindSide | str = WindSide.OPEN
    low_z: WindSide | str = WindSide.OPEN
    high_z: WindSide | str = WindSide.OPEN


@dataclass(frozen=True, slots=True, kw_only=True)
class Wind:
    """A box of air, for `World.wind`. Outside it there is no wind."""

    center: Vec3Like = ZERO
    size: Vec3Like = Vec3(8, 4, 8)
    """Each side is rounded to whole cells."""
    cell_size: float = 0.25
    velocity: Vec3Like = ZERO
    """Beyond the open sides, and everywhere at the start."""
    max_speed: float = 20
    """Bounds `velocity`, and the speed of bodies as the air feels it. The cost of a step grows with it."""
    density: float = 1.2
    """kg/m³"""
    viscosity: float = 1.5e-5
    """Kinematic, m²/s."""
    turbulence: float = 0.16
    """Smagorinsky's constant, for the eddies that are smaller than a cell."""
    acceleration: Vec3Like = ZERO
    """Of all the air, as by a gradient of pressure."""
    sides: WindSides = WindSides()
    filter: Filter = Filter()
