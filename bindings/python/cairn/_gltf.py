"""glTF files, and their behaviour graphs."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ._scenes import Notice


class GltfSupport(StrEnum):
    """What is made of an extension."""

    READ = auto()
    COSMETIC = auto()
    """It is not read, and cannot change the motion. An export keeps it."""
    UNSUPPORTED = auto()
    """It is not read, or is unknown."""


@dataclass(frozen=True, slots=True)
class GltfExtension:
    """One that a file uses."""

    name: str
    required: bool
    support: GltfSupport


@dataclass(frozen=True, slots=True)
class GltfInfo:
    """What a file says of itself."""

    generator: str
    copyright: str
    dialect: str
    """Of its physics, in words. Empty if it has none."""
    extensions: list[GltfExtension]
    """By name, whether it declares them or not."""
    scenes: list[str]
    """Their names, which may be empty."""
    scene: int | None
    """The one that was loaded."""
    not_shown: list[str]
    """The parts of its look that the scene does not hold, such as "cameras"."""


@dataclass(frozen=True, slots=True)
class Glb:
    """A .glb file in memory."""

    bytes: builtins.bytes = field(repr=False)
    notices: list[Notice]
    """What glTF could not hold exactly."""


@dataclass(frozen=True, slots=True)
class GraphEvent:
    """One of a graph's custom events. A truth value is 0 or 1, and a reference is an index, or -1."""

    id: str
    values: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Those that are left out have their initial values."""


@dataclass(frozen=True, slots=True)
class GraphMessage:
    """What a `debug/log` node wrote."""

    time: float
    """Seconds since the graph started."""
    severity: int
    text: str


@dataclass(frozen=True, slots=True)
class GraphOutput:
    """What a graph has said."""

    events: list[GraphEvent]
    """Those that have an id."""
    log: list[GraphMessage]
    notices: list[Notice]
    """What a node could not do, once for each node."""
    lost: int
    """Events and messages left out, since 16 MiB of them were unread."""
