"""Usage: python3 -m tools.web.assemble BUILT VERSION SHADERS...

Fills bindings/web/assets and bindings/web/src/generated from the schema and the modules in the folder BUILT.
"""

import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

from . import typescript
from .comments import read_comments
from .schema import Schema
from .wasm import with_custom_section

PACKAGE = Path("bindings/web")
MANIFEST_FORMAT = 1
# wgpu needs a return after an endless loop, of which Chromium warns. Other browsers ignore this line.
QUIET = "diagnostic(off, chromium.unreachable_code);\n"


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()


def gather(built: Path, shader_files: list[str]) -> dict[str, bytes]:
    files = {}
    for variant in ("simd", "threads"):
        files[f"{variant}.js"] = (built / f"{variant}.min.js").read_bytes()
        files[f"{variant}.wasm"] = (built / f"{variant}.core.wasm").read_bytes()
        files[f"{variant}-scenes.wasm"] = (built / f"{variant}.scenes.wasm").read_bytes()
    files["simd-gameplay.wasm"] = (built / "simd.gameplay.wasm").read_bytes()
    shaders = {
        name: QUIET + re.sub(r"(?m)^ +", "", source)
        for file in shader_files
        for name, source in json.loads(Path(file).read_text()).items()
    }
    files["shaders.json"] = json.dumps(shaders).encode()
    return files


def stamped(name: str, contents: bytes, build: str) -> bytes:
    """Each file names its build, so that a stale one from a cache is refused."""
    if name.endswith(".wasm"):
        return with_custom_section(contents, "cairn", build.encode())
    if name.endswith(".js"):
        return contents + f'export const build = "{build}";\n'.encode()
    return f'{{"build":"{build}","shaders":'.encode() + contents + b"}"


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def main() -> None:
    built, version, *shader_files = sys.argv[1:]
    if json.loads((PACKAGE / "package.json").read_text())["version"] != version:
        sys.exit(f"{PACKAGE}/package.json must have the project's version, {version}")
    schema = (Path(built) / "schema.json").read_text()
    files = gather(Path(built), shader_files)
    abi, build = digest(schema.encode())[:16], digest(*files.values())[:16]

    headers = [*sorted(Path("include/cairn").glob("*.hpp")), *sorted(PACKAGE.glob("native/*_calls.cpp"))]
    generated = fresh(PACKAGE / "src/generated")
    (generated / "api.ts").write_text(typescript.Generator(Schema(schema), read_comments(headers)).api())
    (generated / "identity.ts").write_text(typescript.identity(version, build, abi))

    assets = fresh(PACKAGE / "assets")
    listing = {}
    for name, contents in files.items():
        final = stamped(name, contents, build)
        (assets / name).write_bytes(final)
        listing[name] = {"bytes": len(final), "sha256": digest(final)}
    manifest = {"format": MANIFEST_FORMAT, "version": version, "build": build, "abi": abi, "files": listing}
    (assets / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


if __name__ == "__main__":
    main()
