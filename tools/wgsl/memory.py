"""Reading and writing places."""

from dataclasses import replace

from . import cells, operators
from .body import Body
from .errors import LoweringError
from .names import field_name
from .types import (
    ATOMIC,
    BOOL,
    U32,
    Array,
    Path,
    Record,
    Scalar,
    Span,
    Type,
    has_atomic,
    is_erased,
    leaves_of,
    parts_of,
    size_of,
)
from .values import (
    Arguments,
    Memory,
    Operand,
    Place,
    Spans,
    Value,
    Variable,
    constant,
    listed,
    spans_under,
    static_index,
)

MIXED_SPANS = "which buffer a span of records views must be known at build time"


def text_of(place: Place) -> str:
    root = place.root
    assert not isinstance(root, Arguments)
    start = f"(*{root.name})" if isinstance(root, Variable) and root.borrowed else root.name
    return start + "".join(f".{field_name(s)}" if isinstance(s, str) else f"[{s.text}]" for s in place.steps)


def spans_of(operand: Operand) -> Spans:
    if isinstance(operand, Value):
        return operand.spans
    if isinstance(operand.root, Arguments):
        return {path: operand.path + path for path, leaf, _ in leaves_of(operand.type) if is_erased(leaf)}
    if isinstance(operand.root, Variable) and None not in operand.shape:
        return spans_under(operand.root.spans, operand.path)
    return {}


def part(body: Body, whole: Operand, key: str | int | Value, type_: Type) -> Operand:
    return whole.part(key, type_) if isinstance(whole, Place) else body.shader.part(whole, key, type_)


def array_element(body: Body, array: Operand, index: Value) -> Operand:
    type_ = array.type
    assert isinstance(type_, Array)
    known = static_index(index)
    if known is not None and not 0 <= known < type_.length:
        raise LoweringError(f"index {known} is outside this array of {type_.length}")
    if known is None and (isinstance(array, Value) or isinstance(array.root, Arguments)):
        array = body.var(type_, load(body, array), "table")
    return part(body, array, operators.convert(index, U32), type_.element)


def span_element(body: Body, span: Operand, index: Value) -> Place:
    type_ = span.type
    assert isinstance(type_, Span)
    if type_.of_words:
        start = replace(load(body, span), type=U32)
        position = start if index.constant == 0 else operators.binary("+", start, index)
        return Place(body.shader.arena(), (position,), type_.element)
    source = spans_of(span).get(())
    if source is None:
        raise LoweringError(MIXED_SPANS)
    start = Value(body.shader.part_start(source, type_), U32, fixed=True)
    position = start if index.constant == 0 else operators.binary("+", start, index)
    return Place(body.shader.buffer(source, type_.element), (position,), type_.element)


def record_in_words(body: Body, words: Operand, first: Value, record: Type) -> Place:
    return Place(body.shader.records_in_words(record), span_element(body, words, first).steps, record)


def _word_of(body: Body, place: Place) -> Place:
    """The word of the arena that holds a scalar of a record in words."""
    position, *steps = place.steps
    assert isinstance(position, Value)
    type_, offset = place.root.type, 0
    for step in steps:
        if isinstance(type_, Record):
            member = type_.field_named(str(step))
            type_, offset = member.type, offset + member.offset // 4
        elif isinstance(type_, Array) and isinstance(step, Value):
            type_ = type_.element
            stride = constant(size_of(type_) // 4, U32)
            position = operators.binary("+", position, operators.binary("*", step, stride))
    return Place(body.shader.arena(), (operators.binary("+", position, constant(offset, U32)),), U32)


def _cast_bits(value: Value, type_: Scalar) -> Value:
    assert isinstance(value.type, Scalar)
    same = value.type.wgsl == type_.wgsl
    return replace(value, type=type_) if same else Value(f"bitcast<{type_.wgsl}>({listed([value])})", type_)


def is_atomic(place: Place) -> bool:
    """Whether WGSL declares the place, or parts of it, as atomics. In the arena, all words are or none."""
    root = place.root
    return isinstance(root, Memory) and root.atomic and (root.type == ATOMIC or has_atomic(place.type))


def load(body: Body, operand: Operand) -> Value:
    if isinstance(operand, Value):
        return operand
    root, type_ = operand.root, operand.type
    if is_erased(type_):
        return Value("", type_, fixed=True, spans=spans_of(operand))
    if isinstance(root, Variable):
        return Value(text_of(operand), type_, spans=spans_of(operand))
    if isinstance(root, Arguments):
        return _load_argument(body, operand)
    body.block.costly = True
    if root.in_words:
        if isinstance(type_, Scalar):
            return _cast_bits(load(body, _word_of(body, operand)), type_)
        return _load_by_parts(body, body.pinned_place(operand))
    if cells.uses_cells(root):
        return cells.load(body.shader, root, operand)
    if not is_atomic(operand):
        return Value(text_of(operand), type_)
    if isinstance(type_, Scalar):
        return Value(f"atomicLoad(&{text_of(operand)})", type_)
    return _load_by_parts(body, body.pinned_place(operand))


def _load_argument(body: Body, place: Place) -> Value:
    if not isinstance(place.type, Scalar | Span):
        return _load_by_parts(body, place)
    text = body.shader.argument(place.path, place.type)
    if place.type == BOOL:
        return Value(f"{text} != 0u", BOOL, fixed=True, compound=True)
    if isinstance(place.type, Span):
        start = f"{text} + {body.shader.part_start(place.path, place.type)}"
        return Value(start, place.type, fixed=True, compound=True)
    return Value(text, place.type, fixed=True)


def _load_by_parts(body: Body, place: Place) -> Value:
    parts = [load(body, place.part(key, type_)) for key, type_, _ in parts_of(place.type)]
    return body.shader.construct(place.type, parts)


def store(body: Body, place: Place, value: Value) -> None:
    root = place.root
    if isinstance(root, Arguments):
        raise LoweringError("a kernel cannot change its own fields")
    if isinstance(root, Variable):
        _copy_spans(root, place, value.spans)
        body.has_effects |= root.borrowed
        if not is_erased(place.type):
            body.emit(f"{text_of(place)} = {value.text};")
        return
    root.written = body.has_effects = True
    if root.in_words and isinstance(place.type, Scalar):
        store(body, _word_of(body, place), _cast_bits(value, U32))
    elif root.in_words:
        _store_by_parts(body, place, value)
    elif cells.uses_cells(root):
        body.emit(cells.store(body.shader, root, place, value))
    elif not is_atomic(place):
        body.emit(f"{text_of(place)} = {value.text};")
    elif isinstance(place.type, Scalar):
        body.emit(f"atomicStore(&{text_of(place)}, {value.text});")
    else:
        _store_by_parts(body, place, value)


def _store_by_parts(body: Body, place: Place, value: Value) -> None:
    value, place = body.pinned(value), body.pinned_place(place)
    for key, type_, _ in parts_of(place.type):
        store(body, place.part(key, type_), body.shader.part(value, key, type_))


def _copy_spans(variable: Variable, place: Place, spans: Spans) -> None:
    """A variable's span may be set late, but only ever to one buffer."""
    for path, source in spans.items():
        target: Path = place.path + path
        known = variable.spans.get(target) if variable.borrowed else variable.spans.setdefault(target, source)
        if known != source or None in place.shape:
            raise LoweringError(MIXED_SPANS)
