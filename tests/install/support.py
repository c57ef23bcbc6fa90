"""Runs the manual's tutorials in a folder outside the checkout."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CAIRN_BUILD", ROOT / "build"))


def blocks_of(tutorial, language):
    text = (ROOT / f"docs/tutorial-{tutorial}.md").read_text()
    return "".join(
        code for tag, code in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL) if tag == language
    )


def setting(name):
    """Of the build, or None if it has none or found nothing."""
    found = re.search(rf"^{name}:\w+=(.+)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found and not found[1].endswith("NOTFOUND") else None


class Elsewhere(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="cairn ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command, **variables):
        inherited = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
        environment = {**inherited, **{name: str(value) for name, value in variables.items()}}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done.stdout

    def check_compiled_tutorial(self, language, *options, finding=None):
        project = self.folder / language
        project.mkdir()
        lists = blocks_of(language, "cmake")
        (project / "CMakeLists.txt").write_text(
            lists.replace("find_package(cairn REQUIRED)", finding) if finding else lists
        )
        (project / f"main.{language}").write_text(blocks_of(language, language))
        strict = f"-DCMAKE_{'CXX' if language == 'cpp' else 'C'}_FLAGS=-Wall -Wextra -Werror"
        self.call("cmake", "-G", "Ninja", "-S", project, "-B", project / "build", strict, *options)
        self.call(
            "cmake",
            "--build",
            project / "build",
            "--parallel",
            str(os.cpu_count()),
            "--target",
            "swing",
            CCACHE_BASEDIR=self.folder,
        )
        self.assertEqual(self.call(project / "build/swing"), blocks_of(language, "text"))
