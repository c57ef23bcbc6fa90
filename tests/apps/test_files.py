"""The options that choose what to make of a glTF file."""

import json
import unittest

from harness import CAIRN, CPU, CommandTest, ball, cube, ground, slides


class Animations(CommandTest):
    def setUp(self):
        super().setUp()
        moves = slides(0, east=(2, 0, 0), north=(0, 0, -2))
        self.scene = self.write_scene(ball("lift", (0, 0, 0), isKinematic=True), **moves)

    def assert_at(self, x, z, *options):
        lift = self.last_states(self.scene, *options)["lift"]
        self.assertAlmostEqual(lift["px"], x, delta=1e-3)
        self.assertAlmostEqual(lift["pz"], z, delta=1e-3)

    def test_of_two_for_one_node_the_first_plays(self):
        self.assert_at(1, 0, "--seconds", 0.5)

    def test_one_is_chosen_by_name_or_index(self):
        self.assert_at(0, -1, "--seconds", 0.5, "--animation", "north")
        self.assert_at(0, -1, "--seconds", 0.5, "--animation", 1)
        self.assert_refused(1, "no animation 'south'", "run", self.scene, "--animation", "south")

    def test_none_plays(self):
        self.assert_at(0, 0, "--seconds", 0.5, "--no-animation")

    def test_it_holds_its_end_unless_it_loops(self):
        self.assert_at(2, 0, "--seconds", 1.25)
        self.assert_at(0.5, 0, "--seconds", 1.25, "--loop")

    def test_a_snapshot_says_that_it_leaves_them_out(self):
        done = self.cairn("run", self.scene, *CPU, "--steps", 1, "--save", "a.snapshot")
        self.assertIn("no animations", done.stderr)


class Bodies(CommandTest):
    def test_plain_meshes_need_the_flag(self):
        floor = {"name": "floor", "mesh": 0, "scale": (10, 0.2, 10), "translation": (0, -0.1, 0)}
        scene = self.write_scene(floor, {"name": "crate", "mesh": 0, "translation": (0, 2, 0)}, **cube())
        self.assertIn("--infer-bodies", self.report(scene)["warnings"][0])
        self.assertNotIn("no bodies", str(self.report(scene, "--infer-bodies")["warnings"]))
        states = self.last_states(scene, "--infer-bodies")
        self.assertEqual(list(states), ["crate"])
        self.assertAlmostEqual(states["crate"]["py"], 0.5, delta=0.01)

    def test_a_squashed_sphere_is_approximated_or_refused(self):
        scene = self.write_scene(ground(), {**ball("egg"), "scale": (1, 2, 1)})
        self.assertIn("egg", self.report(scene, "--steps", 1)["warnings"][0])
        self.assert_refused(1, "egg", "run", scene, "--exact")

    @unittest.skipUnless(CAIRN.with_name("cairn-decompose").exists(), "no cairn-decompose")
    def test_a_decomposition_is_kept_in_the_file(self):
        # A table top on two legs, of three cubes that do not touch.
        parts = [((-2, 1, 0), (1, 2, 1)), ((2, 1, 0), (1, 2, 1)), ((0, 2.6, 0), (5, 1, 1))]
        physics = {"motion": {}, "collider": {"geometry": {"node": 0, "convexHull": False}}}
        table = {"name": "table", "children": [1, 2, 3], "extensions": {"KHR_physics_rigid_bodies": physics}}
        nodes = [{"mesh": 0, "translation": at, "scale": size} for at, size in parts]
        scene = self.write_scene(table, *nodes, ground(), ball("ball", (0, 0.5, 0)), **cube())
        self.cairn("convert", scene, "hulls.glb", "--decompose", "--concavity", 0.1)
        shapes = json.loads(self.cairn("inspect", "hulls.glb", "--json").stdout)["colliders"]
        self.assertGreaterEqual(shapes["hull"], 3)
        self.assertNotIn("mesh", shapes)
        self.assertAlmostEqual(self.last_states("hulls.glb", "--steps", 30)["ball"]["py"], 0.5, delta=0.01)
        self.assert_refused(2, "--decompose", "run", scene, "--concavity", 0.1)
        self.assert_refused(2, "0.01 to 1", "run", scene, "--decompose", "--concavity", 2)

    def test_a_scene_is_chosen(self):
        scene = self.write_scene(ball("a"), ball("b"), scenes=[{"nodes": [0]}, {"nodes": [1]}], scene=0)
        self.assertEqual(list(self.last_states(scene, "--steps", 1)), ["a"])
        self.assertEqual(list(self.last_states(scene, "--steps", 1, "--gltf-scene", 1)), ["b"])
        self.assert_refused(1, "scene 2", "run", scene, "--gltf-scene", 2)

    def test_a_built_in_scene_takes_no_such_option(self):
        for option in ("--infer-bodies", "--decompose", "--exact", "--loop", "--no-animation"):
            self.assert_refused(1, f"{option} needs a scene file", "run", "shapes", option)
