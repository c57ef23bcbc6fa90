"""Expressions that make an aggregate: braces, copies and default construction."""

from dataclasses import replace

from . import expressions, memory, syntax
from .body import Body, Frame
from .errors import outside_subset
from .intrinsics import GROUP_THREAD, GROUP_THREADS
from .syntax import Node, children
from .types import GROUP, Array, Field, Record, Span, Type, contains, parts_of
from .values import Operand, Value


def braces(body: Body, node: Node) -> Operand:
    type_ = body.type_of(node)
    # For an array that is given too few elements, clang lists the filler first and the others after it.
    filler, *given = node.get("array_filler", [None]) + children(node)
    if len(given) == 1 and _is_copy(body, given[0], type_):
        return expressions.lower(body, given[0])
    if parts := [part for _, part, _ in parts_of(type_)]:
        # Clang spells these types as the struct does, perhaps with aliases that mean nothing here.
        given = [{**node, "knownType": part} for node, part in zip(given, parts, strict=False)]
        filler = filler and {**filler, "knownType": parts[0]}

    written = [part for part in given if part["kind"] != "CXXDefaultInitExpr"]
    values = [
        memory.load(body, operand)
        for operand in expressions.in_order(body, [syntax.read_of(n) for n in written])
    ]
    if isinstance(type_, Record):
        remaining = iter(values)
        defaulted = (part["kind"] == "CXXDefaultInitExpr" for part in given)
        values = [
            _default(body, f) if d else next(remaining) for f, d in zip(type_.fields, defaulted, strict=True)
        ]
    elif isinstance(type_, Array):
        if filler:
            values += [expressions.value_of(body, filler)] * (type_.length - len(values))
    elif type_ == GROUP and (values[1] != GROUP_THREAD or values[2] != GROUP_THREADS):
        raise outside_subset("a Group with other threads than the kernel's")
    elif values and not isinstance(type_, Span):
        return replace(values[0], type=type_)
    else:
        return body.shader.zero(type_)
    if all(value.text == body.shader.zero(value.type).text and not value.spans for value in values):
        return body.shader.zero(type_)
    return body.shader.construct(type_, values)


def construction(body: Body, node: Node) -> Operand:
    type_ = body.type_of(node)
    if children(node):
        return expressions.copy_of(body, expressions.lower(body, children(node)[0]))
    return _default_object(body, type_)


def leaves_undefined(body: Body, node: Node) -> bool:
    """Whether an initialiser is the one that clang makes up for `T x;`, and sets nothing."""
    is_default = node["kind"] == "CXXConstructExpr" and not children(node) and not node.get("zeroing")
    return is_default and not _has_defaults(body.type_of(node))


def _is_copy(body: Body, only_part: Node, type_: Type) -> bool:
    """Whether braces hold a whole object of their own type, and not its first part."""
    return not syntax.spelling(only_part["type"]).endswith("]") and body.type_of(only_part) == type_


def _has_defaults(type_: Type) -> bool:
    def declares_some(part: Type) -> bool:
        return isinstance(part, Record) and any(
            f.declaration.get("hasInClassInitializer") for f in part.fields
        )

    return contains(type_, declares_some)


def _default_object(body: Body, type_: Type) -> Value:
    if not _has_defaults(type_):
        return body.shader.zero(type_)
    if isinstance(type_, Array):
        return body.shader.construct(type_, [_default_object(body, type_.element)] * type_.length)
    assert isinstance(type_, Record)
    return body.shader.construct(type_, [_default(body, member) for member in type_.fields])


def _default(body: Body, member: Field) -> Value:
    given = syntax.initializer(member.declaration)
    if given is None:
        return _default_object(body, member.type)
    with body.within(Frame(body.shader.scopes.around(member.declaration), set())):
        return expressions.value_of(body, given)
