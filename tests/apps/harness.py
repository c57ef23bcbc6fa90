"""Runs the `cairn` program, whose path is in the CAIRN variable, in a scratch folder."""

import base64
import csv
import json
import os
import struct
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


def accessors(*arrays):
    """The parts of a document that give each list of tuples an accessor."""
    data, views, found = b"", [], []
    for rows in arrays:
        columns = list(zip(*rows, strict=True))
        packed = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        found.append(
            {
                "bufferView": len(views),
                "componentType": 5126,
                "count": len(rows),
                "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[len(columns)],
                "min": [min(column) for column in columns],
                "max": [max(column) for column in columns],
            }
        )
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {"buffers": [{"byteLength": len(data), "uri": uri}], "bufferViews": views, "accessors": found}


def slides(node, **ends):
    """The parts of a document with an animation for each name, which takes the node to that end in 1 s."""
    channel = {"sampler": 0, "target": {"node": node, "path": "translation"}}
    animations = [
        {"name": name, "samplers": [{"input": 0, "output": 1 + i}], "channels": [channel]}
        for i, name in enumerate(ends)
    ]
    return {"animations": animations, **accessors([(0,), (1,)], *([(0, 0, 0), end] for end in ends.values()))}


def cube():
    """The parts of a document whose only mesh is a unit cube."""
    corners = [(x - 0.5, y - 0.5, z - 0.5) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    positions = [corners[face[i]] for face in faces for i in (0, 1, 2, 0, 2, 3)]
    return {"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], **accessors(positions)}


class Glb:
    """A .glb file, read without the engine."""

    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20 : 20 + length])
        self.binary = data[28 + length :]

    def rows(self, index):
        accessor = self.json["accessors"][index]
        start = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        start += accessor.get("byteOffset", 0)
        row = struct.Struct("<" + "f" * {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]])
        return list(row.iter_unpack(self.binary[start : start + accessor["count"] * row.size]))

    def keys(self, name, path):
        """The times and values with which the only animation moves the named node."""
        (animation,) = self.json["animations"]
        (sampler,) = (
            animation["samplers"][channel["sampler"]]
            for channel in animation["channels"]
            if channel["target"]["path"] == path
            and self.json["nodes"][channel["target"]["node"]].get("name") == name
        )
        return [time for (time,) in self.rows(sampler["input"])], self.rows(sampler["output"])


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

    def last_states(self, *arguments):
        """Each moving body's row of the trace at the last step, as numbers."""
        self.report(*arguments, "--trace", "last.csv")
        with open(self.folder / "last.csv", newline="", encoding="utf-8") as file:
            rows = {row["body"]: row for row in csv.DictReader(file)}
        return {body: {key: float(row[key]) for key in row if key != "body"} for body, row in rows.items()}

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
