"""What warms and cools particles, rope and cloth."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ._math import ZERO, Vec3Like


@dataclass(frozen=True, slots=True)
class HeatSource:
    """A ball in which the surroundings have another temperature: a flame, a hot plate or a freezer."""

    position: Vec3Like = ZERO
    _: KW_ONLY
    radius: float = 0.1
    temperature: float = 1200
    """K"""
    transfer: float = 100
    """Into the surfaces within it, W/(m² K)."""
    power: float = 0
    """Into all the matter within it, W/kg."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Heat:
    """The surroundings, for `World.heat`."""

    ambient: float = 293.15
    """K"""
    transfer: float = 10
    """Between the air and any surface, W/(m² K)."""
    sources: Sequence[HeatSource] = ()
    """At most 64."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Fibers:
    """Lets a rope or a cloth warm up, burn, get wet and corrode. The defaults are those of hemp."""

    temperature: float = 293.15
    """At the start, K."""
    water: float = 0
    """At the start, as a share of the dry mass."""
    heat_capacity: float = 1400
    """J/(kg K)"""
    conductivity: float = 0.2
    """W/(m K)"""
    ignition: float = 570
    """Dry fibres burn above this temperature. It may be infinite."""
    burn_rate: float = 0.02
    """kg/(m² s)"""
    flame_temperature: float = 1200
    absorption: float = 0.5
    """The most water that it holds, as a share of the dry mass."""
    wet_strength: float = 0.85
    """The share of its strength that it keeps when soaked."""
    corrodibility: float = 1
    """A factor on `Substance.corrosion`."""
