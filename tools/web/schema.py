"""What bindings/web/native/schema.hpp says of the calls, with names as JavaScript has them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .comments import camel

# These 64-bit integers are patterns of bits. The others are counts.
_BITS = re.compile(r"hash|mask|membership", re.IGNORECASE)
_HANDLES = {
    "Articulation",
    "Body",
    "Character",
    "Collider",
    "Deformable",
    "Joint",
    "Lease",
    "ParticleGroup",
    "Vehicle",
}
_VARIANT_NAMES = {
    "Sphere": "Shape",
    "SoftBody": "DeformableForm",
    "FixedJoint": "JointType",
    "ComposedJoint": "JointRules",
    "FromNode": "ColliderGeometry",
    "Ray": "Query",
}


@dataclass(frozen=True)
class Type:
    kind: str
    name: str = ""
    parts: tuple["Type", ...] = ()
    size: int = 0  # The length of a fixed list, or the numbers in one item of a typed array.


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    optional: bool


@dataclass(frozen=True)
class Call:
    number: int
    owner: str
    name: str
    doc: str
    part: str
    waits: str
    result: Type
    parameters: list[Parameter]  # Without the object itself.
    is_property: bool
    takes_into: bool


def _type(raw: list[Any], field: str = "") -> Type:
    kind, *rest = raw
    if kind == "count" and _BITS.search(field):
        return Type("bits")
    if kind == "tuple" and rest[0] in _HANDLES:
        return Type("handle", rest[0])
    if kind == "variant":
        parts = tuple(_type(part) for part in rest[0])
        return Type(kind, _VARIANT_NAMES[parts[0].name], parts)
    if kind in ("optional", "list", "record", "callback"):
        return Type(kind, "", (_type(rest[0], field),), *rest[1:])
    return Type(kind, rest[0] if rest else "", size=rest[1] if len(rest) > 1 else 0)


def _call(number: int, raw: list[Any]) -> Call:
    signature, doc, part, waits, result, types = raw
    found = re.fullmatch(r"(\w+)\.(\w+)(?:\((.*)\))?", signature)
    assert found, signature
    names = [name for name in (found[3] or "").split(", ") if name and name != "into?"]
    if found[1] != "Cairn":
        assert types.pop(0) == ["object", found[1]], f"{signature} is not a method of its class"
    parameters = [
        Parameter(name.rstrip("?"), _type(raw_type), name.endswith("?"))
        for name, raw_type in zip(names, types, strict=True)
    ]
    into = "into?" in signature
    return Call(
        number, found[1], found[2], doc, part, waits, _type(result), parameters, found[3] is None, into
    )


def word_for(name: str) -> str:
    """An enumerator, or a variant's alternative, as the string that stands for it."""
    name = name.removesuffix("Joint")
    return "webgpu" if name == "WebGpu" else name[0].lower() + name[1:]


class Schema:
    def __init__(self, text: str) -> None:
        raw = json.loads(text)
        self.enums: dict[str, list[str]] = dict(raw["enums"])
        # In an order in which each needs only those before it.
        self.structs = {
            name: {camel(field): _type(type_, field) for field, type_ in fields}
            for name, fields in raw["structs"]
        }
        self.calls = [_call(number, call) for number, call in enumerate(raw["calls"])]
        self.inputs = self._reached([each.type for call in self.calls for each in call.parameters], True)
        callbacks = [part for type_ in self.inputs if type_.kind == "callback" for part in type_.parts]
        self.outputs = self._reached([call.result for call in self.calls] + callbacks, False)

    def _reached(self, roots: list[Type], inward: bool) -> set[Type]:
        reached: set[Type] = set()
        while roots:
            type_ = roots.pop()
            if type_ in reached:
                continue
            reached.add(type_)
            if type_.kind == "struct":
                roots += self.structs[type_.name].values()
            elif not (inward and type_.kind == "callback"):
                roots += type_.parts
        return reached

    def all_of(self, kind: str) -> Iterator[Type]:
        found = {replace(type_, size=0) for type_ in self.inputs | self.outputs if type_.kind == kind}
        return iter(sorted(found, key=lambda type_: type_.name))
