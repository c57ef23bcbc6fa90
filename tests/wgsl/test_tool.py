"""What the lowering refuses, and how it binds buffers. CTest runs this from the project's root."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PRELUDE = """\
#include "kernel/atomic.hpp"
#include "kernel/group.hpp"
#include "kernel/vector.hpp"
namespace cairn::core {
"""
HERE = "// here"


def kernel(statements, fields="", before="", parameters="u32 i"):
    return f"""{before}
struct K {{ {fields}
    Span<u32> out;
    Span<float> a, b;
    u32 size() const {{ return 1; }}
    void operator()({parameters}) const {{
        {statements}
    }}
}};"""


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.header = self.folder / "kernel.hpp"

    def run_tool(self, source, *options):
        self.header.write_text(f"{PRELUDE}{source}\n}}\n")
        clang = os.environ.get("CAIRN_CLANG", "clang++")
        command = [sys.executable, "-m", "tools.wgsl", str(self.header), "K", "-Isrc", "--clang", clang]
        return subprocess.run([*command, *options], capture_output=True, text=True, check=False)

    def lower(self, source, *options):
        result = self.run_tool(source, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout


class Refusals(ToolTest):
    def refuses(self, cause, source):
        """The error must name the cause, and the line that is marked."""
        with self.subTest(cause=cause, source=source):
            result = self.run_tool(source)
            line = (PRELUDE + source).split(HERE)[0].count("\n") + 1
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr.splitlines()[0], f"^{self.header}:{line}: error: .*{cause}")

    def test_statements_and_expressions(self):
        for cause, statements in [
            ("double", "a[i] = a[i] * 0.5;"),
            ("long", "out[i] = u32(1ull << i);"),
            ("pointer", "u32* p = nullptr;"),
            ("pointer", "out[i] = *&i;"),
            ("pointer", "out.data[i] = 1;"),
            ("lambda", "auto f = [] { return 1u; };"),
            ("heap", "new u32;"),
            ("exception", "throw 1;"),
            ("goto", "goto end; end:;"),
            ("range-for", "u32 xs[2] = {}; for (u32 x : xs) out[i] += x;"),
            ("structured binding", "const auto [x, y, z] = splat(1.0f);"),
            ("static variable", "static u32 calls; ++calls;"),
            ("falling through", "switch (i) { case 0: out[0] = 1; case 1: out[1] = 1; }"),
            ("__builtin_sinf", "a[i] = __builtin_sinf(a[i]);"),
            ("not finite", "a[i] = 1e30f * 1e30f;"),
            ("divides by zero", "out[i] = i / 0u;"),
            ("outside this array", "u32 xs[2]; xs[2] = 1;"),
        ]:
            self.refuses(cause, kernel(f"{statements} {HERE}"))

    def test_types(self):
        for cause, definition in [
            ("union", "union T { u32 x; float y; };"),
            ("inheritance", "struct T : Vec3 {};"),
            ("virtual", "struct T { virtual void f() {} };"),
            ("constructor", "struct T { T() {} u32 x; };"),
            ("bit field", "struct T { u32 x : 3; };"),
            ("unsigned char", "struct T { unsigned char x; };"),
        ]:
            self.refuses(cause, kernel("T t;", before=f"{definition} {HERE}"))

    def test_functions(self):
        self.refuses(
            "recursion",
            kernel("out[i] = f(i);", before=f"u32 f(u32 n) {{ return n ? f(n - 1) : 0; }} {HERE}"),
        )
        self.refuses("no definition", kernel(f"out[i] = f(i); {HERE}", before="u32 f(u32 n);"))
        self.refuses("neither a local nor a constant", kernel(f"out[i] = g; {HERE}", before="u32 g = 1;"))
        either = f"u32& f(u32& x, u32& y) {{ if (x) return x; return y; }} {HERE}"
        self.refuses("returns a reference", kernel("f(out[0], out[1]) = 1;", before=either))

    def test_what_must_be_known_at_build_time(self):
        self.refuses("known at build time", kernel(f"(i ? a : b)[0] = 1; {HERE}"))
        self.refuses("known at build time", kernel(f"Span<float> s = a;\nif (i) s = b; {HERE}"))
        self.refuses("picked at run time", kernel(f"(i ? a[0] : b[0]) = 1; {HERE}"))
        self.refuses("picked at run time", kernel(f"Vec3 x, y; (i ? x : y) += x; {HERE}"))
        self.refuses("picked at run time", kernel(f"float& r = i ? a[0] : b[0]; r = 1; {HERE}"))

    def test_atomics_and_groups(self):
        self.refuses("in a buffer", kernel(f"Atomic x = {{}}; atomic_add(x, 1); {HERE}"))
        self.refuses("takes a Group", kernel(f"group_barrier(); {HERE}"))
        self.refuses("a kernel takes", kernel("", parameters=f"float x {HERE}\n"))

    def test_a_record_whose_layouts_differ(self):
        record = f"struct T {{ bool flag; u32 x; }}; {HERE}"
        self.refuses("layouts of 'T' differ", kernel("out[i] = ts[i].x;", "Span<T> ts;", record))

    def test_more_than_eight_buffers(self):
        spans = f"Span<float> c, d, e, f, g, h; {HERE}"
        self.lower(kernel("out[i] = a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i];", spans))
        self.refuses(
            "9 storage buffers",
            kernel("out[i] = a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i];", spans),
        )

    def test_the_words_count_as_a_buffer_as_they_hold_the_list_of_worlds(self):
        spans = f"Span<float> c, d, e, f, g, h; {HERE}"
        self.refuses("the words", kernel("a[i] = b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i];", spans))

    def test_an_error_in_a_function_names_its_callers(self):
        result = self.run_tool(kernel("a[i] = half(a[i]);", before="float half(float x) { return x / 2.0; }"))
        self.assertIn(f"{self.header}:11: note: in this call of 'half'", result.stderr)

    def test_a_compile_error_is_passed_on(self):
        result = self.run_tool(kernel("missing();"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("undeclared identifier 'missing'", result.stderr)


class Bindings(ToolTest):
    def test_only_what_is_reached_is_bound_and_only_what_is_written_is_writable(self):
        wgsl = self.lower(kernel("a[i] = out[i] + more[i];", "Span<u32> more;"))
        self.assertEqual(wgsl.count("var<storage"), 2)
        self.assertIn("var<storage, read> words: array<u32>", wgsl)
        self.assertIn("var<storage, read_write> a: array<f32>", wgsl)

    def test_atomics_are_plain_words_unless_one_changes(self):
        self.assertNotIn("atomic", self.lower(kernel("out[i] = atomic_load(n[i]);", "Span<Atomic> n;")))
        self.assertIn(
            "array<atomic<u32>>", self.lower(kernel("out[i] = atomic_add(n[i], 1);", "Span<Atomic> n;"))
        )

    def test_a_reference_to_an_aligned_record_reads_only_the_vectors_that_it_needs(self):
        record = "struct alignas(16) T { Vec3 p; u32 x; Vec3 q; u32 y; };"
        wgsl = self.lower(kernel("const T& t = ts[i]; out[i] = t.y;", "Span<T> ts;", record))
        self.assertIn("array<array<vec4<u32>, 2>>", wgsl)
        self.assertIn("ts[i][1u]", wgsl)
        self.assertNotIn("ts[i][0u]", wgsl)

    def test_strict_rounds_each_float_operation(self):
        source = kernel("const float x = a[i], y = b[i]; a[i] = x * y + sqrt(y);")
        self.assertNotIn("rounded", self.lower(source))
        self.assertIn("rounded(rounded(x * y) + rounded(sqrt(y)))", self.lower(source, "--strict"))

    def test_the_generated_source_checks_layouts_and_lists_its_headers(self):
        output, depfile = self.folder / "out.cpp", self.folder / "out.d"
        source = kernel("out[i] = ts[i].x;", "Span<T> ts;", "struct T { Vec3 p; alignas(8) u32 x; };")
        self.lower(source, "--output", str(output), "--depfile", str(depfile))
        self.assertRegex(output.read_text(), r"static_assert\(offsetof\(\w+, x\) == 16\)")
        self.assertIn("@size(16) p:", output.read_text())
        self.assertIn("kernel/scalar.hpp", depfile.read_text())


if __name__ == "__main__":
    unittest.main()
