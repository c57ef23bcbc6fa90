"""Usage: python3 -m tools.web.split BINARYEN_BIN STEM

Splits STEM.wasm in two, and optimises both. STEM.core.wasm keeps the functions that STEM-core.wasm has, and
all of the data. STEM.scenes.wasm gets the others, and fills their places in the table as it is loaded.
"""

import re
import subprocess
import sys
from pathlib import Path

from .wasm import function_names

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


def check_undefined(glue: str) -> None:
    names = re.findall(r"missing function: (\w+)", glue)
    if strays := [name for name in names if not name.startswith(("host_", "wgpu"))]:
        sys.exit("undefined functions: " + ", ".join(strays))


def run_at_start(binaryen: Path, module: str) -> set[str]:
    """The constructors of static objects, and what they call. They cannot wait for a second part."""
    command: list[str | Path] = [binaryen / "wasm-opt", *FEATURES, "--quiet", "--print-call-graph", module]
    graph = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    callees: dict[str, list[str]] = {}
    for caller, callee in re.findall(r'"(.*)" -> "(.*)"', graph):
        callees.setdefault(caller, []).append(callee)
    reached = ["__wasm_call_ctors"]
    for name in reached:
        reached += callees.pop(name, [])
    return set(reached)


def main() -> None:
    binaryen, stem = Path(sys.argv[1]), sys.argv[2]
    check_undefined(Path(f"{stem}.js").read_text())
    whole, core = (function_names(Path(f"{stem}{end}.wasm").read_bytes()) for end in ("", "-core"))
    late = sorted(whole - core - run_at_start(binaryen, f"{stem}.wasm"))
    Path(f"{stem}.late").write_text("".join(f"{name}\n" for name in late))

    parts = [f"{stem}.core.wasm", f"{stem}.scenes.wasm"]
    split = [
        f"--split-funcs=@{stem}.late",
        "--no-placeholders",
        "--quiet",
        "--export-prefix=%",
        "-o1",
        parts[0],
        "-o2",
        parts[1],
    ]
    subprocess.run([binaryen / "wasm-split", *FEATURES, f"{stem}.wasm", *split], check=True)
    # Every page fetches the first, so only that is worth the slower optimisation.
    for part, level in zip(parts, ["-Os", "-O1"], strict=True):
        subprocess.run([binaryen / "wasm-opt", *FEATURES, level, part, "-o", part], check=True)


if __name__ == "__main__":
    main()
