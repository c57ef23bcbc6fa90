"""Other people's USD files, through `cairn inspect` and `cairn run`. Lengths are in metres."""

import csv
import json
import math
import os
import unittest
from itertools import pairwise
from pathlib import Path
from statistics import mean

from harness import CAIRN, CommandTest, Glb

DATA = Path(os.environ.get("CAIRN_TEST_DATA", Path(__file__).resolve().parents[3] / "shared/data")) / "usd"
DEGREE = math.pi / 180

# Bodies, colliders and joints, as OpenUSD's parser counts them.
COUNTS = {
    "usdPhysicsBoxOnBox": (1, 2, 0),
    "usdPhysicsBoxOnQuad": (1, 2, 0),
    "usdPhysicsDistanceJoint": (1, 2, 0),
    "usdPhysicsGroupFiltering": (2, 3, 0),
    "usdPhysicsPairFiltering": (2, 3, 0),
    "usdPhysicsJoints": (1, 2, 1),
    "usdPhysicsSpheresWithMaterial": (2, 3, 0),
    "usdPhysicsNestedArticulation": (2, 2, 2),
    "box_pendulum": (1, 2, 1),
    "cartpole_single_pendulum": (3, 3, 3),
    "test_prismatic": (2, 2, 2),
    "ant": (9, 13, 8),
    "cube_cylinder": (1, 2, 0),
    "negative_scale_mesh_pair": (2, 2, 0),
    "test_geom_cone": (1, 1, 0),
    "boxes_falling_on_groundplane": (11, 13, 0),
    "physics_units": (2, 2, 1),
    "physics_drives_limits": (3, 3, 3),
    "usdPhysics_scene": (2, 2, 6),
}


def sample(name):
    (path,) = DATA.rglob(f"{name}.usda")
    return path


def vector(row, prefix):
    return [row[prefix + axis] for axis in "xyz"]


def turned(row, point):
    """Where a point of the body is."""
    u, w = vector(row, "q"), row["qw"]

    def cross(a, b):
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    once = cross(u, point)
    twice = cross(u, once)
    return [at + point[i] + 2 * (w * once[i] + twice[i]) for i, at in enumerate(vector(row, "p"))]


@unittest.skipUnless(DATA.is_dir(), f"there is no folder {DATA}")
@unittest.skipUnless(CAIRN.with_name("cairn-usd").exists(), "no cairn-usd: run `scripts/setup usd`")
class UsdSamples(CommandTest):
    def inspect(self, path):
        return json.loads(self.cairn("inspect", path, "--json").stdout)

    def masses(self, name):
        return {body["name"]: body["mass"] for body in self.inspect(sample(name))["bodies"]}

    def motion(self, path, seconds, *options):
        """Each moving body's rows of the trace."""
        self.report(path, "--seconds", seconds, "--trace", "trace.csv", *options)
        rows = {}
        with open(self.folder / "trace.csv", newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                body = row.pop("body")
                rows.setdefault(body, []).append({key: float(value) for key, value in row.items()})
        return rows

    def amended(self, name, metres_per_unit, opinions):
        """A stage with these opinions on what is in the sample's /World."""
        about = f'metersPerUnit = {metres_per_unit}\nupAxis = "Z"\nsubLayers = [@{sample(name)}@]'
        (self.folder / "amended.usda").write_text(f'#usda 1.0\n({about})\nover "World" {{\n{opinions}\n}}')
        return "amended.usda"

    def exported(self, name):
        """The file's physics as glTF has it."""
        self.cairn("convert", sample(name), "out.glb")
        return Glb(self.folder / "out.glb").json

    def joint(self, document, name):
        (node,) = (node for node in document["nodes"] if node.get("name") == name)
        joint = node["extensions"]["KHR_physics_rigid_bodies"]["joint"]
        return {
            **joint,
            **document["extensions"]["KHR_physics_rigid_bodies"]["physicsJoints"][joint["joint"]],
        }

    def assert_limit(self, joint, kind, axes, low, high):
        (limit,) = (limit for limit in joint["limits"] if limit.get(kind + "Axes") == axes)
        self.assert_near([limit.get("min", 0), limit["max"]], [low, high], 1e-5)

    def assert_near(self, got, wanted, allowance):
        self.assertLessEqual(math.dist(got, wanted), allowance, f"{got} is not {wanted}")

    def assert_warns(self, name, *words):
        warnings = self.cairn("run", sample(name), "--steps", 1, "--device", "cpu").stderr
        self.assertTrue(any(all(word in line for word in words) for line in warnings.splitlines()), warnings)

    def test_counts(self):
        for name, counts in COUNTS.items():
            with self.subTest(name):
                found = self.inspect(sample(name))
                moving = sum(body["motion"] != "static" for body in found["bodies"])
                self.assertEqual((moving, sum(found["colliders"].values()), found["joints"]), counts)

    def test_binary_files_import_as_their_text_does(self):
        paths = sorted((DATA / "binary").glob("*.usd[cz]"))
        self.assertEqual(len(paths), 5)
        for path in paths:
            with self.subTest(path.name):
                pair = (path, sample(path.stem))
                self.assertEqual(*({**self.inspect(each), "file": ""} for each in pair))
                self.assertEqual(*(self.report(each, "--steps", 60)["hash"] for each in pair))

    def test_box_on_box(self):
        self.assertAlmostEqual(self.masses("usdPhysicsBoxOnBox")["BoxActor"], 15.625, 4)
        rows = self.motion(sample("usdPhysicsBoxOnBox"), 5)["BoxActor"]
        self.assertAlmostEqual(math.hypot(*vector(rows[0], "w")), DEGREE, 6)
        self.assertAlmostEqual(rows[-1]["pz"], 0.225, delta=0.002)

    def test_box_on_quad_settles_on_a_corner(self):
        self.assertAlmostEqual(self.masses("usdPhysicsBoxOnQuad")["BoxActor"], 10, 4)
        # Its centre of mass hangs below the corner, and nothing in the file damps that pendulum.
        rows = self.motion(sample("usdPhysicsBoxOnQuad"), 30)["BoxActor"][600:]
        self.assertAlmostEqual(mean(turned(row, [0.125] * 3)[2] for row in rows), 0, delta=0.01)
        damped = 'over "BoxActor" {\nfloat physxRigidBody:angularDamping = 1\n}'
        rows = self.motion(self.amended("usdPhysicsBoxOnQuad", 0.01, damped), 30)["BoxActor"]
        self.assertAlmostEqual(rows[-1]["pz"], 0.2165, delta=0.01)

    def test_a_misspelt_joint_is_named_and_does_not_hold(self):
        self.assert_warns("usdPhysicsDistanceJoint", "/World/DistanceJoint", "DistancePhysicsJoint")
        rows = self.motion(sample("usdPhysicsDistanceJoint"), 1)["DynamicBox"]
        self.assertAlmostEqual(rows[-1]["pz"], 10 - 9.81 / 2, delta=0.05)

    def test_spelt_rightly_it_keeps_its_anchors_apart(self):
        text = sample("usdPhysicsDistanceJoint").read_text()
        (self.folder / "mended.usda").write_text(text.replace("DistancePhysicsJoint", "PhysicsDistanceJoint"))
        rows = self.motion("mended.usda", 4)["DynamicBox"]
        gaps = [math.dist(turned(row, (0, -0.6, 0)), (0, 0.6, 10)) for row in rows[30:]]
        self.assertGreater(min(gaps), 0.1 - 0.02)
        self.assertAlmostEqual(max(gaps), 0.5, delta=0.02)

    def test_filtered_boxes_rest_in_one_place(self):
        for name in ("usdPhysicsGroupFiltering", "usdPhysicsPairFiltering"):
            rows = self.motion(sample(name), 3)
            for box in ("Box1", "Box2"):
                self.assert_near(vector(rows[box][-1], "p"), (0, 0, 0.225), 0.002)

    def test_a_driven_joint_turns_steadily(self):
        self.assert_warns("usdPhysicsJoints", "/World/physicsScene", "gravity")
        for row in self.motion(sample("usdPhysicsJoints"), 6)["DynamicBox"][60:]:
            self.assertAlmostEqual(row["wz"], 10 * DEGREE, delta=0.3 * DEGREE)
            self.assertAlmostEqual(math.dist(vector(row, "p"), (0, 0.6, 10)), 0.6, delta=0.002)
            self.assertAlmostEqual(row["pz"], 10, delta=0.002)

    def test_spheres_bounce_by_their_materials(self):
        masses = self.masses("usdPhysicsSpheresWithMaterial")
        rebounds = {}
        for name, rows in self.motion(sample("usdPhysicsSpheresWithMaterial"), 12).items():
            self.assertAlmostEqual(masses[name], 654_498, delta=1)
            self.assertAlmostEqual(rows[-1]["pz"], 0.25, delta=0.002)
            rebounds[name] = max(row["vz"] for row in rows)
        self.assertGreater(rebounds["BouncySphere"], 2 * rebounds["RegularSphere"])

    def test_nested_articulation(self):
        masses = self.masses("usdPhysicsNestedArticulation")
        self.assert_near([masses["Body1"], masses["Body2"]], (1.5, 0.75), 1e-5)
        rows = self.motion(sample("usdPhysicsNestedArticulation"), 4)
        self.assert_near(vector(rows["Body1"][-1], "p"), (0, 0, 1), 0.002)
        self.assert_near(vector(rows["Body2"][-1], "p"), (0, 0.6, 1.1), 0.02)

    def test_pendulum(self):
        self.assert_warns("box_pendulum", "/box_pendulum/StaticGeometry/plane", "Concrete")
        rows = self.motion(sample("box_pendulum"), 2, "--dt", "1/240")["body"]
        swings = [b["time"] for a, b in pairwise(rows) if a["px"] > 0 >= b["px"]]
        self.assertAlmostEqual(swings[1] - swings[0], 1.374, delta=0.03 * 1.374)
        self.assertAlmostEqual(max(abs(row["wy"]) for row in rows), 7.63, delta=0.03 * 7.63)

    def test_the_cart_slides_along_y_between_its_limits(self):
        for end in (-4, 4):
            rows = self.motion(sample("cartpole_single_pendulum"), 12, f"--gravity=1,{end},-9.81")["cart"]
            self.assertAlmostEqual(max(row["py"] / end for row in rows), 1, delta=0.005)
            self.assertLess(max(math.hypot(row["px"], row["pz"]) for row in rows), 0.02)

    def test_prismatic(self):
        rows = self.motion(sample("test_prismatic"), 3)
        self.assert_near(vector(rows["rb_b"][-1], "p"), (-0.094, -0.161, -0.041), 0.01)

    def test_the_ant_falls_in_one_piece(self):
        self.assertEqual(self.inspect(sample("ant"))["colliders"], {"capsule": 12, "sphere": 1})
        leg = math.pi * 0.08**2 * (0.2 * math.sqrt(2) + 4 / 3 * 0.08)
        self.assertAlmostEqual(self.masses("ant")["front_left_leg"], leg, 6)
        rows = self.motion(sample("ant"), 1)
        self.assertAlmostEqual(rows["torso"][-1]["vz"], -10, delta=0.1)
        hip = turned(rows["torso"][-1], (0.2, 0.2, 0))
        self.assert_near(vector(rows["front_left_leg"][-1], "p"), hip, 0.002)

    def test_cube_and_cylinder(self):
        self.assert_warns("cube_cylinder", "/World/Cylinder_dynamic", "CollisionAPI")
        # A prism of 12 sides, at the density of its material.
        self.assertAlmostEqual(self.masses("cube_cylinder")["Cylinder_dynamic"], 800 * 3 * 0.05**2 * 0.2, 4)
        materials = self.exported("cube_cylinder")["extensions"]["KHR_physics_rigid_bodies"][
            "physicsMaterials"
        ]
        self.assert_near(sorted(each["dynamicFriction"] for each in materials), (0.2, 0.75), 1e-6)
        rows = self.motion(sample("cube_cylinder"), 0.9)["Cylinder_dynamic"]
        self.assertGreater(min(row["pz"] for row in rows), -1)

    def test_a_mirrored_mesh_faces_outwards(self):
        self.cairn("convert", sample("negative_scale_mesh_pair"), "out.usda")
        text = (self.folder / "out.usda").read_text()

        def array(mesh, name):
            line = next(line for line in mesh.splitlines() if f" {name} = " in line)
            return json.loads(line.split(" = ")[1].replace("(", "[").replace(")", "]"))

        colliders = [mesh for mesh in text.split("def Mesh")[1:] if "PhysicsCollisionAPI" in mesh]
        self.assertEqual(len(colliders), 2)
        for mesh in colliders:
            corners = [array(mesh, "points")[i] for i in array(mesh, "faceVertexIndices")]
            volume = sum(
                a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6
                for a, b, c in zip(corners[::3], corners[1::3], corners[2::3], strict=True)
                for i in range(3)
            )
            self.assertAlmostEqual(volume, 1)

    def test_cone(self):
        self.assertAlmostEqual(self.masses("test_geom_cone")["body_0"], 1)
        (shape,) = self.exported("test_geom_cone")["extensions"]["KHR_implicit_shapes"]["shapes"]
        sizes = [shape["cylinder"][size] for size in ("height", "radiusBottom", "radiusTop")]
        self.assert_near(sizes, (2.2, 0.1, 0), 1e-6)

    def test_boxes_rest_on_the_block_and_without_it_on_the_plane(self):
        name = "boxes_falling_on_groundplane"
        cleared = self.amended(name, 1, 'over "BigBase" (active = false) {}')
        for path, floor in ((sample(name), 4.0746 + 7.7925 / 2), (cleared, 0)):
            rows = self.motion(path, 4)
            for number in range(1, 12):
                self.assertEqual(rows[f"Cube{number}"][0]["pz"], 10)
                self.assertAlmostEqual(rows[f"Cube{number}"][-1]["pz"], floor + 0.5, delta=0.02)

    def test_units(self):
        self.assertAlmostEqual(self.masses("physics_units")["Body"], 2.5)
        first = self.motion(sample("physics_units"), 0)["Body"][0]
        self.assert_near(vector(first, "v") + vector(first, "w"), (1, 0, 0, math.pi, 0, 0), 1e-6)
        self.assert_limit(self.joint(self.exported("physics_units"), "Slider"), "linear", [0], -0.5, 0.5)
        self.cairn("convert", sample("physics_units"), "out.usda")
        self.assertIn("gravityMagnitude = 9.81\n", (self.folder / "out.usda").read_text())

    def test_drives_and_limits(self):
        document = self.exported("physics_drives_limits")
        generic, ball = self.joint(document, "GenericAB"), self.joint(document, "Ball")
        self.assert_limit(generic, "linear", [0], 0, 0)
        self.assert_limit(generic, "angular", [2], -30 * DEGREE, 30 * DEGREE)
        (drive,) = generic["drives"]
        self.assert_near([drive["stiffness"], drive["damping"]], (5729.6, 572.96), 0.1)
        self.assert_limit(ball, "angular", [2], -45 * DEGREE, 45 * DEGREE)
        self.assert_limit(ball, "angular", [1], -30 * DEGREE, 30 * DEGREE)
        self.assert_limit(self.joint(document, "Tether"), "linear", [0, 1, 2], 0.5, 1.5)

    def test_all_six_joints(self):
        self.assertAlmostEqual(self.masses("usdPhysics_scene")["Arm"], 137.5, 3)
        self.cairn("convert", sample("usdPhysics_scene"), "out.usda")
        text = (self.folder / "out.usda").read_text()
        for words in ("breakForce = 1000\n", "breakTorque = 500\n", "jointEnabled = false\n"):
            self.assertEqual(text.count(words), 1, words)
