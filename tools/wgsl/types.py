"""The types of the kernel subset, and their layout in C++."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from .syntax import Node


@dataclass(frozen=True)
class Scalar:
    """One WGSL scalar. Enums, atomics and `Group` are scalars too, told apart by their C++ name."""

    wgsl: str
    name: str


VOID = Scalar("", "void")
BOOL = Scalar("bool", "bool")
U32 = Scalar("u32", "u32")
I32 = Scalar("i32", "i32")
F32 = Scalar("f32", "float")
ATOMIC = Scalar("u32", "Atomic")
# Only the index travels. WGSL would count a struct that held the thread too as wholly non-uniform.
GROUP = Scalar("u32", "Group")


@dataclass(frozen=True)
class Array:
    element: Type
    length: int


@dataclass(frozen=True)
class Span:
    """A span of words is its offset in the arena. Any other has no value: the lowering knows its buffer."""

    element: Type

    @property
    def of_words(self) -> bool:
        return self.element in (U32, ATOMIC)


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    type: Type
    offset: int
    declaration: Node = field(repr=False)


@dataclass(frozen=True, eq=False)
class Record:
    name: str
    fields: tuple[Field, ...]
    size: int
    alignment: int
    declaration: Node = field(repr=False)

    def field_named(self, name: str) -> Field:
        return next(member for member in self.fields if member.name == name)


Type = Scalar | Array | Span | Record

Path = tuple[str | int, ...]
"""The way to a part of an object, by field names and array indices."""

POINTER_SIZE = 8


def size_of(type_: Type) -> int:
    match type_:
        case Record():
            return type_.size
        case Array():
            return type_.length * size_of(type_.element)
        case _:
            return alignment_of(type_)


def alignment_of(type_: Type) -> int:
    match type_:
        case Record():
            return type_.alignment
        case Array():
            return alignment_of(type_.element)
        case Span():
            return POINTER_SIZE
        case _:
            return 1 if type_ == BOOL else 4


def parts_of(type_: Type) -> list[tuple[str | int, Type, int]]:
    """The key, type and byte offset of each field or element."""
    if isinstance(type_, Record):
        return [(member.name, member.type, member.offset) for member in type_.fields]
    if isinstance(type_, Array):
        stride = size_of(type_.element)
        return [(i, type_.element, i * stride) for i in range(type_.length)]
    return []


def leaves_of(type_: Type, path: Path = (), offset: int = 0) -> Iterator[tuple[Path, Scalar | Span, int]]:
    """The path, type and byte offset of each scalar and span in a type."""
    if isinstance(type_, Scalar | Span):
        yield path, type_, offset
    for key, part, part_offset in parts_of(type_):
        yield from leaves_of(part, (*path, key), offset + part_offset)


def contains(type_: Type, test: Callable[[Type], bool]) -> bool:
    if test(type_):
        return True
    if isinstance(type_, Array):
        return contains(type_.element, test)
    return isinstance(type_, Record) and any(contains(member.type, test) for member in type_.fields)


def has_array(type_: Type) -> bool:
    return contains(type_, lambda part: isinstance(part, Array))


def has_atomic(type_: Type) -> bool:
    return contains(type_, lambda part: part == ATOMIC)


def has_span(type_: Type) -> bool:
    return contains(type_, lambda part: isinstance(part, Span))


def is_erased(type_: Type) -> bool:
    """Whether a type leaves nothing to hold at run time."""
    match type_:
        case Span():
            return not type_.of_words
        case Array():
            return is_erased(type_.element)
        case Record():
            return all(is_erased(member.type) for member in type_.fields)
        case _:
            return type_ == VOID


def is_storable(type_: Type) -> bool:
    """Whether WGSL can give a type its C++ layout, which takes 32-bit scalars throughout."""
    return not contains(
        type_, lambda part: part in (BOOL, GROUP) or isinstance(part, Span) or is_erased(part)
    )


def name_of(type_: Type) -> str:
    match type_:
        case Array():
            return f"{name_of(type_.element)}[{type_.length}]"
        case Span():
            return f"Span<{name_of(type_.element)}>"
        case _:
            return type_.name


def path_text(path: Path) -> str:
    """A path as C++ writes it."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")
