"""Builds of the last commit, from its git URL. Each compiles the engine, and so takes minutes."""

from support import ROOT, Elsewhere, blocks_of, setting

PYTHON = ROOT / ".deps/python/bin/python"


class FromGit(Elsewhere):
    def setUp(self):
        super().setUp()
        self.commit = self.call("git", "-C", ROOT, "rev-parse", "HEAD").strip()

    def test_fetch_content_with_clang_and_no_gpu(self):
        finding = f"""include(FetchContent)
            FetchContent_Declare(cairn GIT_REPOSITORY {ROOT.as_uri()} GIT_TAG {self.commit})
            FetchContent_MakeAvailable(cairn)"""
        options = ["-DCMAKE_CXX_COMPILER=clang++", "-DCAIRN_CUDA=OFF", "-DCAIRN_WEBGPU=OFF"]
        if ccache := setting("CAIRN_CCACHE"):
            options.append(f"-DCMAKE_CXX_COMPILER_LAUNCHER={ccache}")
        self.check_compiled_tutorial("cpp", *options, finding=finding)

    def test_pip_and_the_wheel_that_it_makes(self):
        # With the same devices, flags and name of compiler as the build, ccache has most of the objects.
        names = ["CAIRN_NVCC", "CAIRN_WGPU_LIBRARY", "CAIRN_WGPU_INCLUDE", "CMAKE_COMPILE_WARNING_AS_ERROR"]
        options = [f"-Ccmake.define.{name}={setting(name)}" for name in names if setting(name)]
        pip = [PYTHON, "-m", "pip", "install", "--no-build-isolation", "--no-index", "--no-deps"]
        source = f"cairn @ git+{ROOT.as_uri()}@{self.commit}"
        self.call(*pip, "--cache-dir", "cache", "--target", "from_git", *options, source, CXX="c++")
        (wheel,) = (self.folder / "cache").rglob("cairn-*.whl")
        self.call(*pip, "--target", "from_wheel", wheel)

        (self.folder / "main.py").write_text(blocks_of("python", "python"))
        for site in ("from_git", "from_wheel"):
            self.assertEqual(self.call(PYTHON, "main.py", PYTHONPATH=site), blocks_of("python", "text"))
