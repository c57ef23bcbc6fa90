"""Statements. No two locals of a function share a name, so C++'s scopes need no counterpart."""

from collections.abc import Callable

from . import expressions, initializers, memory, operators, syntax, unrolling
from .body import Block, Body
from .errors import LoweringError, located, outside_subset
from .syntax import Node, children
from .types import BOOL, has_array, is_erased
from .values import Operand, Place, Value, constant

REFUSED = {
    "GotoStmt": "goto",
    "LabelStmt": "a label",
    "CXXForRangeStmt": "a range-for loop",
    "CXXTryStmt": "an exception",
    "CaseStmt": "a case label inside another statement",
    "DefaultStmt": "a case label inside another statement",
    "GCCAsmStmt": "assembly",
}


def lower(body: Body, node: Node) -> None:
    if not node or body.block.ended:
        return
    with located(syntax.location(node)):
        if "valueCategory" in node:
            expressions.discard(body, node)
        elif node["kind"] in HANDLERS:
            HANDLERS[node["kind"]](body, node)
        else:
            raise outside_subset(REFUSED.get(node["kind"], f"this statement ({node['kind']})"))


def _block(body: Body, *nodes: Node) -> Block:
    with body.inside() as block:
        for node in nodes:
            lower(body, node)
    return block


def _sequence(body: Body, node: Node) -> None:
    for statement in children(node):
        lower(body, statement)


def _declarations(body: Body, node: Node) -> None:
    for declaration in children(node):
        if declaration["kind"] == "DecompositionDecl":
            raise outside_subset("a structured binding")
        if declaration["kind"] == "VarDecl":
            body.frame.operands[declaration["id"]] = _variable(body, declaration)
        else:
            body.shader.scopes.declare(declaration, body.frame.scope)


def _variable(body: Body, declaration: Node) -> Operand:
    name, source = declaration["name"], syntax.initializer(declaration)
    changed = declaration["id"] in body.frame.changed
    if declaration.get("storageClass") == "static" and not syntax.is_const(declaration):
        raise outside_subset("a static variable")
    if syntax.spelling(declaration["type"]).endswith(("*", "*const")):
        raise outside_subset("a pointer")
    if source is None or initializers.leaves_undefined(body, source):
        return body.var(body.type_of(declaration), None, name)

    operand = expressions.lower(body, source)
    if syntax.is_reference(declaration):
        if isinstance(operand, Place):
            return body.pinned_place(operand, f"{name}_index")
        if changed:
            expressions.require_temporary(source)
    elif isinstance(operand, Place) and not changed:
        operand = expressions.copy_of(body, operand)
        if isinstance(operand, Place):
            return operand
    value = memory.load(body, operand)
    if changed or has_array(value.type):
        return body.var(value.type, value, name)
    return value if value.constant is not None else body.let(value, name)


def _return(body: Body, node: Node) -> None:
    text = ""
    if children(node):
        value = expressions.value_of(body, children(node)[0])
        if body.result_spans not in (None, value.spans):
            raise LoweringError(memory.MIXED_SPANS)
        body.result_spans = value.spans
        text = "" if is_erased(value.type) else f" {value.text}"
    _jump(body, f"return{text};")


def _jump(body: Body, text: str) -> None:
    body.emit(text)
    body.block.ended = True


def _after_preamble(body: Body, node: Node) -> list[Node]:
    """Lowers the declarations in the head of an `if` or `switch`, and returns the remaining parts."""
    count = node.get("hasInit", 0) + node.get("hasVar", 0)
    for declaration in children(node)[:count]:
        lower(body, declaration)
    return children(node)[count:]


def _if(body: Body, node: Node) -> None:
    test, then, *otherwise = _after_preamble(body, node)
    condition = expressions.value_of(body, test)
    if condition.constant is not None:
        for statement in [then] if condition.constant else otherwise:
            lower(body, statement)
        return
    yes, no = _block(body, then), _block(body, *otherwise)
    body.emit_if(condition, yes, no)
    body.block.ended = yes.ended and no.ended


def _test(body: Body, variable: Node, test: Node) -> tuple[Block, Value]:
    """A loop's condition, and the statements that it needs each time."""
    with body.inside() as block:
        lower(body, variable)
        return block, expressions.value_of(body, test) if test else constant(True, BOOL)


def _loop(body: Body, variable: Node, test: Node, step: Node, repeated: Node) -> None:
    before, condition = _test(body, variable, test)
    if condition.constant == 0 and not before.lines:
        return
    inner, after = _block(body, repeated), _block(body, step)
    if not before.lines and not after.lines:
        body.emit_block("loop" if condition.constant else f"while {condition.text}", inner.lines)
    elif not before.lines and len(after.lines) == 1 and not after.lines[0].startswith("let "):
        body.emit_block(f"for (; {condition.text}; {after.lines[0].rstrip(';')})", inner.lines)
    else:
        with body.inside(before):
            body.emit_block(f"if {operators.unary('!', condition).text}", ["break;"])
            body.emit(*inner.lines)
            if after.lines:
                body.emit_block("continuing", after.lines)
        body.emit_block("loop", before.lines)


def _for(body: Body, node: Node) -> None:
    start, variable, test, step, repeated = children(node)
    if not unrolling.try_unroll(body, node):
        lower(body, start)
        _loop(body, variable, test, step, repeated)


def _while(body: Body, node: Node) -> None:
    *variable, test, repeated = children(node)
    _loop(body, variable[0] if variable else {}, test, {}, repeated)


def _do(body: Body, node: Node) -> None:
    repeated, test = children(node)
    inner = _block(body, repeated)
    after, condition = _test(body, {}, test)
    with body.inside(inner):
        body.emit_block("continuing", [*after.lines, f"break if {operators.unary('!', condition).text};"])
    body.emit_block("loop", inner.lines)


def _switch(body: Body, node: Node) -> None:
    test, compound = _after_preamble(body, node)
    selector = expressions.value_of(body, test)
    cases: list[tuple[list[str], list[Node]]] = []
    for statement in children(compound):
        labels = []
        while statement["kind"] in ("CaseStmt", "DefaultStmt"):
            *label, statement = children(statement)
            labels.append(
                operators.convert(expressions.value_of(body, label[0]), selector.type).text
                if label
                else "default"
            )
        if labels:
            cases.append((labels, []))
        elif not cases:
            raise outside_subset("a statement before the first case")
        cases[-1][1].append(statement)

    with body.inside() as whole:
        for i, (labels, case) in enumerate(cases):
            block = _block(body, *case)
            if not block.ended and i + 1 < len(cases):
                with located(syntax.location(case[-1])):
                    raise outside_subset("falling through to the next case")
            body.emit_block("default" if labels == ["default"] else f"case {', '.join(labels)}", block.lines)
        if all("default" not in labels for labels, _ in cases):
            body.emit("default {}")
    body.emit_block(f"switch {selector.text}", whole.lines)


HANDLERS: dict[str, Callable[[Body, Node], None]] = {
    "CompoundStmt": _sequence,
    "NullStmt": _sequence,
    "AttributedStmt": lambda body, node: lower(body, children(node)[-1]),
    "DeclStmt": _declarations,
    "ReturnStmt": _return,
    "BreakStmt": lambda body, _: _jump(body, "break;"),
    "ContinueStmt": lambda body, _: _jump(body, "continue;"),
    "IfStmt": _if,
    "ForStmt": _for,
    "WhileStmt": _while,
    "DoStmt": _do,
    "SwitchStmt": _switch,
}
