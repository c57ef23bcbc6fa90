"""Robots through the command line. The figures for other people's files were read out with MuJoCo 3.12."""

import json
import math
import os
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from harness import CAIRN, CommandTest

FIXTURES = Path(__file__).resolve().parent / "fixtures"
SAMPLES = Path(os.environ.get("CAIRN_TEST_DATA") or os.environ["CAIRN_DEFAULT_TEST_DATA"]) / "robots"


def position(state):
    return [state[axis] for axis in ("px", "py", "pz")]


class RobotTest(CommandTest):
    def inspect(self, path):
        return json.loads(self.cairn("inspect", path, "--json").stdout)

    def assert_counts(self, found, links, joints, freedoms, mass):
        robot = found["robot"]
        self.assertEqual([each["degrees_of_freedom"] for each in found["articulations"]], [freedoms])
        self.assertEqual(len(robot["links"]), links)
        self.assertEqual(Counter(joint["type"] for joint in robot["joints"]), joints)
        self.assertEqual(robot["degrees_of_freedom"], freedoms)
        self.assertAlmostEqual(robot["mass"], mass, delta=1e-4 * mass)

    def assert_link_at(self, robot, name, expected):
        (link,) = (link for link in robot["links"] if link["name"] == name)
        self.assertLess(math.dist(link["position"], expected), 1e-4)


class Fixtures(RobotTest):
    def test_inspect_counts_as_the_file_does(self):
        found = self.inspect(FIXTURES / "crane.urdf")
        joints = {"continuous": 1, "revolute": 2, "prismatic": 1, "fixed": 1}
        self.assert_counts(found, 6, joints, 4, 10.5)
        self.assert_link_at(found["robot"], "weight", (-0.1, 0, 0.6))
        (articulation,) = found["articulations"]
        self.assertEqual(articulation["dofs"], ["slew", "luff", "hoist", "balance"])
        self.assertEqual((articulation["floating"], articulation["degrees_of_freedom"]), (False, 4))
        self.assertEqual(found["motions"], {"dynamic": 4, "static": 1})
        self.assertEqual(
            found["actuators"][1],
            {"name": "luff", "joint": "luff", "control": "effort", "gain": 1, "low": -80, "high": 80},
        )

    def test_the_text_says_the_same(self):
        text = self.cairn("inspect", FIXTURES / "crab.xml").stdout
        for part in (
            "6 links",
            "1 free, 2 slide, 3 hinge, 1 ball; 14 degrees of freedom",
            "5 motors",
            '"shell": floating, 7 moving links, 14 degrees of freedom',
            "0.002 s",
        ):
            self.assertIn(part, text)

    def test_a_robot_comes_to_rest_on_the_floor(self):
        shell = self.last_states(FIXTURES / "crab.xml", "--dt", 0.005, "--seconds", 4)["shell"]
        self.assertTrue(0.04 < shell["pz"] < 0.25, shell)
        self.assertLess(abs(shell["vz"]), 0.01)

    def test_an_export_moves_the_same(self):
        self.report(FIXTURES / "crab.xml", "--steps", 0, "--out", "crab.glb")
        first, second = (
            self.last_states(file, "--seconds", 0.3) for file in (FIXTURES / "crab.xml", "crab.glb")
        )
        for body in ("shell", "feeler", "claw", "leg"):
            self.assertLess(math.dist(position(first[body]), position(second[body])), 1e-4, body)
        self.assertEqual(len(self.inspect("crab.glb")["actuators"]), 5)

    def test_z_is_up_without_gravity_too(self):
        weightless = (FIXTURES / "crane.urdf", "--gravity", "0,0,0", "--steps", 0)
        self.assertIn("--y-up", "".join(self.report(*weightless, "--out", "z.glb")["warnings"]))
        self.assertNotIn("--y-up", "".join(self.report(*weightless, "--out", "y.glb", "--y-up")["warnings"]))
        x, y, z = position(self.last_states("z.glb", "--steps", 0)["weight"])
        turned = position(self.last_states("y.glb", "--steps", 0)["weight"])
        self.assertLess(math.dist(turned, (x, z, -y)), 1e-5)

    def test_the_peer_times_mujoco(self):
        peer = [CAIRN.with_name("peer-mujoco"), FIXTURES / "crab.xml", "--steps", "500"]
        report = json.loads(subprocess.run(peer, cwd=self.folder, capture_output=True, check=True).stdout)
        self.assertEqual((report["steps"], report["dt"]), (500, 0.002))
        self.assertGreater(report["steps_per_second"], 0)
        self.assertGreater(report["mean_contacts"], 0)


@unittest.skipUnless(SAMPLES.exists(), "no robot samples; set CAIRN_TEST_DATA")
class Samples(RobotTest):
    def test_ant(self):
        path = SAMPLES / "gymnasium/ant.xml"
        found = self.inspect(path)
        self.assert_counts(found, 13, {"free": 1, "hinge": 8}, 14, 0.9109)
        self.assertEqual((found["robot"]["motors"], len(found["actuators"])), (8, 8))
        self.assertEqual(found["motions"]["dynamic"], 13 - 4)
        # Its ankles start beyond their limits, which throw them to the other end. Without margins,
        # MuJoCo's ant lands at 0.611. It then slips, to 0.516 at 5 s and 0.362 at 20 s; Cairn's feet hold.
        for step in ((), ("--dt", 0.01)):
            torso = self.last_states(path, "--seconds", 5, *step)["torso"]
            self.assertAlmostEqual(torso["pz"], 0.611, delta=0.02)

    def test_humanoid(self):
        path = SAMPLES / "mujoco/humanoid.xml"
        found = self.inspect(path)
        robot = found["robot"]
        self.assert_counts(found, 16, {"free": 1, "hinge": 21}, 27, 40.844)
        self.assertEqual((robot["motors"], robot["tendons"], len(found["actuators"])), (21, 2, 21))
        self.assertLess(math.dist(robot["center_of_mass"], (0.0157, 0, 0.8498)), 1e-4)
        self.assert_link_at(robot, "hand_left", (0.36, 0.17, 1.342))
        self.assertIn("hamstring_left", found["unsupported"][0]["subject"])
        for step in ((), ("--dt", 0.005)):
            states = self.last_states(path, "--seconds", 5, *step)
            self.assertLess(states["torso"]["pz"], 0.5)
            for name, state in states.items():
                self.assertTrue(-0.02 < state["pz"] < 0.6, name)
                self.assertLess(math.dist(position(state), (0, 0, 0)), 2, name)

    def test_cart_pole(self):
        path = SAMPLES / "bullet/cartpole.urdf"
        found = self.inspect(path)
        self.assert_counts(found, 3, {"prismatic": 1, "continuous": 1}, 2, 11)
        self.assertAlmostEqual(found["robot"]["center_of_mass"][2], 0.4545, delta=1e-4)
        states = self.last_states(path, "--seconds", 1)
        self.assertEqual(set(states), {"cart", "pole"})
        self.assertAlmostEqual(states["cart"]["pz"], 0, delta=1e-3)

    def test_kuka(self):
        path = SAMPLES / "kuka_iiwa/model.urdf"
        found = self.inspect(path)
        self.assert_counts(found, 8, {"revolute": 7}, 7, 17.5)
        self.assert_link_at(found["robot"], "lbr_iiwa_link_7", (0, 0, 1.261))
        self.assertAlmostEqual(found["robot"]["center_of_mass"][2], 0.6534, delta=1e-4)
        self.assertEqual(found["colliders"], {"hull": 8})
        self.assertIn(
            'link "lbr_iiwa_link_3": a visual is left out', self.cairn("run", path, "--steps", 0).stderr
        )
        first = self.last_states(path, "--seconds", 2)["lbr_iiwa_link_1"]
        self.assertLess(math.dist(position(first), (0, 0, 0.1575)), 1e-3)
