"""Usage: scripts/tidy.py FILE...

Runs clang-tidy on those of the C++ files that are in build/. Files that are compiled together are checked
together, which is several times faster. They are pasted into one, since some checks skip what is included.

What has passed is remembered in ccache's folder, by a digest of all that it reads, and not checked again.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path("build/lint").resolve()
# A macro's change makes the check for repeated includes start afresh.
SEPARATOR = "#define CAIRN_NEXT_FILE\n#undef CAIRN_NEXT_FILE\n"


def output_of(*command: str, cwd: str = ".") -> str:
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


@functools.cache
def memory() -> Path:
    home = Path(output_of("ccache", "-k", "cache_dir").strip()) if shutil.which("ccache") else FOLDER
    (home / "tidy").mkdir(parents=True, exist_ok=True)
    return home / "tidy"


def digest_of(text: str) -> str:
    """It is the same in every clone."""
    return hashlib.sha256(text.replace(str(Path.cwd()), "").encode()).hexdigest()


@functools.cache
def digest_of_file(path: Path) -> str:
    return digest_of(f"{path}\n{path.read_text(errors='replace')}")


@functools.cache
def digest_of_checks() -> str:
    settings = output_of("git", "ls-files", "-co", "--exclude-standard", "*.clang-tidy").split()
    version = output_of("clang-tidy", "--version").partition("Host CPU")[0]
    return digest_of(version + "".join(digest_of_file(Path(name)) for name in [*settings, __file__]))


@dataclass
class Unit:
    path: Path
    sources: list[Path]
    directory: str
    command: str

    def paste(self) -> None:
        self.path.write_text("".join(source.read_text() + SEPARATOR for source in self.sources))

    def place_of(self, line: int) -> str:
        for source in self.sources:
            length = (source.read_text() + SEPARATOR).count("\n")
            if line <= length:
                break
            line -= length
        return f"{source}:{line}"

    def digest(self) -> str | None:
        """None if it does not even preprocess."""
        try:
            rule = output_of(*shlex.split(re.sub(r" -o \S+", "", self.command)), "-M", cwd=self.directory)
        except subprocess.CalledProcessError:
            return None
        # Its own name is only a number, and so is left out.
        headers = shlex.split(rule.replace("\\\n", " "))[2:]
        parts = [digest_of_checks(), self.command.replace(str(self.path), ""), self.path.read_text()]
        return digest_of("".join(parts + [digest_of_file(Path(self.directory, name)) for name in headers]))

    def check_unless_known(self) -> bool:
        digest = self.digest()
        if digest and (memory() / digest).exists():
            return True
        passed = self.check()
        if passed and digest:
            (memory() / digest).touch()
        return passed

    def check(self) -> bool:
        done = subprocess.run(
            ["clang-tidy", "-p", FOLDER, "--quiet", self.path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        text = re.sub(r"(?m)^\d+ warnings? generated.*\n", "", done.stdout)
        text = re.sub(re.escape(str(self.path)) + r":(\d+)", lambda at: self.place_of(int(at[1])), text)
        print(text, end="", flush=True)
        return done.returncode == 0


def sources_of(compiled: Path) -> list[Path]:
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.*)"', compiled.read_text())]


def find_units(files: set[Path]) -> list[Unit]:
    units: dict[str, Unit] = {}
    for entry in json.loads(Path("build/compile_commands.json").read_text()):
        sources = [source for source in sources_of(Path(entry["file"])) if source.resolve() in files]
        if not sources:
            continue
        # A target's kernels are compiled apart, but read the same headers.
        is_kernels = entry["file"].endswith("_kernels.cpp") and "/kernels/" in entry["file"]
        key = entry["command"].partition(".dir/")[0] if is_kernels else entry["command"]
        if key in units:
            units[key].sources += sources
            continue
        path = FOLDER / f"unit_{len(units)}.cpp"
        # Without the flags that only g++ knows.
        command = re.sub(r" -m(move|store)-max=\d+", "", entry["command"]).replace(entry["file"], str(path))
        command += "".join(f' -iquote "{folder}"' for folder in {source.parent for source in sources})
        units[key] = Unit(path, sources, entry["directory"], command)
    return list(units.values())


def main() -> int:
    files = {Path(name).resolve() for name in sys.argv[1:]}
    units = find_units(files)
    for skipped in sorted(files - {source.resolve() for unit in units for source in unit.sources}):
        print(f"lint: clang-tidy skips {os.path.relpath(skipped)}, which is not in this build")

    FOLDER.mkdir(exist_ok=True)
    for unit in units:
        unit.paste()
    commands = [{"file": str(u.path), "directory": u.directory, "command": u.command} for u in units]
    (FOLDER / "compile_commands.json").write_text(json.dumps(commands))
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        passed = list(pool.map(Unit.check_unless_known, units))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
