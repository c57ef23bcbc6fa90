import contextlib
import json
import os
import pty
import subprocess

from harness import CAIRN, CPU, CommandTest, ball, ground


class Listings(CommandTest):
    def test_every_listed_scene_runs(self):
        names = [scene["name"] for scene in json.loads(self.cairn("scenes", "--json").stdout)["scenes"]]
        self.assertEqual(names, [line.split()[0] for line in self.cairn("scenes").stdout.splitlines()])
        self.assertIn("pile:N", names)
        for name in names:
            if name in ("drapes:N", "laundry:N", "jellies:N"):
                measures = self.report(name.replace(":N", ":5k"), "--steps", 1)["quality"]
                self.assertIn("mean_strain", str(measures))
            elif name in ("dunes:N", "tunnel:N"):
                measures = self.report(name.replace(":N", ":10k"), "--steps", 1)["quality"]
                self.assertRegex(str(measures), "lowest_particle|wind_behind")
            else:
                self.assertGreater(self.report(name.replace(":N", ":100"), "--steps", 1)["awake"], 0)

    def test_a_device_runs_if_and_only_if_it_is_listed_as_available(self):
        devices = json.loads(self.cairn("devices", "--json").stdout)["devices"]
        self.assertEqual([device["name"] for device in devices], ["cpu", "cuda", "webgpu"])
        self.assertRegex(self.cairn("devices").stdout, r"^cpu +available")
        for device in devices:
            arguments = ("run", "pile:25", "--steps", 2, "--json", "--device", device["name"])
            if device["available"]:
                self.assertEqual(json.loads(self.cairn(*arguments).stdout)["device"], device["name"])
            else:
                self.assert_refused(1, device["description"], *arguments)


class Reports(CommandTest):
    def test_json(self):
        done = self.cairn("run", "pile:100", *CPU, "--steps", 60, "--json")
        self.assertEqual(done.stderr, "")
        report = json.loads(done.stdout)
        self.assertEqual(
            [report[key] for key in ("device", "steps", "bodies", "awake")], ["cpu", 60, 105, 100]
        )
        self.assertRegex(report["hash"], r"^[0-9a-f]{16}$")
        times = report["ms_per_step"]
        self.assertTrue(0 < times["p50"] <= times["p95"] <= times["max"])
        for key in ("memory_bytes", "setup_ms", "first_step_ms", "contacts", "pairs", "colors"):
            self.assertGreater(report[key], 0, key)
        self.assertEqual(report["quality"]["verdict"], "unjudged")
        self.assertNotIn("stages", report)

    def test_text_agrees_with_json(self):
        text = self.cairn("run", "shapes", *CPU).stdout
        self.assertIn(self.report("shapes")["hash"], text)
        self.assertRegex(text, r"quality +passed\n +bodies outside 0 ")

    def test_a_failed_check_is_reported_but_the_run_is_done(self):
        quality = self.report("pile:25", "--gravity", "0,10,0")["quality"]
        self.assertEqual(quality["verdict"], "failed")
        self.assertEqual(quality["measures"]["bodies_outside"]["value"], 25)

    def test_profile(self):
        stages = self.report("pile:100", "--steps", 5, "--profile")["stages"]
        self.assertGreater(sum(stage["ms"] for stage in stages), 0)
        self.assertIn(
            stages[0]["name"], self.cairn("run", "pile:100", *CPU, "--steps", 5, "--profile").stdout
        )

    def test_warnings_go_to_standard_error(self):
        done = self.cairn(
            "run", self.write_scene({**ball(), "scale": (1, 2, 1)}), *CPU, "--steps", 1, "--json"
        )
        self.assertRegex(done.stderr, r"^warning: /nodes/0")
        self.assertEqual(len(json.loads(done.stdout)["warnings"]), 1)

    def test_a_terminal_gets_a_progress_bar_that_is_wiped(self):
        try:
            reader, terminal = pty.openpty()
        except OSError:
            self.skipTest("no pseudo-terminal can be opened, as in a chroot without /dev/pts")
        self.addCleanup(os.close, reader)
        command = [CAIRN, "run", "pile:25", *CPU, "--steps", "9", "--json"]
        output = subprocess.check_output(command, stderr=terminal, env={**os.environ, "TERM": "xterm"})
        shown = b""
        os.set_blocking(reader, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                shown += os.read(reader, 4096)
        os.close(terminal)
        self.assertEqual(json.loads(output)["steps"], 9)
        self.assertRegex(shown, rb"(?s)pile:25 \[.*\] 0/9.*\r\x1b\[K$")


class Options(CommandTest):
    def test_the_length_of_a_run(self):
        scene = self.write_scene(ball())
        for steps, *options in [
            (300,),
            (0, "--steps", 0),
            (120, "--seconds", 2),
            (120, "--seconds", 2, "--dt", 0.0166666),
            (30, "--seconds", 0.3, "--dt", 0.01),
            (600, "--dt", "1/120"),
        ]:
            self.assertEqual(self.report(scene, *options)["steps"], steps, options)

    def test_sleep(self):
        scene = self.write_scene(ground(), ball(position=(0, 0.5, 0)))
        self.assertEqual(self.report(scene)["awake"], 0)
        self.assertEqual(self.report(scene, "--no-sleep")["awake"], 1)

    def test_only_physical_options_change_the_hash(self):
        def hash_with(*options):
            return self.report("pile:500", "--steps", 90, *options)["hash"]

        reference = hash_with("--threads", 1)
        for options in (
            ("--threads", 3),
            ("--lanes", 1),
            ("--reserve", "1,1"),
            ("--max-memory", "1GiB"),
            ("--profile",),
        ):
            self.assertEqual(hash_with(*options), reference, options)
        for options in (("--substeps", 5), ("--dt", 0.01), ("--gravity", "-1,-10,0")):
            self.assertNotEqual(hash_with(*options), reference, options)

    def test_the_smallest_reserve_has_to_grow(self):
        self.assertGreater(self.report("pile:500", "--steps", 90, "--reserve", "1,1")["repeated_steps"], 0)


class Refusals(CommandTest):
    def test_bad_values_are_usage_errors(self):
        for option, *values in [
            ("--steps", "-1", "1.5", "nan", "many", "", "4294967297"),
            ("--seconds", "-1", "nan", "inf"),
            ("--dt", "0", "-0.01", "nan", "1/0", "0,01", "1e30"),
            ("--substeps", "0", "257"),
            ("--threads", "-2", "100000"),
            ("--lanes", "3"),
            ("--device", "tpu"),
            ("--gravity", "0,-9.81", "0,nan,0", "0,1e39,0", "0,0,0,0"),
            ("--reserve", "5", "1,-1"),
            ("--max-memory", "0", "-1G", "5 parsecs", "nan"),
        ]:
            for value in values:
                self.assert_refused(2, option, "run", "shapes", option, value)

    def test_bad_usage(self):
        self.assert_refused(2, "Usage")
        self.assert_refused(2, "fly", "fly")
        self.assert_refused(2, "SCENE", "run")
        self.assert_refused(2, "--fast", "run", "shapes", "--fast")
        self.assert_refused(2, "excludes", "run", "shapes", "--steps", 1, "--seconds", 1)
        self.assertIn("--trace", self.cairn("run", "--help").stdout)

    def test_bad_input(self):
        self.assert_refused(1, "cairn scenes", "run", "pyramidd")
        self.assert_refused(1, "body count", "run", "pile:lots")
        self.assert_refused(1, "absent.glb", "run", "absent.glb", "--json")
        self.assert_refused(1, "/motion/mass", "run", self.write_scene(ball(mass=-1)))
        self.assert_refused(1, "/nodes/2", "run", self.write_scene({}, ball(), ball(position=(1e30, 0, 0))))
        self.assert_refused(1, "the most is", "run", "shapes", "--seconds", 1e6, "--dt", 1e-6)

    def test_a_memory_cap(self):
        self.assert_refused(1, "bytes", "run", "pile:10k", *CPU, "--max-memory", "100K")

    def test_a_buffer_outside_the_folder_needs_the_flag(self):
        (self.folder / "data.bin").write_bytes(bytes(4))
        scene = self.write_scene(
            ball(), name="model/a.gltf", buffers=[{"uri": "../data.bin", "byteLength": 4}]
        )
        self.assert_refused(1, "--allow-outside-folder", "run", scene)
        self.assertEqual(self.report(scene, "--allow-outside-folder", "--steps", 1)["bodies"], 1)
