"""Reads the maps that wasm-ld writes, to find the constants that only a later part of a module needs."""

import re
from pathlib import Path

# An address or a dash, an offset in the file, a size, and a section of an object.
_PIECE = re.compile(r"^ *(\S+) +\w+ +(\w+) +(\S+):\((\S+)\)$", re.MULTILINE)


class LinkMap:
    def __init__(self, path: Path) -> None:
        self.functions: set[tuple[str, str]] = set()
        self.constants: dict[tuple[str, str], list[range]] = {}
        for address, size, source, name in _PIECE.findall(path.read_text()):
            if address == "-":
                self.functions.add((source, name))
            elif name.startswith(".rodata"):
                start = int(address, 16)
                self.constants.setdefault((source, name), []).append(range(start, start + int(size, 16)))

    def constants_beyond(self, smaller: "LinkMap") -> set[int]:
        """The addresses here of what the smaller program does without."""
        # Two links may take an inline function or its like from different objects, each with its own strings.
        moved = {name for _, name in smaller.functions - self.functions}
        needed_sources = {source for source, name in self.functions if name in moved}
        shared = {name for _, name in smaller.constants if name.startswith(".rodata._Z")}
        return {
            address
            for (source, name), places in self.constants.items()
            if (source, name) not in smaller.constants and name not in shared and source not in needed_sources
            for place in places
            for address in place
        }
