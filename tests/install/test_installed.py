"""What a finished build installs or packs."""

import json
import re
import shutil
import unittest

from support import BUILD, ROOT, Elsewhere


class Installed(Elsewhere):
    def check_prefix(self, prefix):
        for language in ("cpp", "c"):
            self.check_compiled_tutorial(language, f"-DCMAKE_PREFIX_PATH={prefix}")
        program = prefix / "bin/cairn"
        self.assertEqual(
            json.loads(self.call(program, "run", "pile:100", "--steps", "5", "--json"))["steps"], 5
        )
        self.call(program, "bake", ROOT / "examples/launch_pad.gltf", "-o", "baked.glb")
        self.assertGreater((self.folder / "baked.glb").stat().st_size, 1000)

        binaries = [program, self.folder / "cpp/build/swing", self.folder / "c/build/swing"]
        needs = self.call("ldd", *binaries) + "".join(path.read_text() for path in prefix.rglob("*.cmake"))
        self.assertIsNone(re.search(f"not found$|{re.escape(str(ROOT))}/", needs, re.MULTILINE), needs)

    def test_an_installation_works_after_it_has_been_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.check_prefix((self.folder / "first").rename(self.folder / "second"))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps") and shutil.which("file"), "needs dpkg-dev and file")
    def test_a_debian_package(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        (package,) = self.folder.glob("cairn_*.deb")
        self.assertIn("libstdc++6", self.call("dpkg-deb", "--field", package, "Depends"))
        self.call("dpkg-deb", "--extract", package, "root")
        self.assertEqual(list((self.folder / "root/usr/bin").iterdir()), [self.folder / "root/usr/bin/cairn"])
        self.check_prefix(self.folder / "root/usr")
