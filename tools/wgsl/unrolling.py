"""Writes out short counted loops over arrays.

wgpu gives every loop a second exit, against hangs. A driver may then not unroll it, and a small array that it
indexes would move from registers to memory, or be read from a buffer word by word.
"""

from collections.abc import Sequence

from . import analysis, expressions, operators, statements, syntax
from .body import Body
from .syntax import Node, children
from .values import Value, constant

MAX_ROUNDS = 4
LOOPS = ("ForStmt", "WhileStmt", "DoStmt")


def try_unroll(body: Body, loop: Node) -> bool:
    """Lowers a loop of the form `for (T i = a; i < b; ++i)` if it is worth unrolling."""
    start, _, test, step, repeated = children(loop)
    if start.get("kind") != "DeclStmt" or len(children(start)) != 1 or test.get("opcode") != "<":
        return False
    counter = children(start)[0]
    stepped = children(step)[0].get("referencedDecl", {}) if step.get("opcode") == "++" else {}
    parts = children(repeated) if repeated["kind"] == "CompoundStmt" else [repeated]
    suitable = (
        stepped.get("id") == counter["id"]
        and counter["id"] not in analysis.changed_variables(repeated)
        and _indexes_array_by(repeated, counter["id"])
        and _has_only_guards(parts)
        and all(node.get("kind") not in LOOPS for node in syntax.descendants(repeated))
    )
    values = _counted(body, counter, test) if suitable else None
    if values is not None:
        _rounds(body, counter["id"], values, parts)
    return values is not None


def _indexes_array_by(statement: Node, variable_id: str) -> bool:
    subscripts = (node for node in syntax.descendants(statement) if node.get("kind") == "ArraySubscriptExpr")
    in_indices = (node for subscript in subscripts for node in syntax.descendants(children(subscript)[1]))
    return any(node.get("referencedDecl", {}).get("id") == variable_id for node in in_indices)


def _guard(statement: Node) -> str | None:
    """The kind of jump, for `if (condition) break;` and `if (condition) continue;`."""
    if statement.get("kind") != "IfStmt" or len(children(statement)) != 2:
        return None
    kind = children(statement)[1]["kind"]
    return kind if kind in ("BreakStmt", "ContinueStmt") else None


def _jumps(statement: Node, in_switch: bool = False) -> bool:
    kind = statement.get("kind")
    if kind == "ContinueStmt" or (kind == "BreakStmt" and not in_switch):
        return True
    return any(_jumps(child, in_switch or kind == "SwitchStmt") for child in children(statement))


def _has_only_guards(parts: Sequence[Node]) -> bool:
    """Whether nested conditions can stand for the loop's jumps."""
    guards = [_guard(part) or "" for part in parts if _jumps(part)]
    return all(guards) and guards == sorted(guards)  # No `break` after a `continue`.


def _counted(body: Body, counter: Node, test: Node) -> list[Value] | None:
    source = syntax.initializer(counter)
    values: list[Value] = []
    with body.inside() as trial:
        value = expressions.value_of(body, source) if source else None
        while value and value.constant is not None and len(values) <= MAX_ROUNDS:
            body.frame.operands[counter["id"]] = value
            goes_on = expressions.value_of(body, test).constant
            if goes_on is None or trial.lines:
                return None
            if not goes_on:
                return values
            values.append(value)
            value = constant(value.constant + 1, operators.scalar(value.type))
    return None


def _rounds(body: Body, counter: str, values: Sequence[Value], parts: Sequence[Node]) -> None:
    def lower_from(first: int, later: Sequence[Value]) -> None:
        for i in range(first, len(parts)):
            jump = _guard(parts[i])
            if jump is None or body.block.ended:
                statements.lower(body, parts[i])
                continue
            stays = operators.unary("!", expressions.value_of(body, children(parts[i])[0]))
            if stays.constant != 0:
                with body.inside() as rest:
                    lower_from(i + 1, later if jump == "BreakStmt" else [])
                body.emit_if(stays, rest)
            if jump == "BreakStmt":
                return
            break
        _rounds(body, counter, later, parts)

    if values:
        body.frame.operands[counter] = values[0]
        lower_from(0, values[1:])
