"""The documentation comments of the C++ headers, so that an editor shows them in JavaScript too."""

import re
from collections.abc import Iterable
from pathlib import Path

_OPENING = re.compile(r"(?:struct|class|enum class) (\w+)[^;]*\{")
_METHOD = re.compile(r"[^=(]*?(\w+)\(")
# A comment that begins so holds for every declaration up to the next blank line.
_SHARED = re.compile(r"Each |These (are|read)")


def camel(name: str) -> str:
    return re.sub(r"(?<=[a-z])_([a-z])", lambda found: found[1].upper(), name)


def _in_javascript(text: str) -> str:
    def code(found: re.Match[str]) -> str:
        return camel(found[0]).replace("::", ".").replace("`infinity`", "`Infinity`")

    return re.sub(r"`[^`]*`", code, text)


def _members_in(code: str) -> list[str]:
    if method := _METHOD.match(code):
        return [method[1]]
    return re.findall(r"(\w+)(?:\{[^}]*\}| = [^,;]+)?[,;](?![^<]*>)", code)


def read_comments(headers: Iterable[Path]) -> dict[str, str]:
    """By "Type" and "Type.memberInCamelCase". Of overloads, the first that has one counts."""
    comments: dict[str, str] = {}
    for header in headers:
        owner, above = "Cairn", ""
        for line in header.read_text().splitlines():
            code, _, beside = line.partition("///<")
            if code.strip().startswith("///"):
                above = f"{above if above.endswith(' ') else ''}{code.strip()[4:]} "
                continue
            text = _in_javascript(f"{above.strip()} {beside.strip()}".strip())
            if opening := _OPENING.match(code):
                names = [opening[1]]
                owner = "Cairn" if code.rstrip().endswith(";") else opening[1]
            else:
                names = [f"{owner}.{camel(member)}" for member in _members_in(code.strip())]
            for name in names if text else []:
                comments.setdefault(name, text)
            if line.startswith("}"):
                owner = "Cairn"
            above = above.strip() if code.strip() and _SHARED.match(above) else ""
    return comments
