import json
import subprocess
import sys
import unittest

from harness import CAIRN, CPU, CommandTest

JOLT = CAIRN.with_name("peer-jolt")

ECHOING_PEER = """
import json, sys
print(json.dumps({"engine": "Echo", "ms_per_step": {"mean": 1000}, "quality": {"verdict": "failed"},
                  "arguments": sys.argv[1:]}))
"""


class Bench(CommandTest):
    def write_peer(self, program):
        path = self.folder / "a peer; with $pace"
        path.write_text(f"#!{sys.executable}\n{program}")
        path.chmod(0o755)
        return path

    def test_table(self):
        text = self.cairn("bench", "shapes", "spheres:100", *CPU).stdout
        self.assertRegex(text, r"scene +bodies +ms/step.*\nshapes .* passed\nspheres:100 +105 .* passed\n\n")
        self.assertRegex(text, r"(?s)ms/step +shapes +spheres:100\n.*\nsolve +[\d.]+ +[\d.]+\n")

    def test_json_holds_the_reports_of_runs(self):
        (entry,) = json.loads(self.cairn("bench", "pile:100", *CPU, "--steps", 9, "--json").stdout)["scenes"]
        self.assertEqual(entry["hash"], self.report("pile:100", "--steps", 9)["hash"])
        self.assertTrue(entry["stages"])

    def test_a_failed_check_fails_the_run(self):
        done = self.cairn("bench", "pyramid", "spheres:25", *CPU, "--substeps", 1, "--no-stages", status=1)
        self.assertNotIn("solve", done.stdout)
        self.assertRegex(done.stdout, r"(?s)pyramid .* failed\nspheres:25 .* passed\n.*top fall .*<- failed")
        self.assertIn("quality check failed", done.stderr)

    def test_default_scenes(self):
        entries = json.loads(self.cairn("bench", *CPU, "--steps", 1, "--json", "--no-stages").stdout)[
            "scenes"
        ]
        self.assertEqual(
            [entry["scene"] for entry in entries],
            ["pyramid", "pyramids", "pile:10k", "net", "ragdolls", "terrain"],
        )

    def test_a_peer_gets_the_same_work_and_its_quality_is_its_own_affair(self):
        arguments = (
            "bench",
            "pile:100",
            *CPU,
            "--steps",
            7,
            "--threads",
            2,
            "--peer",
            self.write_peer(ECHOING_PEER),
        )
        (entry,) = json.loads(self.cairn(*arguments, "--json").stdout)["scenes"]
        self.assertEqual(entry["peer"]["arguments"], ["pile:100", "--steps", "7", "--threads", "2", "--json"])
        self.assertAlmostEqual(entry["speedup"], 1000 / entry["ms_per_step"]["mean"])
        self.assertRegex(
            self.cairn(*arguments).stdout, r"unjudged +1000 +failed +[0-9.]+x\n\nThe peer is Echo"
        )

    def test_a_broken_peer_fails_the_run(self):
        for program, message in [
            ("raise SystemExit(3)", "status 3"),
            ("print('hello')", "did not print JSON"),
            ("print('{\"engine\": 1}')", "did not print JSON"),
        ]:
            peer = self.write_peer(program)
            self.assert_refused(1, message, "bench", "pile:25", *CPU, "--steps", 1, "--json", "--peer", peer)

    def test_mistakes_show_before_anything_runs(self):
        self.assert_refused(1, "'heap'", "bench", "pile:25", "heap")
        self.assert_refused(1, "cannot run the peer", "bench", "pile:25", "--peer", "absent")


@unittest.skipUnless(JOLT.exists(), "peer-jolt is not built")
class Jolt(CommandTest):
    def test_both_engines_run_the_same_scene(self):
        # Nothing has landed yet, so the heights agree but for the integrators' steps.
        done = self.cairn("bench", "pile:500", *CPU, "--steps", 15, "--json", "--peer", JOLT)
        (ours,) = json.loads(done.stdout)["scenes"]
        self.assertEqual(ours["peer"]["bodies"], ours["bodies"])
        for report in (ours, ours["peer"]):
            measures = report["quality"]["measures"]
            self.assertAlmostEqual(measures["mean_speed"]["value"], 2.5, delta=1e-4)
            self.assertAlmostEqual(measures["mean_height"]["value"], 19 - 5 * 0.25**2, delta=0.025)

    def test_both_engines_agree_on_joints_and_terrain(self):
        # In free fall, a joint or a limit that was built wrongly would open or pull.
        done = self.cairn("bench", "ragdolls", "terrain", *CPU, "--steps", 6, "--json", "--peer", JOLT)
        for ours in json.loads(done.stdout)["scenes"]:
            for name, measure in ours["quality"]["measures"].items():
                theirs = ours["peer"]["quality"]["measures"][name]
                self.assertAlmostEqual(measure["value"], theirs["value"], delta=0.01, msg=name)

    def test_it_refuses_what_it_cannot_build(self):
        done = subprocess.run([JOLT, "shapes"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("only the benchmark scenes", done.stderr)
