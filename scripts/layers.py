"""Usage: scripts/layers.py

Checks that each folder includes only those above it in the table of docs/architecture.md, and that the engine
meets the operating system in two folders only.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SYSTEM_HEADER = re.compile(r"(sys/.*|unistd|fcntl|dlfcn|spawn|poll|pthread|sched|signal|windows)\.h")
MAY_CALL_THE_SYSTEM = ("src/system", "src/device")


def layers() -> dict[str, int]:
    table = Path("docs/architecture.md").read_text().partition("## Folders")[2].partition("\n## ")[0]
    cells = re.findall(r"(?m)^\| (`.*?) \|", table)
    return {folder: row for row, folder in enumerate(re.findall(r"`(.*?)`", "".join(cells)))}


def folder_of(path: Path, rows: dict[str, int]) -> str | None:
    return next((folder for folder in rows if path.is_relative_to(folder)), None)


def faults_in(path: Path, rows: dict[str, int]) -> Iterator[str]:
    own = folder_of(path, rows)
    if own is None:
        yield f"{path}: its folder is not in docs/architecture.md"
        return
    for name in re.findall(r'(?m)^#include [<"](.*?)[>"]', path.read_text()):
        if SYSTEM_HEADER.fullmatch(name) and own not in (*MAY_CALL_THE_SYSTEM, "bindings"):
            yield f"{path}: {name} belongs in {' or '.join(MAY_CALL_THE_SYSTEM)}"
        candidates = [Path(root, name).resolve() for root in (str(path.parent), "src", "include", ".")]
        header = next((each.relative_to(Path.cwd()) for each in candidates if each.is_file()), None)
        used = folder_of(header, rows) if header else own
        if used is None or rows[used] > rows[own]:
            yield f"{path}: {header} does not lie above {own}"


def main() -> int:
    listing = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], text=True)
    code = re.findall(r"(?m)^(?!tests/|examples/).*\.(?:cpp|hpp|cu|cuh|c|h)$", listing)
    rows = layers()
    faults = [fault for path in map(Path, code) if path.exists() for fault in faults_in(path, rows)]
    print("".join(f"{fault}\n" for fault in faults), end="")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
