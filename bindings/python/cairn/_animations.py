"""Keyframes, and how they play."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from ._visuals import Numbers


class Interpolation(StrEnum):
    """How a track passes from key to key."""

    STEP = auto()
    LINEAR = auto()
    CUBIC_SPLINE = auto()
    """Has an in-tangent, a value and an out-tangent to a key."""


@dataclass(frozen=True, slots=True, eq=False)
class Track:
    """The keys of one property, as in glTF."""

    pointer: str
    """Such as "/nodes/3/translation"."""
    _: KW_ONLY
    interpolation: Interpolation | str = Interpolation.LINEAR
    times: Numbers
    values: Numbers
    """Of any shape. They come back flat."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Playback:
    """Times are in the animation's own seconds. Before 0 and after its last key, it repeats."""

    start: float = 0
    end: float | None = None
    """By default its last key, or for a negative speed 0. It may be infinite."""
    speed: float = 1
    loop: bool = False
    """From `end` back to `start`."""
    time: float | None = None
    """Where it begins, if not at `start`."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Animation:
    """Tracks that play together."""

    name: str = ""
    tracks: Sequence[Track] = ()
    autoplay: bool = False
    playback: Playback = Playback()
    """For `autoplay`."""


class PlayState(StrEnum):
    """Unless an animation is stopped, it owns what it moves."""

    STOPPED = auto()
    PLAYING = auto()
    PAUSED = auto()
    FINISHED = auto()


@dataclass(frozen=True, slots=True)
class AnimationState:
    """How far an animation has played."""

    state: PlayState
    time: float
    """Between the playback's start and end."""
    duration: float
    """The time of its last key."""
