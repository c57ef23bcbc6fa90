"""Drives the viewer with xdotool, on a display of its own, and reads that display's pixels."""

import math
import os
import shutil
import subprocess
import time

from harness import CAIRN
from pictures import CAMERA, HEIGHT, WIDTH, ViewerTest, find, pixel_of, read_xwd

PATIENCE = 120


class Window(ViewerTest):
    def setUp(self):
        super().setUp()
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            self.skipTest("it needs Xvfb and xdotool: run `scripts/setup display`")
        screen = ("-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", self.folder, "-nocursor")
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)
        number = server.stdout.readline().strip()
        self.assertTrue(number.isdigit(), "Xvfb did not start")
        self.environment = {**os.environ, "DISPLAY": f":{number}"}
        self.environment.pop("WAYLAND_DISPLAY", None)

    def start(self, *command, **more):
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True, **more)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def view(self, *arguments):
        self.viewer = self.start(
            CAIRN, "view", *arguments, "--size", f"{WIDTH}x{HEIGHT}", env=self.environment
        )

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.strip()

    def point_at(self, pixel, *then):
        self.xdotool("mousemove", *map(round, pixel), *then)

    def screen(self):
        return read_xwd(self.folder / "Xvfb_screen0")

    def wait_for(self, look, expected):
        deadline = time.monotonic() + PATIENCE
        while not expected(seen := look()):
            self.assertIsNone(self.viewer.poll(), "the viewer has ended")
            self.assertLess(time.monotonic(), deadline, f"it stays at {seen}")
            time.sleep(0.1)

    def wait_for_title(self, title):
        self.wait_for(lambda: self.xdotool("search", "--name", "Cairn", "getwindowname"), title.__eq__)

    def wait_for_tile(self, pixel, within=3):
        self.wait_for(lambda: find(self.screen()), lambda at: at and math.dist(at, pixel) < within)

    def wait_for_panel(self, shown):
        self.wait_for(lambda: self.screen()[20][130], lambda color: (max(color) < 110) == shown)

    def open_tile(self):
        self.view(self.write_green_tile(), "--paused", "--dt", "0.1", *CAMERA)
        self.wait_for_title("scene.gltf, paused at step 0 - Cairn")
        self.point_at((600, 20))
        self.wait_for_tile(pixel_of(1, 3))

    def test_step_play_reset_and_quit(self):
        self.open_tile()
        self.xdotool("key", "h")  # The hints would cover the tile where it lands.
        self.xdotool("key", "s", "s", "s")
        self.wait_for_title("scene.gltf, paused at step 3 - Cairn")
        self.wait_for_tile(pixel_of(1, 3 - 9.81 * 0.3 * (0.3 + 0.1 / 4) / 2))

        self.xdotool("key", "space")
        self.wait_for_title("scene.gltf - Cairn")
        self.wait_for_tile(pixel_of(1, 0.5))

        self.xdotool("key", "space", "r")
        self.wait_for_title("scene.gltf, paused at step 0 - Cairn")
        self.wait_for_tile(pixel_of(1, 3))

        self.xdotool("key", "Escape")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)

    def test_overlays_panel_and_camera(self):
        self.open_tile()
        self.xdotool("key", "4")
        self.wait_for(lambda: find(self.screen()), lambda at: at is None)
        self.xdotool("key", "4")
        self.wait_for_panel(True)
        self.xdotool("key", "h")
        self.wait_for_panel(False)
        self.wait_for_tile(pixel_of(1, 3))

        # A drag over the window's height is half a turn, so these are half a turn too.
        self.point_at((600, 50), "mousedown", 1)
        self.point_at((600 - HEIGHT, 50), "mouseup", 1)
        self.wait_for_tile(pixel_of(-1, 3))

        x, y = pixel_of(-1, 3)
        self.point_at((500, 50), "mousedown", 2)
        self.point_at((450, 90), "mouseup", 2)
        self.wait_for_tile((x - 50, y + 40))

        self.xdotool("click", 4)
        nearer = math.exp(0.12)
        self.wait_for_tile((WIDTH / 2 + (x - 50 - WIDTH / 2) * nearer, HEIGHT / 2 + 40 * nearer))

    def test_a_body_is_dragged_and_dropped(self):
        self.open_tile()
        self.xdotool("key", "h")
        self.point_at(pixel_of(1, 3), "mousedown", 1)
        self.point_at(pixel_of(3, 5), "key", "space")
        # Held, it is paler. The point under the pointer is half a metre nearer than the tile.
        held = lambda r, g, b: g > max(r, b) + 30  # noqa: E731
        self.wait_for(
            lambda: find(self.screen(), held), lambda at: at and math.dist(at, pixel_of(2.9, 4.9)) < 4
        )
        self.xdotool("mouseup", 1)
        self.wait_for(lambda: find(self.screen()), lambda at: at and abs(at[1] - pixel_of(3, 0.5)[1]) < 3)

    def test_it_closes_after_its_frames(self):
        self.view("cradle", "--frames", "3", "--overlays", "colliders,contacts,joints")
        self.assertEqual(self.viewer.wait(PATIENCE), 0)
