"""Pictures as rows of (red, green, blue), and a scene that is easy to find in them."""

import base64
import json
import struct
import subprocess
import unittest
import zlib

from harness import CAIRN, CommandTest, ground

# A camera that faces the ball's start, 10 m away. The field of view has a slope of 0.32.
CAMERA = ("--camera", "0,3,10", "--look-at", "0,3,0")
WIDTH, HEIGHT = 640, 400


def pixel_of(x, y, z=0):
    per_metre = HEIGHT / 2 / (0.32 * (10 - z))
    return WIDTH / 2 + x * per_metre, HEIGHT / 2 - (y - 3) * per_metre


def paeth(left, up, corner):
    return min((left, up, corner), key=lambda guess: abs(left + up - corner - guess))


def read_png(path):
    file = path.read_bytes()
    assert file[:8] == b"\x89PNG\r\n\x1a\n"
    width, height, depth, kind = struct.unpack(">IIBB", file[16:26])
    assert (depth, kind) == (8, 2)
    data = zlib.decompressobj().decompress(file[file.index(b"IDAT") + 4 :])
    rows, above, length = [], bytes(3 * width + 3), 3 * width + 1
    for start in range(0, height * length, length):
        row = bytearray(3) + data[start + 1 : start + length]
        for i in range(3, len(row)):
            left, up = row[i - 3], above[i]
            kind = data[start]
            guess = paeth(left, up, above[i - 3]) if kind == 4 else (0, left, up, (left + up) // 2)[kind]
            row[i] = (row[i] + guess) & 255
        rows.append(list(zip(row[3::3], row[4::3], row[5::3], strict=True)))
        above = row
    return rows


def read_xwd(path):
    """The frame buffer of Xvfb, at a depth of 24."""
    file = path.read_bytes()
    header = struct.unpack(">25I", file[:100])
    first, height, stride = header[0] + 12 * header[19], header[5], header[12]
    lines = (file[first + y * stride :][:stride] for y in range(height))
    return [list(zip(line[2::4], line[1::4], line[0::4], strict=True)) for line in lines]


def is_green(r, g, b):
    return g > 2 * max(r, b)


def find(rows, matches=is_green):
    """The centre of the pixels that match, or None."""
    places = [(x, y) for y, row in enumerate(rows) for x, color in enumerate(row) if matches(*color)]
    return tuple(sum(axis) / len(places) + 0.5 for axis in zip(*places, strict=True)) or None


class ViewerTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        devices = json.loads(subprocess.run([CAIRN, "devices", "--json"], capture_output=True).stdout)
        cls.available = {device["name"] for device in devices["devices"] if device["available"]}
        if "webgpu" not in cls.available:
            raise unittest.SkipTest("there is no WebGPU adapter")

    def write_green_tile(self):
        """A ball of 0.5 m, 3 m up and 1 m to the right, that looks like a green square and never turns."""
        corners = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
        data = b"".join(struct.pack("<3f", 0.3 * x, 0.3 * y, 0) for x, y in corners)
        physics = {"motion": {"inertiaDiagonal": (0, 0, 0)}, "collider": {"geometry": {"shape": 0}}}
        green = {"baseColorFactor": (0, 0.8, 0, 1), "metallicFactor": 0}
        return self.write_scene(
            {"mesh": 0, "translation": (1, 3, 0), "extensions": {"KHR_physics_rigid_bodies": physics}},
            ground(),
            meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            materials=[{"pbrMetallicRoughness": green}],
            accessors=[{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
            bufferViews=[{"buffer": 0, "byteLength": len(data)}],
            buffers=[{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
        )
