"""USD files."""

from dataclasses import dataclass, field

from ._scenes import Notice


@dataclass(frozen=True, slots=True)
class Usda:
    """A .usda file in memory."""

    text: str = field(repr=False)
    notices: list[Notice]
    """What USD could not hold exactly."""
