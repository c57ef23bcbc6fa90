"""Snapshots and recordings: --save, --record, `cairn run SNAPSHOT` and `cairn replay`."""

import json
import zlib

from harness import CPU, CommandTest, ball, ground, trigger


def resealed(data):
    return data[:-4] + zlib.crc32(data[:-4]).to_bytes(4, "little")


class FileTest(CommandTest):
    def lines(self, name):
        return (self.folder / name).read_text(encoding="utf-8").splitlines()

    def read(self, name):
        return (self.folder / name).read_bytes()

    def devices(self):
        devices = json.loads(self.cairn("devices", "--json").stdout)["devices"]
        return [device["name"] for device in devices if device["available"]]


class Resuming(FileTest):
    def test_two_halves_make_the_whole(self):
        whole = self.report("shapes", "--steps", 200, "--save", "whole")
        self.report("shapes", "--steps", 100, "--save", "half", "--threads", 1, "--lanes", 1)
        rest = self.report("half", "--steps", 100, "--save", "half", "--threads", 3, "--reserve", "1,1")
        self.assertEqual((rest["hash"], rest["steps"], rest["last_step"]), (whole["hash"], 100, 200))
        self.assertEqual(self.read("half"), self.read("whole"))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["half", "whole"])

    def test_a_run_begun_on_cuda_goes_on_on_the_cpu(self):
        if "cuda" not in self.devices():
            self.skipTest("no CUDA device")
        self.cairn("run", "pile:500", "--device", "cuda", "--steps", 100, "--save", "half")
        rest = self.report("half", "--steps", 100)
        self.assertEqual(rest["hash"], self.report("pile:500", "--steps", 200)["hash"])

    def test_settings_labels_steps_and_times_carry_on(self):
        scene = self.write_scene(ball("=é, ball"), ground(), trigger("early", 4.5), trigger("late", 2))
        settings = ("--dt", 0.01, "--gravity", "0,-5,0", "--substeps", 2, "--no-sleep")
        self.report(scene, *settings, "--steps", 150, "--trace", "whole.csv", "--events", "whole-events.csv")
        self.report(scene, *settings, "--steps", 50, "--save", "state.gltf")
        rest = self.report("state.gltf", "--seconds", 1, "--trace", "rest.csv", "--events", "rest-events.csv")

        self.assertEqual((rest["dt"], rest["substeps"], rest["steps"]), (0.01, 2, 100))
        self.assertEqual(self.lines("rest.csv")[1:], self.lines("whole.csv")[51:])
        events = self.lines("whole-events.csv")
        self.assertEqual([row.split(",")[3] for row in events[1:]], ["early", "early", "late", "late"])
        self.assertEqual(self.lines("rest-events.csv")[1:], events[3:])

    def test_options_override_the_snapshot(self):
        self.report(self.write_scene(ball()), "--dt", 0.25, "--steps", 4, "--save", "state")
        self.report("state", "--dt", 0.5, "--gravity", "0,0,0", "--steps", 2, "--save", "state")
        self.report("state", "--steps", 1, "--trace", "t.csv")
        rows = [row.split(",") for row in self.lines("t.csv")[1:]]
        self.assertEqual([row[:2] for row in rows], [["6", "2"], ["7", "2.5"]])
        self.assertAlmostEqual(float(rows[-1][11]), -9.81, places=4)

    def test_a_damaged_or_newer_file_is_refused_with_the_reason(self):
        self.report("cradle", "--steps", 2, "--save", "state")
        sound = self.read("state")
        self.assertEqual(resealed(sound), sound)
        for reason, data in {
            "'bad' is truncated": sound[:-100],
            "'bad' is corrupted": sound[:99] + bytes([sound[99] ^ 1]) + sound[100:],
            "newer than this engine's": resealed(sound[:8] + b"\x63" + sound[9:]),
            "'bad' is inconsistent": resealed(sound[:20] + b"\xff\xff\xff\x7f" + sound[24:]),
            "notes are inconsistent": resealed(sound.replace(b'"dt"', b'"xx"')),
        }.items():
            (self.folder / "bad").write_bytes(data)
            self.assert_refused(1, reason, "run", "bad", "--save", "bad")
            self.assertEqual(self.read("bad"), data)

    def test_outputs_overwrite_neither_the_input_nor_each_other(self):
        scene = self.write_scene(ball())
        self.report(scene, "--steps", 1, "--save", "state")
        (self.folder / "link").symlink_to(scene)
        for arguments in (
            (scene, "--save", scene),
            (scene, "--save", "link"),
            (scene, "--record", scene),
            ("state", "--record", "state"),
            ("state", "--trace", "./state"),
        ):
            self.assert_refused(1, "would overwrite", "run", *arguments)
        self.assert_refused(1, "same file", "run", scene, "--save", "a", "--record", "./a")

    def test_a_path_that_cannot_be_written_is_found_before_the_run(self):
        for option in ("--save", "--record"):
            for path in ("missing/file", ".", "", "x" * 300):
                self.assert_refused(1, "cannot write", "run", "cradle", option, path, "--trace", "t.csv")
        self.assertEqual(list(self.folder.iterdir()), [])


class Ensembles(FileTest):
    def test_each_world_stands_and_the_counts_are_sums(self):
        report = self.report("ensemble:3", "--profile")
        self.assertEqual(
            [report[key] for key in ("steps", "worlds", "active_worlds", "failed_worlds", "bodies", "awake")],
            [200, 3, 3, 0, 3 * 56, 3 * 55],
        )
        self.assertEqual(report["quality"]["verdict"], "passed")
        self.assertIn("solve", [stage["name"] for stage in report["stages"]])
        self.assertIn("worlds    2 (2 active", self.cairn("run", "ensemble:2", *CPU, "--steps", 1).stdout)

    def test_two_halves_make_the_whole(self):
        whole = self.report("ensemble:3", "--steps", 10, "--trace", "whole.csv")
        self.report("ensemble:3", "--steps", 5, "--save", "half", "--threads", 1)
        rest = self.report("half", "--steps", 5, "--trace", "rest.csv", "--threads", 3)
        self.assertEqual((rest["hash"], rest["worlds"], rest["last_step"]), (whole["hash"], 3, 10))
        self.assertEqual(self.lines("rest.csv")[1:], self.lines("whole.csv")[1 + 5 * 3 * 55 :])
        step, _, body, _, height = self.lines("rest.csv")[-1].split(",")[:5]
        self.assertEqual((step, body, round(float(height), 1)), ("10", "2/55", 9.5))
        self.assertNotEqual(self.report("half", "--steps", 5, "--gravity", "0,0,0")["hash"], whole["hash"])

    def test_what_it_cannot_do_is_refused(self):
        self.assert_refused(1, "world count", "run", "ensemble:0")
        self.assert_refused(1, "not an ensemble", "run", "ensemble:2", "--record", "film")


class Replaying(FileTest):
    def replay(self, *arguments, status=0):
        return json.loads(self.cairn("replay", *arguments, "--json", status=status).stdout)

    def test_a_recording_of_a_resumed_run_matches_on_other_threads(self):
        self.report("shapes", "--steps", 30, "--save", "state")
        run = self.report("state", "--steps", 50, "--record", "film", "--hash-every", 20, "--threads", 1)
        replay = self.replay("film", "--threads", 3, "--lanes", 4)
        self.assertEqual(
            [replay[key] for key in ("matches", "divergence", "steps", "hashes_checked", "hash", "warnings")],
            [True, None, 50, 3, run["hash"], []],
        )

    def test_it_names_the_first_step_whose_hash_differs(self):
        self.report("cradle", "--steps", 40, "--record", "film")
        hashes = [int(self.report("cradle", "--steps", steps)["hash"], 16) for steps in (17, 30)]
        data = self.read("film")
        for value in hashes:
            data = data.replace(value.to_bytes(8, "little"), bytes(8))
        (self.folder / "film").write_bytes(resealed(data))

        self.assertIn("step 17 is the first", self.cairn("replay", "film", *CPU, status=1).stdout)
        self.assertEqual(
            self.replay("film", *CPU, status=1)["divergence"],
            {"step": 17, "last_agreed": 16, "recorded_hash": "0" * 16, "replayed_hash": f"{hashes[0]:016x}"},
        )

    def test_it_warns_when_it_crosses_from_webgpu(self):
        self.report("cradle", "--steps", 3, "--record", "film")
        data = self.read("film")
        (self.folder / "film").write_bytes(resealed(data[:20] + b"\x03" + data[21:]))
        replay = self.replay("film", *CPU)
        self.assertEqual(replay["recorded_on"], "webgpu")
        self.assertIn("WebGPU's hashes are its own", replay["warnings"][0])

    def test_the_wrong_file_is_refused(self):
        self.report("cradle", "--steps", 3, "--record", "film", "--save", "state")
        (self.folder / "short").write_bytes(self.read("film")[:-1])
        self.assert_refused(1, "`cairn run` resumes it", "replay", "state")
        self.assert_refused(1, "`cairn replay` runs it", "run", "film")
        self.assert_refused(1, "truncated", "replay", "short")
        self.assert_refused(1, "cannot read 'missing'", "replay", "missing")
        self.assert_refused(2, "FILE", "replay")
        self.assert_refused(2, "--record", "run", "cradle", "--hash-every", 2)
