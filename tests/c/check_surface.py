"""Checks that the C API is the whole of the C++ one, and that its library exports nothing else.

A struct's fields need no check here: the build stops if bindings/c/src/twins.hpp leaves one out.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# C's geometry is never empty.
CPP_ONLY = {"empty"}
C_PREFIXES = {"ErrorCode": "ERROR", "Shape": "SHAPE", "JointType": "JOINT"}


def code_of(folder: str, pattern: str) -> str:
    text = "".join(path.read_text() for path in (ROOT / folder).rglob(pattern) if path.name != "access.hpp")
    return re.sub(r"//.*", "", text)


CPP = code_of("include/cairn", "*.hpp")
C = code_of("bindings/c/include", "*.h")
BINDING = code_of("bindings/c/src", "*pp")


def symbols(nm: str, *arguments: str) -> set[str]:
    listing = subprocess.run(
        [nm, "--demangle", *arguments], check=True, capture_output=True, text=True
    ).stdout
    return set(re.findall(r"^[0-9a-f ]+ [TU] (.*)$", listing, re.MULTILINE))


def check_exports(nm: str, library: str, tests: str) -> Iterator[str]:
    listing = subprocess.run(
        [nm, "-D", "--defined-only", library], check=True, capture_output=True, text=True
    )
    exported = {line.split()[-1] for line in listing.stdout.splitlines()}
    declared = set(re.findall(r"^CAIRN_API [^(;]*?(cairn_\w+)\(", C, re.MULTILINE))
    declared |= {f"{name}_init" for name in re.findall(r"^CAIRN_HAS_DEFAULT\((\w+)\)", C, re.MULTILINE)}
    yield from (f"{name} is exported but not declared" for name in exported - declared)
    yield from (f"{name} is declared but not exported" for name in declared - exported)
    called = symbols(nm, "--undefined-only", tests)
    yield from (f"no test calls {name}" for name in declared - called if not name.endswith("_init"))


def check_functions(nm: str, engine: list[str], objects: list[str]) -> Iterator[str]:
    """Each overload that the engine defines must be one that the binding's objects call."""
    classes = "|".join(re.findall(r"^class (\w+) ?[:{]", CPP, re.MULTILINE))
    functions = "|".join(re.findall(r"^(?:\[\[nodiscard\]\] )?\w[^=(;{\n]* (\w+)\(", CPP, re.MULTILINE))
    public = re.compile(rf"cairn::(({classes})::\w+|{functions})(\[abi:\w+\])?\(")
    # Moves, and the private methods that take or return the engine's own types.
    private = "|".join(re.findall(r"core::\w+[&*] (\w+)\(", CPP))
    internal = re.compile(rf"&&\)|cairn::core::|::({private})\(\)")
    defined = {
        name
        for name in symbols(nm, "--defined-only", *engine)
        if public.match(name) and not internal.search(name)
    }
    if not any(name.startswith("cairn::World::step(") for name in defined):
        yield "the engine's symbols were not found"
    yield from (
        f"{name} has no counterpart in C" for name in defined - symbols(nm, "--undefined-only", *objects)
    )


def check_inline_methods() -> Iterator[str]:
    """These leave no symbol to look for, and so are checked by name."""
    for name in set(re.findall(r"^    \S[^=(;\n]* (\w+)\([^;{]*\{", CPP, re.MULTILINE)) - CPP_ONLY:
        if name.islower() and not re.search(rf"[.:]{name}\(", BINDING):
            yield f"the method {name} has no counterpart in C"


def check_kinds() -> Iterator[str]:
    """Enumerators, and the alternatives of variants, must have the same names and numbers."""
    c_enums = [re.findall(r"CAIRN_\w+", body) for body in re.findall(r"enum \{(.*?)\}", C, re.DOTALL)]
    c_enums = [
        [name.replace("_", "") for name in names if name != "CAIRN_ERROR_UNEXPECTED"] for names in c_enums
    ]
    kinds = re.findall(r"enum class (\w+)[^{]*\{(.*?)\}", CPP, re.DOTALL)
    kinds += re.findall(r"using (\w+) = std::variant<(.*?)>;", CPP, re.DOTALL)
    for kind, body in kinds:
        prefix = C_PREFIXES.get(kind, kind)
        names = [f"CAIRN{prefix}{name.removesuffix('Joint')}".upper() for name in re.findall(r"\w+", body)]
        if (["CAIRNOK"] if kind == "ErrorCode" else []) + names not in c_enums:
            yield f"C has no enum with the names of {kind}, in their order"
    for last in re.findall(r"^CAIRN_TWIN_ENUM\(\w+, \w+, (\w+)\)", BINDING, re.MULTILINE):
        if last.replace("_", "") not in [names[-1] for names in c_enums]:
            yield f"twins.hpp takes {last} for the last of its enum"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--nm", "--library", "--tests"):
        parser.add_argument(option, required=True)
    for option in ("--engine", "--objects"):
        parser.add_argument(option, required=True, nargs="+")
    args = parser.parse_args()
    faults = [
        *check_exports(args.nm, args.library, args.tests),
        *check_functions(args.nm, args.engine, args.objects),
        *check_inline_methods(),
        *check_kinds(),
    ]
    print("\n".join(sorted(faults)))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
