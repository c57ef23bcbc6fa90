"""`cairn run --out`, `cairn convert` and `cairn bake`."""

import json

from harness import CPU, CommandTest, Glb, ball, ground, trigger


class Out(CommandTest):
    def assert_continues(self, scene, out, steps):
        whole = self.last_states(scene, "--steps", 2 * steps)
        self.report(scene, "--steps", steps, "--out", out)
        halves = self.last_states(out, "--steps", steps)
        self.assertEqual(list(halves), list(whole))
        for body, state in whole.items():
            for key in ("px", "py", "pz", "vx", "vy", "vz", "wx", "wy", "wz"):
                self.assertAlmostEqual(halves[body][key], state[key], delta=1e-3, msg=f"{body} {key}")

    def test_a_throw_goes_on(self):
        scene = self.write_scene(ball("ball", linearVelocity=(1, 2, 0), angularVelocity=(0, 1, 3)))
        self.assert_continues(scene, "half.gltf", 20)
        self.assert_continues(scene, "HALF.GLB", 20)

    def test_a_built_in_scene_goes_on(self):
        self.assert_continues("pile:25", "pile.glb", 5)

    def test_the_rest_of_the_file_is_kept(self):
        more = {"extras": {"note": "mine"}, "cameras": [{"type": "perspective", "name": "eye"}]}
        self.report(self.write_scene({**ball("ball"), "extras": {"id": 7}}, **more), "--out", "out.gltf")
        saved = json.loads((self.folder / "out.gltf").read_text())
        self.assertEqual(saved["extras"]["note"], "mine")
        self.assertEqual(saved["cameras"], more["cameras"])
        self.assertEqual(saved["nodes"][0]["extras"]["id"], 7)

    def test_an_ensemble_gives_its_first_world_and_says_so(self):
        self.assertIn("first world", self.report("ensemble:2", "--steps", 1, "--out", "a.glb")["warnings"][0])
        self.assertEqual(self.report("a.glb", "--steps", 0)["bodies"], 56)

    def test_bad_paths_are_refused_before_the_run(self):
        scene = self.write_scene(ball())
        for command in ("run", "bake"):
            self.assert_refused(2, ".glb", command, scene, "--out", "a.obj")
            self.assert_refused(1, "overwrite", command, scene, "--out", scene)
            self.assert_refused(1, "cannot write", command, scene, "--out", "absent/a.glb")
        self.assert_refused(2, "--out", "bake", scene)
        self.assertEqual([path.name for path in self.folder.iterdir()], [scene])


class Convert(CommandTest):
    def convert(self, *arguments):
        report = json.loads(self.cairn("convert", *arguments, "--json").stdout)
        self.assertEqual(report["bytes"], (self.folder / report["out"]).stat().st_size)
        return report["warnings"]

    def test_a_converted_scene_moves_alike(self):
        scene = self.write_scene(ground(), ball("ball", linearVelocity=(1, 2, 0)))
        self.assertEqual(self.convert(scene, "a.glb"), [])
        self.assertEqual(self.last_states("a.glb"), self.last_states(scene))

    def test_the_ending_picks_the_format_in_every_command(self):
        scene = self.write_scene(ball("ball"), trigger("goal", 1))
        self.assertIn('/nodes/1 "goal": USD Physics has no triggers', self.convert(scene, "a.USDA"))
        self.report(scene, "--steps", 1, "--out", "b.usd")
        self.cairn("bake", scene, "--steps", 7, "-o", "c.usda", *CPU)
        start, later, baked = ((self.folder / name).read_text() for name in ("a.USDA", "b.usd", "c.usda"))
        self.assertIn("translate = (0, 4, 0)", start)
        self.assertIn("physics:velocity = (0, -0.163", later)
        self.assertIn("endTimeCode = 7", baked)
        self.assertNotIn("physics", baked)

    def test_a_scene_with_z_up_can_be_turned(self):
        scene = self.write_scene(ball("ball", (1, 2, 3), linearVelocity=(0, 1, 0)))
        warnings = self.report(scene, "--gravity", "0,0,-10", "--steps", 0, "--out", "z.glb")["warnings"]
        self.assertIn("--y-up", warnings[0])
        self.assertNotIn("--y-up", "".join(self.convert("z.glb", "y.glb", "--y-up")))
        end = self.last_states("y.glb", "--seconds", 1)["ball"]
        for key, value in {"px": 1, "py": 3 - 5, "pz": -3}.items():
            self.assertAlmostEqual(end[key], value, delta=0.03)

    def test_bad_requests_write_nothing(self):
        scene = self.write_scene({**ball(), "scale": (1, 2, 1)})
        self.assert_refused(2, ".usda", "convert", scene, "a.usdz")
        self.assert_refused(2, "OUT", "convert", scene)
        self.assert_refused(1, "overwrite", "convert", scene, scene)
        self.assert_refused(1, "exactly", "convert", scene, "a.usda", "--exact")
        self.assertEqual([path.name for path in self.folder.iterdir()], [scene])


class Bake(CommandTest):
    def bake(self, *arguments):
        report = json.loads(self.cairn("bake", *arguments, "-o", "baked.glb", *CPU, "--json").stdout)
        self.assertEqual(report["bytes"], (self.folder / "baked.glb").stat().st_size)
        return report, Glb(self.folder / "baked.glb")

    def test_the_keys_are_a_free_fall(self):
        _, baked = self.bake(self.write_scene(ground(), ball("ball")), "--seconds", 0.5, "--every", 3)
        times, positions = baked.keys("ball", "translation")
        self.assertEqual([round(time * 60) for time in times], list(range(0, 31, 3)))
        for time, (_, y, _) in zip(times, positions, strict=True):
            self.assertAlmostEqual(y, 4 - 9.81 / 2 * time**2, delta=0.015)

    def test_a_built_in_scene_needs_no_extension_to_be_seen(self):
        report, baked = self.bake("pile:25", "--steps", 30)
        self.assertEqual(report["steps"], 30)
        self.assertNotIn("KHR_physics_rigid_bodies", baked.json.get("extensionsUsed", []))
        self.assertNotIn("extensionsRequired", baked.json)
        moved = {channel["target"]["node"] for channel in baked.json["animations"][0]["channels"]}
        self.assertEqual(len(moved), 25)
        for node in moved:
            self.assertIn("mesh", baked.json["nodes"][node])
