"""The WGSL module of one kernel, while it is being written."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from . import syntax
from .analysis import Analysis
from .errors import LoweringError
from .names import Names, field_name, identifier
from .scopes import Scopes
from .types import (
    ATOMIC,
    U32,
    Array,
    Path,
    Record,
    Scalar,
    Span,
    Type,
    has_atomic,
    is_erased,
    is_storable,
    name_of,
    parts_of,
    path_text,
    size_of,
)
from .values import Arguments, Memory, Spans, Value, constant, listed, spans_under, static_index

ARENA = "words"
WORLD = "this_world"
"""A variable that a lone world's entry point leaves at zero, so that drivers drop the sums with it."""
WORLD_FIELDS = ("world_list", "only_world")
"""The last arguments: where the list of worlds starts in the arena, and the one world if that is `none`."""


@dataclass(frozen=True)
class Function:
    name: str
    has_effects: bool
    result_spans: Spans


@dataclass(frozen=True)
class Argument:
    """A scalar or a span of words in the kernel struct, which the device copies to the uniform buffer."""

    name: str
    type: Scalar | Span


class Shader:
    def __init__(
        self, scopes: Scopes, analysis: Analysis, kernel: Record, atomic: set[Path | str], strict: bool
    ) -> None:
        self.strict = strict
        """Whether each float operation is rounded by itself, as in C++."""
        self.scopes = scopes
        self.analysis = analysis
        self.kernel = Arguments(kernel)
        self.names = Names()
        self.arguments: dict[Path, Argument] = {}
        self.strides: dict[Path, Argument] = {}
        self.memories: dict[Path | str, Memory] = {}
        self.structs: list[str] = []
        self.functions: list[str] = []
        self.specializations: dict[Hashable, Function] = {}
        self.accessors: dict[Hashable, str] = {}
        self._records_in_words: dict[Type, Memory] = {}
        self.call_stack: list[str] = []
        self.is_group = False
        self.rounds = False
        self._atomic = atomic
        self._fields = set(WORLD_FIELDS)
        self._struct_names: dict[tuple[Record, bool], str] = {}

    def argument(self, path: Path, type_: Scalar | Span) -> str:
        if path not in self.arguments:
            self.arguments[path] = Argument(self._field(path_text(path)), type_)
        return f"args.{self.arguments[path].name}"

    def part_start(self, path: Path, span: Span) -> str:
        """How many elements come before the current world's part of a span in the kernel struct."""
        if path not in self.strides:
            self.strides[path] = Argument(self._field(f"{path_text(path)}_stride"), span)
        return f"{WORLD} * args.{self.strides[path].name}"

    def _field(self, wish: str) -> str:
        name = field_name(identifier(wish))
        while name in self._fields:
            name += "_"
        self._fields.add(name)
        return name

    def arena(self) -> Memory:
        return self._memory(ARENA, lambda: Memory(ARENA, ATOMIC))

    def buffer(self, span: Path, element: Type) -> Memory:
        def make() -> Memory:
            if not is_storable(element):
                where = syntax.location(element.declaration) if isinstance(element, Record) else None
                problem = f"the C++ and WGSL layouts of '{name_of(element)}' differ"
                raise LoweringError(f"{problem}: a buffer can hold only 32-bit scalars", where)
            return Memory(self.names.for_module(path_text(span)), element, span)

        return self._memory(span, make)

    def records_in_words(self, record: Type) -> Memory:
        if not is_storable(record) or has_atomic(record):
            raise LoweringError(f"'{name_of(record)}' cannot lie in words: it must be plain 32-bit scalars")
        return self._records_in_words.setdefault(record, Memory(name_of(record), record, in_words=True))

    def shared(self, type_: Type) -> Memory:
        return self._memory("shared", lambda: Memory(self.names.for_module("shared"), type_, is_buffer=False))

    def _memory(self, key: Path | str, make: Callable[[], Memory]) -> Memory:
        if key not in self.memories:
            self.memories[key] = make()
            self.memories[key].atomic = key in self._atomic
        return self.memories[key]

    def type_name(self, type_: Type, atomic: bool = False) -> str:
        match type_:
            case Array():
                return f"array<{self.type_name(type_.element, atomic)}, {type_.length}>"
            case Span():
                return "u32"
            case Record():
                return self._struct(type_, atomic and has_atomic(type_))
            case _:
                return "atomic<u32>" if atomic and type_ == ATOMIC else type_.wgsl

    def _struct(self, record: Record, atomic: bool) -> str:
        if (record, atomic) not in self._struct_names:
            name = self.names.for_module(record.name + ("_atomic" if atomic else ""))
            self._struct_names[record, atomic] = name
            ends = [member.offset for member in record.fields[1:]] + [record.size]
            lines = []
            for member, end in zip(record.fields, ends, strict=True):
                padded = is_storable(record) and end - member.offset != size_of(member.type)
                size = f"@size({end - member.offset}) " if padded else ""
                if not is_erased(member.type):
                    lines.append(
                        f"    {size}{field_name(member.name)}: {self.type_name(member.type, atomic)},\n"
                    )
            self.structs.append(f"struct {name} {{\n{''.join(lines)}}}")
        return self._struct_names[record, atomic]

    def zero(self, type_: Type) -> Value:
        if is_erased(type_):
            return Value("", type_, fixed=True)
        if isinstance(type_, Scalar):
            return constant(0, type_)
        return Value(f"{self.type_name(type_)}()", type_, fixed=True)

    def construct(self, type_: Type, parts: Sequence[Value]) -> Value:
        """A record or array, from a value for each of its parts."""
        keys = [key for key, _, _ in parts_of(type_)]
        spans = {
            (key, *path): span
            for key, part in zip(keys, parts, strict=True)
            for path, span in part.spans.items()
        }
        if is_erased(type_):
            return Value("", type_, fixed=True, spans=spans)
        text = f"{self.type_name(type_)}({listed(part for part in parts if not is_erased(part.type))})"
        return Value(text, type_, parts=tuple(parts), spans=spans)

    def part(self, whole: Value, key: str | int | Value, type_: Type) -> Value:
        """A field or an element of a value."""
        index = constant(key, U32) if isinstance(key, int) else key
        known = index if isinstance(index, str) else static_index(index)
        if whole.parts is not None and known is not None:
            return whole.parts[[name for name, _, _ in parts_of(whole.type)].index(known)]
        spans = {} if known is None else spans_under(whole.spans, (known,))
        if is_erased(type_):
            return Value("", type_, fixed=True, spans=spans)
        suffix = f".{field_name(index)}" if isinstance(index, str) else f"[{index.text}]"
        return Value(whole.operand + suffix, type_, fixed=whole.fixed and known is not None, spans=spans)
