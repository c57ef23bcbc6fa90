"""What can be read off a function's source before it is lowered."""

from . import syntax
from .syntax import Node, SyntaxTree, children

THIS = "this"
"""Stands among declaration ids for the object that a method is called on."""


def changed_variables(statement: Node) -> set[str]:
    """The variables that a statement assigns to, or lends to something that might."""
    changed: set[str] = set()

    def visit(node: Node, only_read: bool) -> None:
        kind, cast = node.get("kind"), node.get("castKind")
        parts = children(node) + node.get("array_filler", [])
        if kind in ("DeclRefExpr", "CXXThisExpr"):
            if not only_read and not syntax.is_const(node):
                changed.add(node["referencedDecl"]["id"] if kind == "DeclRefExpr" else THIS)
            return
        if kind == "CXXConstructExpr" or cast in ("LValueToRValue", "ToVoid"):
            only_read = True
        elif cast == "NoOp":
            only_read = only_read or syntax.is_const(node)
        elif kind not in ("MemberExpr", "ParenExpr", "ArraySubscriptExpr", "ConditionalOperator"):
            only_read = only_read and cast == "ArrayToPointerDecay"
        for part in parts:
            visit(part, only_read)

    visit(statement, False)
    return changed


class Analysis:
    """Keeps the answers, which hold for every kernel of a header."""

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._changed: dict[str, set[str]] = {}
        self._waits: dict[str, bool] = {}

    def changed_in(self, function: Node) -> set[str]:
        if function["id"] not in self._changed:
            self._changed[function["id"]] = changed_variables(function)
        return self._changed[function["id"]]

    def has_barrier(self, function: Node) -> bool:
        """Whether other threads' writes can come to light during a call."""
        key = function["id"]
        if key not in self._waits:
            self._waits[key] = function.get("name") in ("group_barrier", "group_uniform")
            for node in syntax.descendants(function):
                target = node.get("referencedMemberDecl") or node.get("referencedDecl", {}).get("id")
                callee = self._tree.definition(target) if target else None
                if callee and self.has_barrier(callee):
                    self._waits[key] = True
        return self._waits[key]
