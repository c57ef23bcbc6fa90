"""Finds the type behind a spelling such as `const Vector<Word<float>>[4]`.

Clang's JSON gives types only as text, with aliases left in, so names are looked up here as C++ would.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from . import syntax
from .errors import LoweringError, located, outside_subset
from .syntax import Node, SyntaxTree, children, children_of_kind
from .types import (
    ATOMIC,
    BOOL,
    F32,
    GROUP,
    I32,
    U32,
    VOID,
    Array,
    Field,
    Record,
    Scalar,
    Span,
    Type,
    alignment_of,
    name_of,
    size_of,
)

BUILT_IN: dict[str, Type] = {"void": VOID, "bool": BOOL, "int": I32, "unsigned int": U32, "float": F32}
LIBRARY: dict[str, Type] = {"Atomic": ATOMIC, "GroupCounter": ATOMIC, "Group": GROUP}
RECORD_KINDS = ("CXXRecordDecl", "ClassTemplateSpecializationDecl")
ALIAS_KINDS = ("TypeAliasDecl", "TypedefDecl")
NOISE = re.compile(r"\b(const|struct|class|enum|typename|template)\b|\(anonymous namespace\)::|\(&\)|&")

TemplateArgument = Type | int | None
"""None where clang does not say, or the lowering cannot tell: it matches anything."""


@dataclass(eq=False)
class Scope:
    parent: Scope | None
    members: dict[str, Node] = field(default_factory=dict)

    def find(self, name: str) -> Node | None:
        return self.members.get(name) or (self.parent.find(name) if self.parent else None)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces, depth, start = [], 0, 0
    for i, character in enumerate(text):
        depth += (character in "<(") - (character in ">)")
        if depth == 0 and i >= start and text.startswith(separator, i):
            pieces.append(text[start:i].strip())
            start = i + len(separator)
    return [*pieces, text[start:].strip()]


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def declared_alignment(declaration: Node) -> int:
    attributes = children_of_kind(declaration, "AlignedAttr")
    return max((int(children(attribute)[0]["value"]) for attribute in attributes), default=1)


def printed_name(record: Node) -> str | None:
    """A record's full name, with the template arguments that the tree omits, if its members give it away."""
    for member in children_of_kind(record, "CXXConstructorDecl", "CXXMethodDecl"):
        copied = re.match(r"void \(const (.*) &\)", member["type"]["qualType"])
        if copied and member.get("isImplicit"):
            return copied[1]
        for node in syntax.descendants(member, into=lambda inner: inner.get("kind") not in RECORD_KINDS):
            if node.get("kind") == "CXXThisExpr":
                return NOISE.sub("", node["type"]["qualType"]).strip(" *")
    return None


class Scopes:
    """The names of one syntax tree, and the types that they stand for."""

    def __init__(self, tree: SyntaxTree) -> None:
        self.tree = tree
        self.outermost = Scope(None)
        self.enumerators: dict[str, int] = {}
        self._around: dict[str, Scope] = {}
        self._inside: dict[str, Scope] = {}
        self._records: dict[str, Type] = {}
        self._resolved: dict[tuple[str, Scope], Type] = {}
        for root in tree.roots:
            self.declare(root, self.outermost)

    def around(self, declaration: Node) -> Scope:
        """The scope that a declaration stands in."""
        if declaration.get("parentDeclContextId") in self._inside:  # A method defined outside its struct.
            return self._inside[declaration["parentDeclContextId"]]
        return self._around.get(declaration["id"], self.outermost)

    def declare(self, node: Node, scope: Scope) -> None:
        kind, name = node.get("kind", ""), node.get("name", "")
        if not kind.endswith("Decl") or (node.get("isImplicit") and kind in RECORD_KINDS):
            return
        self._around.setdefault(node["id"], scope)
        if kind == "NamespaceDecl":
            first = scope.members.setdefault(name, node)
            inside = self._inside.setdefault(first["id"], Scope(scope) if name else scope)
            for child in children(node):
                self.declare(child, inside)
        elif kind in RECORD_KINDS and node.get("completeDefinition"):
            self._declare_record(node, scope)
        elif kind == "EnumDecl":
            self._declare_enum(node, scope)
        elif kind in (*ALIAS_KINDS, "TypeAliasTemplateDecl"):
            scope.members[name] = node
        elif kind in ("ClassTemplateDecl", "FunctionTemplateDecl", "VarTemplateDecl", "FriendDecl"):
            for child in children(node):
                self.declare(child, scope)
            if kind == "ClassTemplateDecl":
                scope.members[name] = node

    def _declare_record(self, node: Node, scope: Scope) -> None:
        if node["kind"] == "CXXRecordDecl":
            scope.members[node.get("name", "")] = node
        inside = self._inside[node["id"]] = Scope(scope)
        for child in children(node):
            self.declare(child, inside)
        if node["kind"] == "ClassTemplateSpecializationDecl" and (name := printed_name(node)):
            self.tree.record_ids.setdefault(name, node["id"])

    def _declare_enum(self, node: Node, scope: Scope) -> None:
        scope.members[node.get("name", "")] = node
        inside = self._inside[node["id"]] = Scope(scope)
        value = 0
        for enumerator in children_of_kind(node, "EnumConstantDecl"):
            given = [
                n["value"]
                for n in syntax.descendants(enumerator)
                if n.get("kind") == "ConstantExpr" and "value" in n
            ]
            value = int(given[0]) if given else value
            self.enumerators[enumerator["id"]] = value
            inside.members[enumerator["name"]] = enumerator
            value += 1

    def type_of(self, node: Node, scope: Scope) -> Type:
        return self.resolve(syntax.spelling(node["type"]), scope)

    def resolve(self, text: str, scope: Scope) -> Type:
        """The type that a spelling names, without `const` or a reference."""
        if (text, scope) not in self._resolved:
            self._resolved[text, scope] = self._resolve(NOISE.sub("", text).strip(), scope)
        return self._resolved[text, scope]

    def _resolve(self, text: str, scope: Scope) -> Type:
        if text in BUILT_IN:
            return BUILT_IN[text]
        if array := re.fullmatch(r"(.*?) *\[(\d+)\]((?:\[\d+\])*)", text):
            return Array(self.resolve(array[1] + array[3], scope), int(array[2]))
        if text.endswith("*") or "(*)" in text:
            raise outside_subset("a pointer")
        if "(lambda" in text:
            raise outside_subset("a lambda")
        if span := re.fullmatch(r"(?:cairn::)?(?:core::)?Span<(.*)>", text):
            return Span(self.resolve(span[1], scope))
        declaration = self._look_up(text, scope)
        if declaration is None:
            raise outside_subset(f"the type '{text}'")
        return self._declared_type(declaration)

    def _look_up(self, text: str, scope: Scope) -> Node | None:
        if "::" in text and text in self.tree.record_ids:
            return self.tree.declarations.get(self.tree.record_ids[text])
        *qualifiers, last = split_outside_brackets(text.removeprefix("::"), "::")
        name, _, arguments = last.partition("<")
        if qualifiers:
            inside = self._scope_named("::".join(qualifiers), scope)
            found = inside.members.get(name) if inside else None
        else:
            found = scope.find(name)
        if found is None or not arguments:
            return found
        argument_texts = split_outside_brackets(arguments[:-1], ",")
        if found["kind"] == "TypeAliasTemplateDecl":
            return self._substituted(found, argument_texts, scope)
        return self._specialization(found, [self._template_argument(a, scope) for a in argument_texts], text)

    def _scope_named(self, text: str, scope: Scope) -> Scope | None:
        owner = self._look_up(text, scope)
        if owner and owner["kind"] in ALIAS_KINDS:
            return self._scope_named(
                NOISE.sub("", syntax.spelling(owner["type"])).strip(), self.around(owner)
            )
        return self._inside.get(owner["id"]) if owner else None

    def _substituted(self, template: Node, arguments: list[str], scope: Scope) -> Node:
        """The alias that an alias template gives for these arguments."""
        *parameters, alias = [child for child in children(template) if child["kind"].endswith("Decl")]
        given = {parameter.get("name"): text for parameter, text in zip(parameters, arguments, strict=False)}
        text = re.sub(r"(?<![:\w])\w+", lambda word: given.get(word[0], word[0]), alias["type"]["qualType"])
        made = {"id": f"{template['id']} {id(scope)}", "kind": "TypeAliasDecl", "type": {"qualType": text}}
        self._around[str(made["id"])] = scope
        return made

    def _template_argument(self, text: str, scope: Scope) -> TemplateArgument:
        if text in ("false", "true"):
            return int(text == "true")
        if number := re.fullmatch(r"(?:\(.*\))?(-?\d+)[uU]?", text):
            return int(number[1])
        try:
            enumerator = self._look_up(text, scope)
            if enumerator and enumerator["id"] in self.enumerators:
                return self.enumerators[enumerator["id"]]
            return self.resolve(text, scope)
        except LoweringError:
            return None

    def _arguments_of(self, record: Node) -> list[TemplateArgument]:
        def read(argument: Node) -> TemplateArgument:
            if "type" in argument:
                return self._template_argument(syntax.spelling(argument["type"]), self.around(record))
            return int(argument["value"]) if "value" in argument else None

        return [read(argument) for argument in children_of_kind(record, "TemplateArgument")]

    def _specialization(self, template: Node, wanted: list[TemplateArgument], text: str) -> Node | None:
        def same(a: TemplateArgument, b: TemplateArgument) -> bool:
            # The tree has values as signed numbers of their own width, so `true` is -1.
            if isinstance(a, int) and isinstance(b, int):
                return (a - b) % 2**32 == 0 or (a, b) == (1, -1)
            return a is None or b is None or a == b

        listed = children_of_kind(template, "ClassTemplateSpecializationDecl")
        records = {entry["id"]: self.tree.declarations.get(entry["id"], entry) for entry in listed}
        matches = [
            record for record in records.values() if all(map(same, wanted, self._arguments_of(record)))
        ]
        if len(matches) > 1:
            raise LoweringError(f"cannot tell which type '{text}' is: name it with an alias")
        return matches[0] if matches else None

    def _declared_type(self, declaration: Node) -> Type:
        kind = declaration["kind"]
        if kind in ALIAS_KINDS:
            return self.type_of(declaration, self.around(declaration))
        if kind == "EnumDecl":
            fixed = declaration.get("fixedUnderlyingType", {"qualType": "int"})
            underlying = self.resolve(syntax.spelling(fixed), self.around(declaration))
            assert isinstance(underlying, Scalar)
            return Scalar(underlying.wgsl, declaration.get("name", "enum"))
        if kind not in RECORD_KINDS:
            raise outside_subset(f"the type '{declaration.get('name')}'")
        if declaration["id"] not in self._records:
            with located(syntax.location(declaration)):
                library = LIBRARY.get(declaration.get("name", ""))
                self._records[declaration["id"]] = library or self._record(declaration)
        return self._records[declaration["id"]]

    def _record(self, declaration: Node) -> Record:
        """Has no fields if clang never needed them, as for the elements of a span that no kernel reads."""
        if declaration.get("tagUsed") == "union":
            raise outside_subset("a union")
        if declaration.get("bases"):
            raise outside_subset("inheritance")
        if declaration.get("definitionData", {}).get("isPolymorphic"):
            raise outside_subset("a virtual function")
        for special in children_of_kind(declaration, "CXXConstructorDecl", "CXXDestructorDecl"):
            if not special.get("isImplicit"):
                with located(syntax.location(special)):
                    raise outside_subset("a constructor or destructor")

        fields, size, alignment = [], 0, declared_alignment(declaration)
        for member in children_of_kind(declaration, "FieldDecl"):
            with located(syntax.location(member)):
                if member.get("isBitfield"):
                    raise outside_subset("a bit field")
                if syntax.is_reference(member):
                    raise outside_subset("a reference as a field")
                type_ = self.type_of(member, self.around(member))
            field_alignment = max(alignment_of(type_), declared_alignment(member))
            offset = round_up(size, field_alignment)
            fields.append(Field(member["name"], type_, offset, member))
            size, alignment = offset + size_of(type_), max(alignment, field_alignment)
        return Record(
            self._record_name(declaration),
            tuple(fields),
            round_up(max(size, 1), alignment),
            alignment,
            declaration,
        )

    def _record_name(self, declaration: Node) -> str:
        arguments = [a for a in self._arguments_of(declaration) if a is not None]
        names = [str(abs(a)) if isinstance(a, int) else name_of(a) for a in arguments]
        return str(declaration.get("name", "unnamed")) + (f"<{', '.join(names)}>" if names else "")
