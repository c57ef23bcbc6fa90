"""Runs clang, and reads the syntax tree that it prints as JSON."""

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .errors import LoweringError

Node = dict[str, Any]

FUNCTION_KINDS = ("FunctionDecl", "CXXMethodDecl", "CXXConversionDecl")


def children(node: Node) -> list[Node]:
    inner: list[Node] = node.get("inner", [])
    return inner


def children_of_kind(node: Node, *kinds: str) -> list[Node]:
    return [child for child in children(node) if child.get("kind") in kinds]


def descendants(node: Node, into: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if into(current):
            pending += children(current) + current.get("array_filler", [])


def initializer(declaration: Node) -> Node | None:
    """The expression that a variable, field, parameter or enumerator is given."""
    return next((child for child in children(declaration) if "valueCategory" in child), None)


def read_of(expression: Node) -> Node:
    """An expression for the value that another has at that moment."""
    return {"kind": "ImplicitCastExpr", "castKind": "LValueToRValue", "inner": [expression]}


def body_of(function: Node) -> Node | None:
    return next(iter(children_of_kind(function, "CompoundStmt")), None)


def spelling(type_node: Node) -> str:
    """A type as clang prints it, with the outermost aliases removed."""
    return str(type_node.get("desugaredQualType", type_node["qualType"]))


def is_reference(declaration: Node) -> bool:
    text = spelling(declaration["type"])
    return text.endswith("&") or "(&)" in text


def is_const(node: Node) -> bool:
    return spelling(node["type"]).startswith("const ")


def location(node: Node) -> str | None:
    position = node.get("loc") or node.get("range", {}).get("begin", {})
    position = position.get("expansionLoc", position)
    return f"{position['file']}:{position['line']}" if "line" in position else None


class SyntaxTree:
    """Everything that a source file declares in namespace `cairn`."""

    def __init__(self, dump: str) -> None:
        self.declarations: dict[str, Node] = {}
        self.record_ids: dict[str, str] = {}
        """By the name that clang prints, for the records where it says so."""
        self._definitions: dict[str, Node] = {}
        self._file = ""
        self._line = 0

        self.roots: list[Node] = []
        decoder = json.JSONDecoder(object_hook=self._index)
        start = dump.find("{")
        while start >= 0:
            root, end = decoder.raw_decode(dump, start)
            self.roots.append(root)
            start = dump.find("{", end)

    def definition(self, function_id: str) -> Node | None:
        """The declaration of a function that has its body."""
        declared = self.declarations.get(function_id, {})
        return declared if body_of(declared) else self._definitions.get(declared.get("mangledName", ""))

    def _index(self, node: Node) -> Node:
        if "offset" in node:
            # A position leaves out the file and line that it shares with the one printed before it.
            self._file = node.setdefault("file", self._file)
            self._line = node.setdefault("line", self._line)
        elif "loc" in node:
            if "inner" in node or node["id"] not in self.declarations:
                self.declarations[node["id"]] = node
            if "mangledName" in node and body_of(node):
                self._definitions[node["mangledName"]] = node
        elif node.get("kind") == "RecordType":
            self.record_ids[node["type"]["qualType"]] = node["decl"]["id"]
        return node


def parse(clang: str, source: str, flags: Sequence[str]) -> SyntaxTree:
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=cairn"]
    command = [clang, "-std=c++20", "-xc++", "-fsyntax-only", "-w", "-DCAIRN_LOWERING", *dump, *flags, "-"]
    result = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if result.returncode != 0:
        raise LoweringError(f"clang cannot compile the kernels:\n{result.stderr.rstrip()}")
    return SyntaxTree(result.stdout)
