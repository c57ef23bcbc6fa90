import csv
import os
import struct
import unittest

from harness import CPU, CommandTest, ball, ground


def as_float32(value):
    return struct.pack("f", float(value))


class Trace(CommandTest):
    def trace(self, scene, *options):
        self.cairn("run", scene, *CPU, "--trace", "trace.csv", *options)
        with open(self.folder / "trace.csv", newline="", encoding="utf-8") as file:
            self.assertEqual(file.readline(), "step,time,body,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n")
            file.seek(0)
            return list(csv.DictReader(file))

    def test_a_thrown_ball_follows_its_parabola(self):
        scene = self.write_scene(
            ground(), ball("ball", (0, 20, 0), linearVelocity=[2, 0, 0], angularVelocity=[0, 0, 3])
        )
        rows = self.trace(scene, "--seconds", 1, "--gravity", "0,-4,0")
        self.assertEqual([row["step"] for row in rows], [str(step) for step in range(61)])
        for row in rows:
            time = float(row["time"])
            self.assertAlmostEqual(time, int(row["step"]) / 60)
            for column, expected in {
                "px": 2 * time,
                "py": 20 - 2 * time**2,
                "vx": 2,
                "vy": -4 * time,
                "wz": 3,
            }.items():
                self.assertAlmostEqual(float(row[column]), expected, delta=0.01, msg=column)

    def test_figures_read_back_as_the_same_floats(self):
        position = (0.1 + 2**-26, 1234.5677, -1.2345678e-12)
        (row,) = self.trace(self.write_scene(ball(position=position)), "--steps", 0)
        self.assertEqual(
            [as_float32(row[key]) for key in ("px", "py", "pz")], list(map(as_float32, position))
        )

    def test_names_stay_text_and_tell_bodies_apart(self):
        labels = [
            ("plain", "plain"),
            (None, "1"),
            ('a,"b";\r\nc', 'a,"b";\r\nc'),
            ("bille à 5 €", "bille à 5 €"),
            ("=1+1", "'=1+1"),
            ("@sum", "'@sum"),
            ("\t-2", "'\t-2"),
            ("plain", "plain#7"),
            ("1", "1#8"),
        ]
        scene = self.write_scene(*(ball(name, (3 * i, 0, 0)) for i, (name, _) in enumerate(labels)))
        self.assertEqual(
            [row["body"] for row in self.trace(scene, "--steps", 0)], [label for _, label in labels]
        )

    def test_a_built_in_scene_numbers_its_bodies(self):
        rows = self.trace("pile:25", "--steps", 1)
        self.assertEqual([row["body"] for row in rows], 2 * [str(index) for index in range(5, 30)])

    def test_tracing_does_not_change_the_result(self):
        plain, traced = (self.report("shapes", "--steps", 90, *more) for more in ([], ["--trace", "t.csv"]))
        self.assertEqual(plain["hash"], traced["hash"])

    def test_a_failed_start_overwrites_nothing(self):
        scene = self.write_scene(ball())
        before = (self.folder / scene).read_text()
        self.assert_refused(1, "overwrite", "run", scene, "--trace", f"./{scene}")
        self.assert_refused(1, "absent.glb", "run", "absent.glb", "--trace", scene)
        self.assertEqual((self.folder / scene).read_text(), before)

    def test_a_missing_folder(self):
        self.assert_refused(
            1, "cannot write 'absent/t.csv'", "run", "shapes", *CPU, "--trace", "absent/t.csv"
        )

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_a_full_disk(self):
        self.assert_refused(1, "No space left", "run", "shapes", *CPU, "--trace", "/dev/full")
