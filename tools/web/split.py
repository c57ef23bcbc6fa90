"""Usage: python3 -m tools.web.split BINARYEN_BIN STEM PART...

Splits STEM.wasm into STEM.PART.wasm for each PART, and optimises them. The first keeps the functions that
STEM-PART.wasm has. Each of the others gets those that its program adds, the last one's being STEM.wasm, and
fills their places in the table as it is loaded. Each also brings the constants that it is the first to read.
"""

import re
import subprocess
import sys
from pathlib import Path

from .link_map import LinkMap
from .wasm import data_of, function_names, with_data, with_function_names

FEATURES = [
    f"--enable-{feature}"
    for feature in (
        "bulk-memory",
        "exception-handling",
        "multivalue",
        "mutable-globals",
        "nontrapping-float-to-int",
        "reference-types",
        "sign-ext",
        "simd",
        "threads",
    )
]


def undefined_in(program: str) -> set[str]:
    return set(re.findall(r"missing function: (\w+)", Path(program).with_suffix(".js").read_text()))


def check_undefined(program: str) -> None:
    if strays := [name for name in undefined_in(program) if not name.startswith(("host_", "wgpu"))]:
        sys.exit("undefined functions: " + ", ".join(strays))


def call_graph(binaryen: Path, module: str) -> dict[str, set[str]]:
    command: list[str | Path] = [binaryen / "wasm-opt", *FEATURES, "--quiet", "--print-call-graph", module]
    graph = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    callees: dict[str, set[str]] = {}
    for caller, callee in re.findall(r'"(.*)" -> "(.*)"', graph):
        callees.setdefault(caller, set()).add(callee)
    return callees


def reached(callees: dict[str, set[str]], roots: set[str], avoided: set[str]) -> set[str]:
    found: set[str] = set()
    while roots := roots - found - avoided:
        found |= roots
        roots = {callee for root in roots for callee in callees.get(root, ())}
    return found


def split_off(binaryen: Path, module: str, functions: set[str], rest: str, part: str) -> None:
    listing = Path(part).with_suffix(".functions")
    listing.write_text("".join(f"{name}\n" for name in sorted(functions)))
    # Each part has its own prefix for what it takes from the first.
    options = ["--no-placeholders", "--quiet", "--symbolmap", f"--export-prefix=%{listing.suffixes[0][1]}"]
    files = [module, f"--split-funcs=@{listing}", "-o1", rest, "-o2", part]
    subprocess.run([binaryen / "wasm-split", *FEATURES, *options, *files], check=True)
    # Asked to keep the names itself, it would also use them for those exports, which costs 30 kB.
    names = [line.partition(":")[2] for line in Path(f"{rest}.symbols").read_text().splitlines()]
    Path(rest).write_bytes(with_function_names(Path(rest).read_bytes(), names))


def move_constants(programs: list[str], outputs: list[str]) -> None:
    """Each goes to the first part that reads it."""
    *smaller, whole = (LinkMap(Path(program).with_suffix(".map")) for program in programs)
    first, *later = map(Path, outputs)
    data = data_of(first.read_bytes())
    moved: set[int] = set()
    for before, part in reversed(list(zip(smaller, later, strict=True))):
        own = (whole.constants_beyond(before) & data.keys()) - moved
        part.write_bytes(with_data(part.read_bytes(), {address: data[address] for address in own}))
        moved |= own
    first.write_bytes(with_data(first.read_bytes(), data | dict.fromkeys(moved, 0)))


def main() -> None:
    binaryen, stem, parts = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    check_undefined(f"{stem}.wasm")
    programs = [f"{stem}-{part}.wasm" for part in parts[:-1]] + [f"{stem}.wasm"]
    linked = [function_names(Path(program).read_bytes()) - undefined_in(program) for program in programs]
    outputs = [f"{stem}.{part}.wasm" for part in parts]

    module = programs[-1]
    callees = call_graph(binaryen, module)
    # The constructors of static objects cannot wait for a second part.
    early = reached(callees, {"__wasm_call_ctors"}, set())
    if strays := [name for name in early - linked[0] if name.startswith("_Z")]:
        sys.exit("a static object of a later part is constructed by: " + ", ".join(strays))
    for i in reversed(range(1, len(parts))):
        # The whole program may have a later part's copy of an inline function, which makes other calls.
        kept = early | linked[i - 1] | reached(callees, linked[i - 1], undefined_in(programs[i - 1]))
        split_off(binaryen, module, (linked[i] & linked[-1]) - kept, outputs[0], outputs[i])
        module = outputs[0]
    # Memory that threads share is filled by code, from all of the data at once.
    if Path(stem).name != "threads":
        move_constants(programs, outputs)
    for part, output in zip(parts, outputs, strict=True):
        # Nothing in the last part runs in a step, so it is not worth the slower optimisation.
        level = "-O1" if part == parts[-1] else "-Os"
        # Functions of like names have like code, which compresses better side by side.
        passes = [level, "--reorder-functions-by-name"]
        subprocess.run([binaryen / "wasm-opt", *FEATURES, *passes, output, "-o", output], check=True)


if __name__ == "__main__":
    main()
