"""Trees of jointed bodies in reduced coordinates."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from ._bodies import Body
from ._joints import Coordinate, Joint


@dataclass(frozen=True, slots=True)
class LinkPair:
    """Two links."""

    a: Body | None = None
    b: Body | None = None


@dataclass(frozen=True, slots=True)
class ArticulationDesc:
    """An articulation takes in all that hinge, slider, ball and fixed joints reach from its root."""

    root: Body | None = None
    """If dynamic, it floats unless such a joint leads to a static body. Otherwise it is the base."""
    _: KW_ONLY
    self_collision: bool = True
    ignored_pairs: Sequence[LinkPair] = ()
    """Links that do not collide, besides jointed ones."""


@dataclass(frozen=True, slots=True)
class IndexPair:
    """Two places in a list."""

    a: int = 0
    b: int = 0


@dataclass(frozen=True, slots=True)
class IndexedArticulation:
    """Articulations of a scene whose bodies have no handles yet. It names them by their places in a list."""

    roots: Sequence[int] = ()
    """Each in turn is the root of one, unless it is a link by then, or no tree can grow from it."""
    _: KW_ONLY
    self_collision: bool = True
    ignored_pairs: Sequence[IndexPair] = ()
    """Each goes to the one that has both."""


@dataclass(frozen=True, slots=True, order=True)
class Articulation:
    """Names an articulation until it is removed. `World.state` gives (dof, 3): position, velocity, force."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True)
class Dof:
    """A degree of freedom, and the coordinate whose drive acts on it."""

    joint: Joint
    coordinate: Coordinate


@dataclass(frozen=True, slots=True)
class ArticulationLayout:
    """Each list goes depth first, with siblings in the order of their joints."""

    floating: bool
    """If so, its matrices begin with six columns for the first link's velocity."""
    links: list[Body]
    joints: list[Joint]
    """Those of its tree."""
    dofs: list[Dof]
    first_row: int
    """Where its part of an ensemble's `dof_states` and `dof_targets` begins."""
    first_column: int
    """The same for `mass_matrices` and `jacobians`."""


class Control(StrEnum):
    """One of a drive's targets."""

    POSITION = auto()
    VELOCITY = auto()
    EFFORT = auto()
