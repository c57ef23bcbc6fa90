"""The command line, which cmake/WebGpu.cmake runs."""

import argparse
import json
import sys
from pathlib import Path

from . import cpp
from .errors import LoweringError
from .kernel import lower_header


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.wgsl", description="Lowers C++ kernels to WGSL.")
    parser.add_argument("header", help="the header that defines the kernels")
    parser.add_argument("kernels", nargs="+", help="their types, as named inside cairn::core")
    parser.add_argument(
        "-I", dest="includes", action="append", default=[], metavar="DIR", help="an include directory"
    )
    parser.add_argument("--clang", default="clang++", help="the compiler that parses them")
    parser.add_argument(
        "--strict", action="store_true", help="round each float operation by itself, as C++ does"
    )
    parser.add_argument("--output", type=Path, help="write a C++ source here, and print no WGSL")
    parser.add_argument("--shaders", type=Path, help="put the WGSL in this JSON file, and not in that source")
    parser.add_argument("--symbol", default="wgsl_kernel", help="the function that this source defines")
    parser.add_argument("--depfile", help="list the headers that it depends on here")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    flags = [f"-I{directory}" for directory in options.includes if directory]
    if options.depfile:
        flags += ["-MD", "-MF", options.depfile, "-MQ", str(options.output)]
    sys.setrecursionlimit(20_000)
    try:
        kernels = lower_header(options.clang, options.header, options.kernels, flags, options.strict)
    except LoweringError as error:
        print(error.report(), file=sys.stderr)
        return 1
    if options.shaders:
        options.shaders.write_text(json.dumps({kernel.name: kernel.source for kernel in kernels}))
    if options.output:
        source = cpp.generate(options.header, options.symbol, kernels, with_sources=not options.shaders)
        options.output.write_text(source, encoding="utf-8")
    else:
        print("\n".join(kernel.source for kernel in kernels), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
