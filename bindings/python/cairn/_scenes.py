"""What scenes and their descriptions hand out."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import cast, overload

from ._articulations import IndexedArticulation
from ._bodies import Body, BodyDesc
from ._core import SceneDesc, _ListAccess
from ._joints import IndexedJoint


class Items[T](Sequence[T]):
    """One of a `SceneDesc`'s lists, read and changed in place. To remove items, assign a new list."""

    __slots__ = ("_access", "_desc")

    def __init__(self, desc: SceneDesc, access: _ListAccess) -> None:
        self._desc, self._access = desc, access

    def __len__(self) -> int:
        return self._access.size(self._desc)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return cast(T, self._access.get(self._desc, self._place(index)))

    def __setitem__(self, index: int, item: T) -> None:
        self._access.put(self._desc, self._place(index), item)

    def append(self, item: T) -> int:
        """Returns the item's index."""
        return self._access.put(self._desc, None, item)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Items | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def _place(self, index: int) -> int:
        index, count = operator.index(index), len(self)
        if not -count <= index < count:
            raise IndexError(f"there is no item {index} among {count}")
        return index % count


class NoticeKind(StrEnum):
    """How something differs from what was asked for."""

    APPROXIMATED = auto()
    """It is simulated or written, but not exactly."""
    UNSUPPORTED = auto()
    """It is left out."""
    ASSUMED = auto()
    """The input was incomplete or out of order, and this is how it was taken."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that differs from what was asked for."""

    kind: NoticeKind
    subject: str
    """Where: pointers, with the names of nodes. It may be empty."""
    message: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.message}" if self.subject else self.message


@dataclass(frozen=True, slots=True)
class ResolvedScene:
    """A scene's physics in world space, for `World.add_bodies`, `add_joints` and `add_articulations`."""

    bodies: list[BodyDesc]
    """In the order of their nodes. A `trigger_group` is a node's index."""
    body_nodes: list[int]
    collider_nodes: list[list[int]]
    """Of each body's colliders."""
    joints: list[IndexedJoint]
    joint_nodes: list[int]
    """One node may need several joints."""
    articulations: list[IndexedArticulation]
    notices: list[Notice]


class Owner(StrEnum):
    """Who says where a body is."""

    SCENE = auto()
    """Its node's transform does, and it stands still."""
    ANIMATION = auto()
    """Tracks or `set_transform` move its node, and it follows as a kinematic body."""
    PHYSICS = auto()


@dataclass(frozen=True, slots=True)
class Update:
    """What one `Scene.update` did."""

    steps: int
    alpha: float
    """How far to blend from the previous poses to the current ones."""
    dropped: float
    """Seconds that `max_steps` left unsimulated."""


@dataclass(frozen=True, slots=True)
class Attachment:
    """Where to draw a node's mesh or to put a joint of a skin: at the body's pose, times the matrix."""

    body: Body | None
    """With None, the matrix is in world space."""
    matrix: tuple[float, ...]
    """16 numbers, by columns."""
    visible: bool


class PropertyType(StrEnum):
    """Whatever the type, `Scene.get` returns a list of floats."""

    BOOL = auto()
    INT = auto()
    FLOAT = auto()
    FLOAT2 = auto()
    FLOAT3 = auto()
    FLOAT4 = auto()
    FLOAT4X4 = auto()
    FLOATS = auto()


@dataclass(frozen=True, slots=True)
class PropertyInfo:
    """What a pointer leads to."""

    type: PropertyType
    writable: bool
