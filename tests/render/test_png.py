import json
import math
import os
from unittest import mock

from harness import CAIRN
from pictures import CAMERA, HEIGHT, WIDTH, ViewerTest, find, pixel_of, read_png

SMALL = ("--png", "out.png", "--size", "160x100")


class Png(ViewerTest):
    def setUp(self):
        super().setUp()
        headless = mock.patch.dict(os.environ)
        headless.start()
        self.addCleanup(headless.stop)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
            os.environ.pop(name, None)

    def assert_shows_tile_at(self, height):
        rows = read_png(self.folder / "out.png")
        self.assertEqual((4 * len(rows[0]), 4 * len(rows)), (WIDTH, HEIGHT))
        self.assertLess(math.dist([4 * value for value in find(rows)], pixel_of(1, height)), 4)

    def test_view_draws_the_start_and_run_the_end(self):
        scene = self.write_green_tile()
        self.assertEqual(self.cairn("view", scene, *SMALL, *CAMERA).stdout, "")
        self.assert_shows_tile_at(3)
        self.cairn("run", scene, "--seconds", 2, "--device", "cpu", *SMALL, *CAMERA)
        self.assert_shows_tile_at(0.5)

    def test_z_is_up_if_gravity_is_along_it(self):
        path = self.folder / self.write_green_tile()
        document = json.loads(path.read_text())
        document["nodes"].append({"children": [0, 1], "rotation": (0.5**0.5, 0, 0, 0.5**0.5)})
        path.write_text(json.dumps(document))
        turned = ("--gravity=0,0,-9.81", "--camera=0,-10,3", "--look-at=0,0,3")
        self.cairn("run", path, "--seconds", 2, "--device", "cpu", *SMALL, *turned)
        self.assert_shows_tile_at(0.5)

    def test_a_robot_without_gravity_has_z_up(self):
        if not CAIRN.with_name("cairn-robots").exists():
            self.skipTest("this build reads no robots")
        (self.folder / "tile.xml").write_text(
            """<mujoco><option gravity="0 0 0"/><worldbody>
            <geom type="box" size="0.5 0.01 0.5" pos="1 0 2" rgba="0 1 0 1"/></worldbody></mujoco>"""
        )
        self.cairn("view", "tile.xml", *SMALL, "--camera=0,-10,3", "--look-at=0,0,3")
        self.assert_shows_tile_at(2)

    def test_frames_are_timed_and_only_cuda_has_a_note(self):
        scene = self.write_green_tile()
        for device in sorted(self.available - {"webgpu"}):
            done = self.cairn("view", scene, "--device", device, "--dt", 0.1, "--frames", 5, *SMALL, *CAMERA)
            self.assertIn(f"5 frames, simulated on {device}", done.stderr)
            self.assertEqual("through the host" in done.stderr, device == "cuda")
            self.assert_shows_tile_at(3 - 9.81 * 0.5 * (0.5 + 0.1 / 4) / 2)

    def test_a_scene_with_nothing_in_it_shows_the_sky(self):
        self.cairn("view", self.write_scene({}), *SMALL, "--overlays", "colliders,contacts,joints,sleep")
        red, _, blue = read_png(self.folder / "out.png")[0][0]
        self.assertGreater(blue, red)

    def test_without_a_display_it_points_to_png(self):
        self.assert_refused(1, "`--png FILE` draws a picture without one", "view", "cradle")

    def test_bad_options_are_named(self):
        self.assert_refused(2, "WIDTHxHEIGHT", "view", "cradle", "--size", "800")
        self.assert_refused(2, "not 'bones'", "view", "cradle", "--overlays", "sleep,bones")
