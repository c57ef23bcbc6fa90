import csv

from harness import CPU, CommandTest, ball, trigger


class Events(CommandTest):
    def test_a_ball_crosses_a_compound_once(self):
        scene = self.write_scene(
            ball("ball"),
            {**trigger("=gate", 0, nodes=[2, 3]), "children": [2, 3]},
            trigger("upper", 1),
            trigger("lower", 0),
        )
        self.cairn("run", scene, *CPU, "--seconds", 2, "--events", "e.csv")
        with open(self.folder / "e.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(
            [(row["event"], row["trigger"], row["body"]) for row in rows],
            [("enter", "'=gate", "ball"), ("exit", "'=gate", "ball")],
        )
        for row, fall in zip(rows, (2, 5), strict=True):
            self.assertAlmostEqual(float(row["time"]), (2 * fall / 9.81) ** 0.5, delta=0.02)

    def test_it_overwrites_neither_the_scene_nor_the_trace(self):
        scene = self.write_scene(ball())
        self.assert_refused(1, "overwrite", "run", scene, "--events", scene)
        self.assert_refused(1, "same file", "run", scene, "--events", "a.csv", "--trace", "./a.csv")
