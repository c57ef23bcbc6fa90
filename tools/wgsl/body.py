"""The function that is being written: its statements so far, and what its C++ names stand for."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from .scopes import Scope
from .shader import Shader
from .syntax import Node
from .types import Type, is_erased
from .values import Operand, Place, Spans, Value, Variable

INDENT = "    "


@dataclass
class Block:
    lines: list[str] = field(default_factory=list)
    ended: bool = False
    """Control never reaches its end."""
    costly: bool = False
    """Its expressions call functions or read buffers, so they should run only when they are needed."""

    @property
    def is_free(self) -> bool:
        """Whether its expression may be evaluated even where C++ would not."""
        return not self.lines and not self.costly


@dataclass
class Frame:
    """The C++ function that statements come from, which differs from the WGSL one while it is inlined."""

    scope: Scope
    changed: set[str]
    operands: dict[str, Operand] = field(default_factory=dict)


class Body:
    def __init__(self, shader: Shader, frame: Frame) -> None:
        self.shader = shader
        self.frame = frame
        self.block = Block()
        self.has_effects = False
        """Whether a caller could tell that the function ran, other than by its result."""
        self.result_spans: Spans | None = None
        self._names: set[str] = set()

    def type_of(self, node: Node) -> Type:
        known: Type | None = node.get("knownType")
        return known or self.shader.scopes.type_of(node, self.frame.scope)

    def name(self, wish: str) -> str:
        return self.shader.names.for_function(wish, self._names)

    def emit(self, *lines: str) -> None:
        self.block.lines += lines

    def emit_block(self, head: str, lines: Iterable[str], tail: str = "}") -> None:
        self.emit(f"{head} {{", *(INDENT + line for line in lines), *([tail] if tail else []))

    def emit_if(self, condition: Value, yes: Block, no: Block | None = None) -> None:
        if no and no.lines:
            self.emit_block(f"if {condition.text}", yes.lines, tail="")
            self.emit_block("} else", no.lines)
        else:
            self.emit_block(f"if {condition.text}", yes.lines)

    @contextmanager
    def inside(self, block: Block | None = None) -> Iterator[Block]:
        """Sends statements to another block, which the caller then places."""
        outer, self.block = self.block, block or Block()
        try:
            yield self.block
        finally:
            outer.costly |= self.block.costly
            self.block = outer

    @contextmanager
    def within(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        try:
            yield
        finally:
            self.frame = outer

    def let(self, value: Value, wish: str = "t") -> Value:
        if is_erased(value.type):
            return value
        name = self.name(wish)
        self.emit(f"let {name} = {value.text};")
        return Value(name, value.type, fixed=True, spans=value.spans)

    def var(self, type_: Type, value: Value | None, wish: str = "t") -> Place:
        name = self.name(wish)
        if not is_erased(type_):
            self.emit(
                f"var {name} = {value.text};" if value else f"var {name}: {self.shader.type_name(type_)};"
            )
        return Place(Variable(name, type_, dict(value.spans if value else {})), (), type_)

    def pinned(self, value: Value, wish: str = "t") -> Value:
        """The value as it is now, whatever later statements change."""
        return value if value.fixed else self.let(value, wish)

    def pinned_place(self, place: Place, wish: str = "index") -> Place:
        """The same object, whatever later statements do to the variables in its indices."""
        return replace(
            place, steps=tuple(s if isinstance(s, str) else self.pinned(s, wish) for s in place.steps)
        )

    def render(self, signature: str) -> str:
        return "\n".join([f"{signature} {{", *(INDENT + line for line in self.block.lines), "}"])
