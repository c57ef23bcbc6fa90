"""Runs the `cairn` program, whose path is in the CAIRN variable, in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CAIRN = Path(os.environ["CAIRN"]).resolve()
CPU = ("--device", "cpu")


def ball(name=None, position=(0, 4, 0), **motion):
    physics = {"motion": motion, "collider": {"geometry": {"shape": 0}}}
    node = {"translation": position, "extensions": {"KHR_physics_rigid_bodies": physics}}
    return node if name is None else {"name": name, **node}


def ground():
    return {"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 1}}}}}


def trigger(name, height, **more):
    physics = {"trigger": more or {"geometry": {"shape": 0}}}
    return {"name": name, "translation": (0, height, 0), "extensions": {"KHR_physics_rigid_bodies": physics}}


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def cairn(self, *arguments, status=0):
        done = subprocess.run(
            [CAIRN, *map(str, arguments)], cwd=self.folder, capture_output=True, encoding="utf-8"
        )
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}{done.stderr}")
        return done

    def report(self, *arguments):
        return json.loads(self.cairn("run", *arguments, *CPU, "--json").stdout)

    def assert_refused(self, status, message, *arguments):
        done = self.cairn(*arguments, status=status)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")

    def write_scene(self, *nodes, name="scene.gltf", **more):
        shapes = [{"type": "sphere", "sphere": {}}, {"type": "plane", "plane": {}}]
        document = {
            "asset": {"version": "2.0"},
            "extensions": {"KHR_implicit_shapes": {"shapes": shapes}},
            "nodes": nodes,
            **more,
        }
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(document))
        return name
