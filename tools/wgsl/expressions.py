"""Expressions. Their side effects become statements, in C++'s order, ahead of a value that has none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from . import calls, initializers, memory, operators, syntax
from .analysis import THIS
from .body import Block, Body, Frame
from .errors import LoweringError, outside_subset
from .intrinsics import GROUP_THREAD, GROUP_THREADS, rounded
from .syntax import Node, children
from .types import BOOL, F32, GROUP, U32, Array, Record, Scalar, Span, has_span, is_erased, size_of
from .values import NOTHING, Arguments, Operand, Place, Value, constant, listed

REFUSED = {
    "LambdaExpr": "a lambda",
    "CXXNewExpr": "the heap",
    "CXXDeleteExpr": "the heap",
    "CXXThrowExpr": "an exception",
    "StringLiteral": "a string",
    "CXXNullPtrLiteralExpr": "a pointer",
    "CXXReinterpretCastExpr": "reinterpret_cast",
}
CONVERSIONS = (
    "IntegralCast",
    "IntegralToFloating",
    "FloatingToIntegral",
    "IntegralToBoolean",
    "FloatingToBoolean",
    "FloatingCast",
)
TRANSPARENT_CASTS = ("NoOp", "ArrayToPointerDecay", "UserDefinedConversion", "ConstructorConversion")


def lower(body: Body, node: Node) -> Operand:
    try:
        handler = HANDLERS.get(node["kind"])
        if handler is None:
            raise outside_subset(REFUSED.get(node["kind"], f"this expression ({node['kind']})"))
        return handler(body, node)
    except LoweringError as error:
        error.location = error.location or syntax.location(node)
        raise


def value_of(body: Body, node: Node) -> Value:
    return memory.load(body, lower(body, node))


def discard(body: Body, node: Node) -> None:
    """Lowers an expression for its side effects alone."""
    if node.get("opcode") == ",":
        for part in children(node):
            discard(body, part)
    else:
        lower(body, {**node, "isPostfix": False})


def in_order(body: Body, nodes: Sequence[Node]) -> list[Operand]:
    """Lowers expressions from left to right, so that no later side effect changes an earlier result."""
    lowered: list[tuple[Operand, Block]] = []
    for node in nodes:
        with body.inside() as block:
            lowered.append((lower(body, node), block))
    operands = []
    for i, (operand, block) in enumerate(lowered):
        body.emit(*block.lines)
        if any(later.lines for _, later in lowered[i + 1 :]):
            operand = body.pinned(operand) if isinstance(operand, Value) else body.pinned_place(operand)
        operands.append(operand)
    return operands


def assign(body: Body, target: Node, source: Node) -> Place:
    value, place = in_order(body, [syntax.read_of(source), target])
    memory.store(body, _assignable(place), memory.load(body, value))
    return _assignable(place)


def require_temporary(node: Node) -> None:
    """Refuses to let code change a copy where C++ would change the original."""
    while node["kind"] in ("ImplicitCastExpr", "ParenExpr", "MemberExpr", "ExprWithCleanups"):
        node = children(node)[0]
    if node["kind"] != "MaterializeTemporaryExpr":
        _assignable(NOTHING)


def _assignable(operand: Operand) -> Place:
    if isinstance(operand, Value):
        raise outside_subset("changing an object that is picked at run time from different variables")
    return operand


def _last_child(body: Body, node: Node) -> Operand:
    return lower(body, children(node)[-1])


def _literal(body: Body, node: Node) -> Operand:
    type_ = operators.scalar(body.type_of(node))
    text = str(node["value"]).lower()
    return constant(text == "true" if text in ("true", "false") else float(text), type_)


def _constant_expression(body: Body, node: Node) -> Operand:
    if "value" in node and isinstance(body.type_of(node), Scalar) and node["valueCategory"] == "prvalue":
        return _literal(body, node)
    return _last_child(body, node)


def _size_of(body: Body, node: Node) -> Operand:
    if node["name"] != "sizeof":
        raise outside_subset(node["name"])
    measured = {"type": node["argType"]} if "argType" in node else children(node)[0]
    return constant(size_of(body.type_of(measured)), U32)


def _name(body: Body, node: Node) -> Operand:
    return _declared(body, node["referencedDecl"], node)


def _declared(body: Body, target: Node, use: Node) -> Operand:
    if target["id"] in body.frame.operands:
        return body.frame.operands[target["id"]]
    scopes = body.shader.scopes
    if target["id"] in scopes.enumerators:
        return constant(scopes.enumerators[target["id"]], operators.scalar(body.type_of(use)))
    declaration = scopes.tree.declarations.get(target["id"], {})
    value = syntax.initializer(declaration)
    if value is None or not syntax.is_const(declaration):
        raise outside_subset(f"'{target.get('name')}', which is neither a local nor a constant,")
    with body.within(Frame(scopes.around(declaration), set())):
        return value_of(body, value)


def _this(body: Body, _: Node) -> Operand:
    if THIS not in body.frame.operands:
        raise outside_subset("a default member initialiser that uses another member")
    return body.frame.operands[THIS]


def _member(body: Body, node: Node) -> Operand:
    whole, name = lower(body, children(node)[0]), node["name"]
    type_ = whole.type
    if isinstance(type_, Span):
        raise outside_subset("a pointer")
    if type_ == GROUP:
        if name == "index":
            return replace(whole, type=U32)
        return GROUP_THREAD if name == "thread" else GROUP_THREADS
    if not isinstance(type_, Record):
        return whole  # The bits of an Atomic.
    if all(member.name != name for member in type_.fields):
        return _declared(body, {"id": node["referencedMemberDecl"], "name": name}, node)
    return memory.part(body, whole, name, type_.field_named(name).type)


def _subscript(body: Body, node: Node) -> Operand:
    array, index = in_order(body, children(node))
    if not isinstance(array.type, Array):
        raise outside_subset("a pointer")
    return memory.array_element(body, array, memory.load(body, index))


def copy_of(body: Body, operand: Operand) -> Operand:
    """The value in a place. The kernel's own fields never change, so its structs of spans need no copy."""
    if isinstance(operand, Place) and isinstance(operand.root, Arguments) and has_span(operand.type):
        return operand
    return memory.load(body, operand)


def _cast(body: Body, node: Node) -> Operand:
    kind, source = node["castKind"], children(node)[-1]
    if kind in TRANSPARENT_CASTS:
        return lower(body, source)
    if kind == "LValueToRValue":
        return copy_of(body, lower(body, source))
    if kind == "ToVoid":
        discard(body, source)
        return NOTHING
    type_ = body.type_of(node)
    if kind not in CONVERSIONS:
        raise outside_subset(f"this conversion ({kind})")
    return operators.convert(value_of(body, source), type_)


def _arithmetic(body: Body, symbol: str, left: Value, right: Value) -> Value:
    if not body.shader.strict or left.type != F32 or None not in (left.constant, right.constant):
        return operators.binary(symbol, left, right)
    if symbol == "/" and right.constant is not None:  # It would become a multiplication.
        right = rounded(body, right)
    result = operators.binary(symbol, left, right)
    return rounded(body, result) if result.type == F32 else result


def _unary(body: Body, node: Node) -> Operand:
    symbol, source = node["opcode"], children(node)[0]
    if symbol == "*" and source["kind"] == "CXXThisExpr":
        return lower(body, source)
    if symbol in ("*", "&"):
        raise outside_subset("a pointer")
    if symbol not in ("++", "--"):
        return operators.unary(symbol, value_of(body, source))
    place = body.pinned_place(_assignable(lower(body, source)))
    old = memory.load(body, place)
    if node["isPostfix"]:
        old = body.let(old, "before")
    memory.store(body, place, _arithmetic(body, symbol[0], old, constant(1, operators.scalar(place.type))))
    return old if node["isPostfix"] else place


def _binary(body: Body, node: Node) -> Operand:
    symbol, (left, right) = node["opcode"], children(node)
    if symbol == "=":
        return assign(body, left, right)
    if symbol == ",":
        discard(body, left)
        return lower(body, right)
    if symbol in ("&&", "||"):
        return _logical(body, symbol, left, right)
    a, b = in_order(body, [left, right])
    return _arithmetic(body, symbol, memory.load(body, a), memory.load(body, b))


def _compound_assignment(body: Body, node: Node) -> Operand:
    value, target = in_order(body, children(node)[::-1])
    place = body.pinned_place(_assignable(target))
    old = operators.convert(memory.load(body, place), body.type_of({"type": node["computeLHSType"]}))
    new = _arithmetic(body, node["opcode"][:-1], old, memory.load(body, value))
    memory.store(body, place, operators.convert(new, place.type))
    return place


def _logical(body: Body, symbol: str, left: Node, right: Node) -> Value:
    a = value_of(body, left)
    if a.constant is not None:
        return value_of(body, right) if bool(a.constant) == (symbol == "&&") else a
    with body.inside() as block:
        b = value_of(body, right)
    if block.is_free:
        return Value(f"{a.operand} {symbol} {b.operand}", BOOL, compound=True)
    # Not left to WGSL's own operators, of which wgpu evaluates both sides.
    result = body.var(BOOL, a, "holds")
    with body.inside(block):
        memory.store(body, result, b)
    so_far = memory.load(body, result)
    body.emit_if(so_far if symbol == "&&" else operators.unary("!", so_far), block)
    return so_far


def _conditional(body: Body, node: Node) -> Operand:
    test, *arms = children(node)
    condition = value_of(body, test)
    if condition.constant is not None:
        return lower(body, arms[0 if condition.constant else 1])
    blocks = [Block(), Block()]
    operands = []
    for arm, block in zip(arms, blocks, strict=True):
        with body.inside(block):
            operands.append(lower(body, arm))
    if all(block.is_free for block in blocks) and (chosen := _choose_index(condition, *operands)):
        return chosen

    values = []
    for operand, block in zip(operands, blocks, strict=True):
        with body.inside(block):
            values.append(memory.load(body, operand))
    type_ = values[0].type
    if values[0].spans != values[1].spans:
        raise LoweringError(memory.MIXED_SPANS)
    if isinstance(type_, Scalar | Span) and not is_erased(type_) and all(block.is_free for block in blocks):
        return _select(condition, *values)
    result = body.var(type_, None, "chosen")
    for value, block in zip(values, blocks, strict=True):
        with body.inside(block):
            memory.store(body, result, value)
    body.emit_if(condition, *blocks)
    return memory.load(body, result)


def _select(condition: Value, yes: Value, no: Value) -> Value:
    return Value(f"select({listed([no, yes, condition])})", yes.type)


def _choose_index(condition: Value, yes: Operand, no: Operand) -> Place | None:
    """A choice between two elements of one array or buffer is a place still."""
    if not (isinstance(yes, Place) and isinstance(no, Place)) or isinstance(yes.root, Arguments):
        return None
    if yes.root is not no.root or len(yes.steps) != len(no.steps):
        return None
    pairs = list(zip(yes.steps, no.steps, strict=True))
    if any(a != b and (isinstance(a, str) or isinstance(b, str)) for a, b in pairs):
        return None
    steps = (
        a if a == b or isinstance(a, str) or isinstance(b, str) else _select(condition, a, b)
        for a, b in pairs
    )
    return replace(yes, steps=tuple(steps))


WRAPPERS = ("ParenExpr", "ExprWithCleanups", "MaterializeTemporaryExpr", "CXXBindTemporaryExpr",
            "SubstNonTypeTemplateParmExpr", "CXXRewrittenBinaryOperator")  # fmt: skip
CASTS = ("ImplicitCastExpr", "CStyleCastExpr", "CXXFunctionalCastExpr", "CXXStaticCastExpr")

HANDLERS: dict[str, Callable[[Body, Node], Operand]] = {
    **dict.fromkeys(WRAPPERS, _last_child),
    **dict.fromkeys(CASTS, _cast),
    **dict.fromkeys(("IntegerLiteral", "FloatingLiteral", "CXXBoolLiteralExpr"), _literal),
    **dict.fromkeys(
        ("CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr"), lambda b, n: calls.lower_call(b, n)
    ),
    **dict.fromkeys(
        ("CXXConstructExpr", "CXXTemporaryObjectExpr"), lambda b, n: initializers.construction(b, n)
    ),
    **dict.fromkeys(
        ("ImplicitValueInitExpr", "CXXScalarValueInitExpr"), lambda b, n: b.shader.zero(b.type_of(n))
    ),
    "InitListExpr": lambda b, n: initializers.braces(b, n),
    "ConstantExpr": _constant_expression,
    "UnaryExprOrTypeTraitExpr": _size_of,
    "DeclRefExpr": _name,
    "CXXThisExpr": _this,
    "MemberExpr": _member,
    "ArraySubscriptExpr": _subscript,
    "UnaryOperator": _unary,
    "BinaryOperator": _binary,
    "CompoundAssignOperator": _compound_assignment,
    "ConditionalOperator": _conditional,
}
