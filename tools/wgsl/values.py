"""What an expression lowers to: a value, or a place that holds one."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .errors import LoweringError
from .types import U32, VOID, Path, Scalar, Type

Spans = Mapping[Path, Path]
"""For each span of records inside an object, the kernel's field that it was copied from."""


@dataclass(frozen=True)
class Value:
    """A WGSL expression without side effects: those are written out as statements before it."""

    text: str
    type: Type
    fixed: bool = False
    """A constant or an immutable name: it means the same later, and costs nothing to repeat."""
    compound: bool = False
    constant: int | float | None = None
    parts: tuple[Value, ...] | None = None
    spans: Spans = field(default_factory=dict)

    @property
    def operand(self) -> str:
        return f"({self.text})" if self.compound else self.text


NOTHING = Value("", VOID, fixed=True)


@dataclass(eq=False)
class Variable:
    """A function's `var`, or a pointer to one of its callers'."""

    name: str
    type: Type
    spans: dict[Path, Path]
    borrowed: bool = False


@dataclass(eq=False)
class Arguments:
    """The kernel struct."""

    type: Type


@dataclass(eq=False)
class Memory:
    """What threads share: a buffer of records, the arena of words, or a group's `Shared`."""

    name: str
    type: Type
    """For a buffer, of one element."""
    span: Path | None = None
    """The kernel's field, for a buffer of records."""
    is_buffer: bool = True
    atomic: bool = False
    """Whether its `Atomic`s are declared so. Where nothing changes them they are plain words."""
    wants_atomic: bool = False
    written: bool = False
    in_words: bool = False
    """Whether it stands for records within the arena. The first step to one is then its first word."""


Root = Variable | Arguments | Memory
Step = str | Value


@dataclass(frozen=True)
class Place:
    """An object in memory. In a buffer, the first step picks the element."""

    root: Root
    steps: tuple[Step, ...]
    type: Type

    @property
    def shape(self) -> tuple[str | int | None, ...]:
        """The steps, with None for each index that is known only at run time."""
        return tuple(step if isinstance(step, str) else static_index(step) for step in self.steps)

    @property
    def path(self) -> Path:
        """The steps up to the first such index."""
        known: list[str | int] = []
        for key in self.shape:
            if key is None:
                break
            known.append(key)
        return tuple(known)

    def may_overlap(self, other: Place) -> bool:
        pairs = zip(self.shape, other.shape, strict=False)
        return self.root is other.root and all(a is None or b is None or a == b for a, b in pairs)

    def part(self, key: str | int | Value, type_: Type) -> Place:
        return Place(self.root, (*self.steps, constant(key, U32) if isinstance(key, int) else key), type_)


Operand = Value | Place


def static_index(index: Value) -> int | None:
    return None if index.constant is None else int(index.constant)


def spans_under(spans: Spans, prefix: Path) -> dict[Path, Path]:
    return {path[len(prefix) :]: span for path, span in spans.items() if path[: len(prefix)] == prefix}


def listed(values: Iterable[Value]) -> str:
    # WGSL would read `a < b, c > d` as a template's arguments.
    return ", ".join(value.operand if "<" in value.text else value.text for value in values)


LARGEST_FLOAT = float.fromhex("0x1.fffffep127")


def to_float32(number: float) -> float:
    try:
        rounded: float = struct.unpack("f", struct.pack("f", number))[0]
    except OverflowError:
        return math.inf
    return rounded


def float_text(number: float) -> str:
    """The shortest decimal that reads back as the same 32-bit float."""
    candidates = (float(f"{number:.{digits}g}") for digits in range(1, 18))
    return repr(next(c for c in candidates if to_float32(c) == number and abs(c) <= LARGEST_FLOAT))


def constant(number: int | float, type_: Scalar) -> Value:
    """A literal, rounded or wrapped as C++ would."""
    if type_.wgsl == "f32":
        number = to_float32(number)
        if not math.isfinite(number):
            raise LoweringError("this constant is not finite, which WGSL does not allow")
        text = f"{float_text(number)}f"
    elif type_.wgsl == "bool":
        number = int(number != 0)
        text = "true" if number else "false"
    elif type_.wgsl == "u32":
        number = int(number) % 2**32
        text = f"{number}u" if number < 2**16 else f"{number:#x}u"
    else:
        number = (int(number) + 2**31) % 2**32 - 2**31
        text = f"{number}i" if number > -(2**31) else f"i32({number})"
    return Value(text, type_, fixed=True, compound=text.startswith("-"), constant=number)
