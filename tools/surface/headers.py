"""The C++ and C headers, as Doxygen has read them."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

XML = Path("build/reference/xml")
# Their values are meant to move on.
CHANGING = {"version", "format_version"}


def text_of(parent: Element, tag: str) -> str:
    found = parent.find(tag)
    text = " ".join("".join(found.itertext()).split()) if found is not None else ""
    return re.sub(r"(?<=<) | (?=[>&*])", "", text)


def function_facts(name: str, member: Element) -> Iterator[str]:
    parameters = member.findall("param")
    types = [text_of(each, "type") + text_of(each, "array") for each in parameters]
    defaults = [text_of(each, "defval") for each in parameters]
    qualities = "".join(f" {each}" for each in ("const", "static", "explicit") if member.get(each) == "yes")
    result = text_of(member, "type")
    for count in range(defaults.count(""), len(types) + 1):
        fact = f"{name}({', '.join(types[:count])}){qualities}{result and f' -> {result}'}"
        yield fact
        if count < len(types):
            yield f"{fact}, with {types[count]} = {defaults[count]}"


def alias_facts(name: str, member: Element) -> Iterator[str]:
    meaning = text_of(member, "type") + text_of(member, "argsstring")
    if variant := re.fullmatch(r"std::variant<(.*)>", meaning):
        yield from (f"{name} [{place}] {each}" for place, each in enumerate(variant[1].split(", ")))
    else:
        yield f"{name} = {meaning}"


def member_facts(scope: str, member: Element, fields: list[Element]) -> Iterator[str]:
    own_name = text_of(member, "name")
    name, kind = scope + own_name, member.get("kind")
    if kind == "enum":
        for place, value in enumerate(member.findall("enumvalue")):
            prefix = f"{name}::" if member.get("strong") == "yes" else ""
            yield f"{prefix}{text_of(value, 'name')} {text_of(value, 'initializer') or f'= {place}'}"
    elif kind == "typedef":
        yield from alias_facts(name, member)
    elif kind == "define":
        yield f"#define {name}"
    elif kind == "variable":
        rank = f" [{fields.index(member)}]" if member in fields else ""
        # An unnamed type's number depends on what else there is.
        written = re.sub(r"@\d+", "", text_of(member, "type")) + text_of(member, "argsstring")
        default = "" if own_name in CHANGING else text_of(member, "initializer")
        yield f"{name}{rank}: {written} {default}".strip()
    else:
        is_friend_class = text_of(member, "type") in ("class", "struct")
        if not is_friend_class and not text_of(member, "argsstring").endswith("=delete"):
            yield from function_facts(name, member)


def compound_facts(compound: Element, suffix: str) -> Iterator[str]:
    def is_ours(element: Element) -> bool:
        return any(place.get("file", "").endswith(suffix) for place in element.findall("location"))

    name, kind = text_of(compound, "compoundname"), compound.get("kind")
    members = [each for each in compound.iter("memberdef") if each.get("prot") == "public" and is_ours(each)]
    fields = []
    if kind in ("class", "struct", "union", "concept") and is_ours(compound):
        yield f"{name}: {kind}"
        yield from (f"{name}: derives from {base.text}" for base in compound.findall("basecompoundref"))
        fields = [each for each in members if each.get("kind") == "variable" and each.get("static") == "no"]
        # A union's members have no order, and it has room for more.
        if any(text_of(each, "type").startswith("union") for each in fields):
            fields = []
        # What a user's subclass must define, or a C struct that has no size to tell, can never grow.
        if duties := [text_of(each, "name") for each in members if each.get("virt") == "pure-virtual"]:
            yield f"{name}: a subclass defines {', '.join(duties)}"
        if suffix == ".h" and fields and text_of(fields[0], "name") != "struct_size":
            yield f"{name}: has {len(fields)} fields"
    for member in members:
        yield from member_facts("" if kind == "file" else f"{name}::", member, fields)


def facts(suffix: str) -> Iterator[str]:
    for entry in ElementTree.parse(XML / "index.xml").findall("compound"):
        for compound in ElementTree.parse(XML / f"{entry.get('refid')}.xml").findall("compounddef"):
            yield from (fact.removeprefix("cairn::") for fact in compound_facts(compound, suffix))
