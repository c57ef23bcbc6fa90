"""Compares the public API with its record in tests/surface. It needs `make all web reference`.

Each line of the record is a fact on which a user's program may rely. They are so worded that a compatible
change, such as a new last field or a new parameter with a default, only adds lines.
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from tools.surface import command_line, headers, python

RECORD = Path("tests/surface")


def typescript() -> list[str]:
    return subprocess.check_output(["node", "tools/surface/typescript.mjs"], text=True).splitlines()


LANGUAGES: dict[str, Callable[[], Iterable[str]]] = {
    "cpp": lambda: headers.facts(".hpp"),
    "c": lambda: headers.facts(".h"),
    "python": python.facts,
    "typescript": typescript,
    "command-line": command_line.facts,
}


def compare(language: str, add: bool) -> list[str]:
    path = RECORD / f"{language}.txt"
    recorded = set(path.read_text().splitlines()) if path.exists() else set()
    present = set(LANGUAGES[language]())
    faults = [f"{path}: BROKEN: {fact}" for fact in sorted(recorded - present)]
    if add:
        path.write_text("".join(f"{fact}\n" for fact in sorted(recorded | present)))
        return faults
    return faults + [f"{path}: not recorded (use --add): {fact}" for fact in sorted(present - recorded)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="record what is new; nothing is ever taken out")
    parser.add_argument("--only", choices=LANGUAGES, action="append")
    args = parser.parse_args()
    faults = [fault for language in args.only or LANGUAGES for fault in compare(language, args.add)]
    print("\n".join(faults) or "The API is as recorded.")
    return 1 if faults else 0


sys.exit(main())
