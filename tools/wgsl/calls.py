"""Calls, and the functions that they reach.

WGSL's pointers cannot stand for a part of a variable or for an element of any buffer. So a function is
written once for each way that it is called: a reference becomes a root and a path known at build time, and
only a pointer to a local root and the indices along the path are passed.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from . import expressions, intrinsics, memory, statements, syntax
from .analysis import THIS
from .body import Body, Frame
from .errors import LoweringError, outside_subset
from .scopes import Scope
from .shader import Function, Shader
from .syntax import Node, children
from .types import U32, Span, Type, has_array, has_atomic, has_span, is_erased
from .values import Arguments, Memory, Operand, Place, Step, Value, Variable, listed


@dataclass(frozen=True)
class Parameter:
    id: str
    name: str
    is_reference: bool
    changed: bool


def lower_call(body: Body, node: Node) -> Operand:
    callee, *argument_nodes = children(node)
    while callee["kind"] in ("ImplicitCastExpr", "ParenExpr"):
        callee = children(callee)[0]
    function_id = callee.get("referencedMemberDecl") or callee.get("referencedDecl", {}).get("id", "")
    tree = body.shader.scopes.tree
    declared = tree.declarations.get(function_id, {})
    if declared.get("kind") not in syntax.FUNCTION_KINDS:
        raise outside_subset(f"a call of '{callee.get('referencedDecl', callee).get('name', 'this')}'")
    if callee["kind"] == "MemberExpr" and _is_method(declared):
        argument_nodes.insert(0, children(callee)[0])

    if declared["name"] == "operator=" and declared.get("explicitlyDefaulted"):
        return expressions.assign(body, *argument_nodes)

    operands = expressions.in_order(body, _with_defaults(declared, argument_nodes))
    if declared["name"] == "operator[]" and isinstance(operands[0].type, Span):
        return memory.span_element(body, operands[0], memory.load(body, operands[1]))
    if declared["name"] == "record_at":
        return memory.record_in_words(body, operands[0], memory.load(body, operands[1]), body.type_of(node))
    if intrinsic := intrinsics.find(declared):
        return intrinsic(body, operands)
    function = tree.definition(function_id)
    if function is None:
        raise LoweringError(f"'{declared['name']}' has no definition in the kernel's headers")
    for parameter, operand, source in zip(
        _parameters(body, function), operands, argument_nodes, strict=False
    ):
        if parameter.is_reference and parameter.changed and isinstance(operand, Value):
            expressions.require_temporary(source)
    try:
        if node["valueCategory"] == "prvalue":
            return call(body, function, operands, body.type_of(node))
        return _inline(body, function, operands)
    except LoweringError as error:
        if error.location:
            error.notes.append(f"{syntax.location(node)}: note: in this call of '{function['name']}'")
        raise


def call(body: Body, function: Node, operands: Sequence[Operand], result: Type) -> Value:
    parameters = _parameters(body, function)
    passed = [_passed(body, function, parameters, operands, i) for i in range(len(parameters))]
    variables = list(
        dict.fromkeys(p.root for p in passed if isinstance(p, Place) and isinstance(p.root, Variable))
    )

    key = (function["id"], *(_specialization_key(operand, variables) for operand in passed))
    shader = body.shader
    if key not in shader.specializations:
        shader.specializations[key] = _define(shader, function, parameters, passed, result)
    target = shader.specializations[key]

    arguments = [Value(v.name if v.borrowed else f"&{v.name}", v.type) for v in variables]
    for operand in passed:
        arguments += [operand] if isinstance(operand, Value) else _run_time_indices(operand)
    text = f"{target.name}({listed(argument for argument in arguments if not is_erased(argument.type))})"
    body.block.costly = True
    body.has_effects |= target.has_effects
    if is_erased(result):
        body.emit(f"{text};")
        return Value("", result, fixed=True, spans=target.result_spans)
    value = Value(text, result, spans=target.result_spans)
    return body.let(value) if target.has_effects else value


def _is_method(function: Node) -> bool:
    return function["kind"] != "FunctionDecl" and function.get("storageClass") != "static"


def _parameters(body: Body, function: Node) -> list[Parameter]:
    changed = body.shader.analysis.changed_in(function)
    declared = [
        Parameter(node["id"], node.get("name", "unused"), syntax.is_reference(node), node["id"] in changed)
        for node in syntax.children_of_kind(function, "ParmVarDecl")
    ]
    return [Parameter(THIS, "self", True, THIS in changed), *declared] if _is_method(function) else declared


def _with_defaults(function: Node, arguments: list[Node]) -> list[Node]:
    declared = syntax.children_of_kind(function, "ParmVarDecl")
    return [
        (syntax.initializer(declared[i - len(arguments)]) or node)
        if node["kind"] == "CXXDefaultArgExpr"
        else node
        for i, node in enumerate(arguments)
    ]


def _passed(
    body: Body, function: Node, parameters: list[Parameter], operands: Sequence[Operand], i: int
) -> Operand:
    """A place if the function must work on the original, or should not copy it; otherwise a value."""
    parameter, operand = parameters[i], operands[i]
    type_ = operand.type
    if isinstance(operand, Value):
        needs_variable = parameter.is_reference and (parameter.changed or has_array(type_))
        return body.var(type_, operand) if needs_variable else operand
    if isinstance(operand.root, Arguments):
        keep = not parameter.changed and not isinstance(type_, Span) and (has_span(type_) or has_array(type_))
    else:
        keep = parameter.is_reference and (
            parameter.changed
            or has_array(type_)
            or has_atomic(type_)
            or _may_change(body, function, operand, zip(parameters, operands, strict=True))
        )
    return operand if keep else memory.load(body, operand)


def _may_change(body: Body, function: Node, place: Place, given: Iterable[tuple[Parameter, Operand]]) -> bool:
    """Whether a place could change during a call, through another parameter or another thread."""
    in_memory = isinstance(place.root, Memory)
    for parameter, other in given:
        if in_memory and has_span(other.type):
            return True
        if parameter.changed and isinstance(other, Place) and place.may_overlap(other):
            return True
    return in_memory and body.shader.analysis.has_barrier(function)


def _run_time_indices(place: Place) -> list[Value]:
    return [step for step in place.steps if isinstance(step, Value) and step.constant is None]


def _specialization_key(operand: Operand, variables: list[Variable]) -> Hashable:
    if isinstance(operand, Value):
        return frozenset(operand.spans.items())
    root = operand.root
    if isinstance(root, Variable):
        return variables.index(root), root.type, frozenset(root.spans.items()), operand.shape
    return root, operand.shape


def _frame(shader: Shader, function: Node) -> Frame:
    if function["id"] in shader.call_stack:
        raise outside_subset("recursion")
    return Frame(Scope(shader.scopes.around(function)), shader.analysis.changed_in(function))


def _define(
    shader: Shader, function: Node, parameters: list[Parameter], passed: list[Operand], result: Type
) -> Function:
    body = Body(shader, _frame(shader, function))
    pointers: dict[Variable, Variable] = {}
    signature: list[str] = []

    def receive(wish: str, like: Value) -> Value:
        if is_erased(like.type):
            return like
        name = body.name(wish)
        signature.append(f"{name}: {shader.type_name(like.type)}")
        return Value(name, like.type, fixed=True, spans=like.spans)

    for parameter, operand in zip(parameters, passed, strict=True):
        if isinstance(operand, Value):
            value = receive(parameter.name, operand)
            copied = parameter.changed or has_array(value.type)
            body.frame.operands[parameter.id] = (
                body.var(value.type, value, parameter.name) if copied else value
            )
            continue
        root = operand.root
        if isinstance(root, Variable):
            if root not in pointers:
                name = body.name(f"{parameter.name}_owner" if operand.steps else parameter.name)
                pointers[root] = Variable(name, root.type, dict(root.spans), borrowed=True)
            root = pointers[root]
        steps: list[Step] = [
            step if key is not None else receive(f"{parameter.name}_index", Value("", U32))
            for step, key in zip(operand.steps, operand.shape, strict=True)
        ]
        body.frame.operands[parameter.id] = replace(operand, root=root, steps=tuple(steps))
    signature[:0] = [
        f"{p.name}: ptr<function, {shader.type_name(p.type)}>"
        for p in pointers.values()
        if not is_erased(p.type)
    ]

    shader.call_stack.append(function["id"])
    statements.lower(body, syntax.body_of(function) or {})
    shader.call_stack.pop()

    arrow = ""
    if not is_erased(result):
        arrow = f" -> {shader.type_name(result)}"
        if not body.block.ended:  # C++ lets a switch over all of an enum end a function.
            body.emit(f"return {shader.zero(result).text};")
    name = shader.names.for_module(function["name"])
    shader.functions.append(body.render(f"fn {name}({', '.join(signature)}){arrow}"))
    return Function(name, body.has_effects, body.result_spans or {})


def _inline(body: Body, function: Node, operands: Sequence[Operand]) -> Operand:
    """A function that returns a reference is written out where it is called."""
    *leading, last = children(syntax.body_of(function) or {})
    returns = [node for node in syntax.descendants(function) if node.get("kind") == "ReturnStmt"]
    if len(returns) != 1 or returns[0] is not last:
        raise LoweringError(
            "a function that returns a reference must do so once, at its end", syntax.location(function)
        )
    frame = _frame(body.shader, function)
    for parameter, operand in zip(_parameters(body, function), operands, strict=True):
        if isinstance(operand, Place) and (parameter.is_reference or not parameter.changed):
            frame.operands[parameter.id] = body.pinned_place(operand)
        elif parameter.changed:
            frame.operands[parameter.id] = body.var(operand.type, memory.load(body, operand), parameter.name)
        else:
            frame.operands[parameter.id] = body.pinned(memory.load(body, operand), parameter.name)
    body.shader.call_stack.append(function["id"])
    with body.within(frame):
        for statement in leading:
            statements.lower(body, statement)
        result = expressions.lower(body, children(last)[0])
    body.shader.call_stack.pop()
    return result
