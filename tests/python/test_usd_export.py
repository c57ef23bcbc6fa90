"""OpenUSD's own parser reads what Cairn writes."""

import json
import math
import os
import subprocess
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import Path

import cairn
import numpy as np
import pytest
from cairn import Drive, Freedom, Limit, NodeBody, Transform
from pytest import approx

ROOT = Path(__file__).parents[2]
OPENUSD = ROOT / ".deps/usd/bin/python"
DATA = Path(os.environ.get("CAIRN_TEST_DATA", ROOT.parent / "shared/data"))
DEGREE = math.pi / 180
HELD = Freedom(Limit(0, 0))


@pytest.fixture
def read(tmp_path):
    """Gives what OpenUSD finds in a scene's export, which must raise no warning there."""
    if not OPENUSD.exists():
        pytest.skip("no OpenUSD: run `scripts/setup usd`")

    def run(desc, *time_codes):
        notices = cairn.save_usda(desc, tmp_path / "out.usda")
        reader = Path(__file__).with_name("openusd_reader.py")
        command = [OPENUSD, "-I", reader, tmp_path / "out.usda", *map(str, time_codes)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return {**json.loads(done.stdout), "notices": [str(notice) for notice in notices]}

    return run


def named(stage, name):
    (path,) = (path for path, prim in stage["prims"].items() if prim["name"] == name)
    return {**stage["prims"][path], **stage["physics"].get(path, {}), "type": stage["prims"][path]["type"]}


def matrix(rotation):
    x, y, z, w = np.array(rotation) / np.linalg.norm(rotation)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def tensor(moments, axes):
    return matrix(axes) @ np.diag(moments) @ matrix(axes).T


def assert_same_pose(position, rotation, pose):
    assert position == approx(tuple(pose.position), abs=1e-4, rel=1e-5)
    assert matrix(rotation) == approx(matrix(pose.rotation), abs=1e-4)


def add_ball(desc, name, parent=None, motion="dynamic", **collider):
    node = desc.add_node(name=name, parent=parent, body=NodeBody(motion))
    desc.add_collider(node, cairn.ColliderDesc(cairn.Sphere(), **collider))
    return node


def add_joint(desc, name, a, b, kind, **more):
    joint = cairn.NodeJoint(b, desc.joint_rules.append(kind), **more)
    return desc.add_node(name=name, parent=a, joints=[joint])


def assert_same_physics(desc, stage):
    """Bodies and joints are matched by their places, since names may repeat."""
    resolved, world = cairn.resolve(desc), cairn.World(device="cpu")
    found = [each for each in stage["physics"].values() if each.get("rigidBodyEnabled")]
    paths = {}
    for index, (body, handle) in enumerate(
        zip(resolved.bodies, world.add_bodies(resolved.bodies), strict=True)
    ):
        if body.motion == "static":
            continue
        read = min(found, key=lambda each: math.dist(each["position"], body.position))
        found.remove(read)
        paths[index] = read["primPath"]
        assert_same_pose(read["position"], read["rotation"], body)
        assert read["kinematicBody"] == (body.motion == "kinematic")
        turn = matrix(body.rotation)
        assert turn @ read["linearVelocity"] == approx(tuple(body.linear_velocity), abs=1e-4)
        assert turn @ read["angularVelocity"] * DEGREE == approx(tuple(body.angular_velocity), abs=1e-4)
        solid = [collider for collider in body.colliders if not collider.trigger]
        shapes = [stage["physics"][path] for path in read["collisions"]]
        assert sorted(round(math.hypot(*shape["localPos"]), 3) for shape in shapes) == approx(
            sorted(math.hypot(*collider.position) for collider in solid), abs=1e-3
        )
        mass, theirs = world.mass_properties(handle), stage["prims"][read["primPath"]].get("mass")
        if body.motion == "dynamic" and math.isfinite(mass.mass + sum(mass.inertia)):
            assert theirs["mass"] == approx(mass.mass, rel=1e-6)
            assert theirs["center"] == approx(tuple(mass.center_of_mass), abs=1e-5)
            ours = tensor(mass.inertia, mass.inertia_rotation)
            assert tensor(theirs["inertia"], theirs["axes"]) == approx(ours, abs=1e-4 * max(mass.inertia))
    assert found == []

    joints = [each for each in stage["physics"].values() if "body0" in each]
    assert len(joints) == len(resolved.joints)
    for joint in resolved.joints:
        sides = {0: (joint.a, joint.desc.frame_a), 1: (joint.b, joint.desc.frame_b)}

        def gap(read, sides=sides):
            return sum(
                math.dist(read[f"localPose{i}Position"], frame.position)
                + np.linalg.norm(matrix(read[f"localPose{i}Orientation"]) - matrix(frame.rotation))
                + (body in paths and read[f"body{i}"] != paths[body])
                + ((body is None) != (read[f"body{i}"] == ""))
                for i, (body, frame) in sides.items()
            )

        assert min(map(gap, joints)) < 1e-3


def random_tree(seed):
    """Nested bodies, below nodes that are stretched, sheared and mirrored."""
    random, desc = np.random.default_rng(seed), cairn.SceneDesc()
    hull = cairn.Hull(random.normal(size=(12, 3)))
    shapes = [
        cairn.Box((0.2, 0.3, 0.4)),
        cairn.Sphere(),
        cairn.Capsule(),
        cairn.Cylinder(),
        cairn.Convex(hull),
    ]
    mesh = desc.meshes.append(cairn.SceneMesh(primitives=[cairn.tessellate(cairn.Box())]))
    for node in range(40):
        scale = random.uniform(0.7, 1.4, 3) * random.choice([1, 1, -1], 3) if node % 3 else (1, 1, 1)
        vectors = {name: random.normal(size=3) for name in ("linear_velocity", "angular_velocity")}
        given = cairn.MassDesc(
            3,
            center_of_mass=random.normal(size=3),
            inertia=(1, 1.5, 2),
            inertia_rotation=random.normal(size=4),
        )
        desc.add_node(
            name=f"n{node}",
            parent=int(random.integers(node)) if node > 2 else None,
            transform=Transform(random.normal(size=3), random.normal(size=4), scale),
            mesh=mesh if node % 5 else None,
            body=NodeBody(mass=given if node % 4 else cairn.MassDesc(), **vectors) if node % 2 == 0 else None,
        )
        shape = shapes[random.integers(len(shapes))]
        desc.add_collider(
            node, cairn.ColliderDesc(shape, position=random.normal(size=3), density=10.0 + node)
        )
    for a, b in random.integers(40, size=(15, 2)):
        desc.add_joint(int(a), int(b), cairn.HingeJoint())
    return desc


@pytest.mark.parametrize("seed", range(3))
def test_random_trees_keep_their_bodies_masses_joints_and_looks(read, seed):
    desc = random_tree(seed)
    stage = read(desc)
    assert_same_physics(desc, stage)
    meshes = {path.split("/")[-2]: prim for path, prim in stage["prims"].items() if path.endswith("/mesh")}
    assert len(meshes) == 32
    for name, mesh in meshes.items():
        assert len(mesh["values"]["points"]) == 24
        assert np.ravel(mesh["matrices"][0]) == approx(desc.world_matrix(desc.find(name)), abs=1e-4)


@pytest.mark.parametrize("name", ["JointTypes", "MotionProperties", "ShapeTypes", "Filtering"])
def test_samples_keep_their_bodies_masses_and_joints(read, name):
    path = DATA / f"gltf/khr/samples/{name}.glb"
    if not path.exists():
        pytest.skip(f"no {path}")
    desc = cairn.load_gltf(path)
    assert_same_physics(desc, read(desc))


def test_each_shape_has_its_size_and_material(read):
    corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    ice, rubber = cairn.Material(friction=0.1, static_friction=0.2), cairn.Material(restitution=0.75)
    sheet = cairn.TriangleMesh(
        corners, [(0, 1, 2), (0, 2, 3)], materials=[ice, rubber], triangle_materials=[1, 0]
    )
    cases = [
        (cairn.Sphere(0.25), "Sphere", {"radius": 0.25}),
        (cairn.Box((1, 2, 3)), "Cube", {"halfExtents": [1, 2, 3]}),
        (cairn.Capsule(0.25, 3), "Capsule", {"radius": 0.25, "halfHeight": 1.5, "axis": 1}),
        (
            cairn.Capsule(0.25, 3, 0.5),
            "Capsule_1",
            {"bottomRadius": 0.25, "topRadius": 0.5, "halfHeight": 1.5},
        ),
        (cairn.Cylinder(0.25, 3), "Cylinder", {"radius": 0.25, "halfHeight": 1.5, "axis": 1}),
        (cairn.Cylinder(0.25, 3, 0), "Cone", {"radius": 0.25, "halfHeight": 1.5, "axis": 1}),
        (cairn.Cylinder(0, 3, 0.5), "Cylinder_1", {"bottomRadius": 0, "topRadius": 0.5, "halfHeight": 1.5}),
        (cairn.Plane(), "Plane", {"axis": 1}),
        (cairn.Plane(1, 2, True), "Mesh", {"approximation": "none"}),
        (
            cairn.Convex(cairn.Hull(corners), (1, 2, 4)),
            "Mesh",
            {"approximation": "convexHull", "meshScale": [1, 2, 4]},
        ),
        (cairn.Terrain(cairn.HeightField(np.eye(3))), "Mesh", {"approximation": "none"}),
        *[(cairn.Mesh(sheet), "Mesh", {"approximation": "none"})] * 2,
    ]
    desc = cairn.SceneDesc()
    for i, (shape, _, _) in enumerate(cases):
        desc.add_collider(desc.add_node(name=f"s{i}"), cairn.ColliderDesc(shape, material=ice))
    stage = read(desc)

    def surface(path):
        return [stage["physics"][path][name] for name in ("dynamicFriction", "staticFriction", "restitution")]

    for i, (_, kind, sizes) in enumerate(cases):
        path = f"/World/s{i}/collider"
        assert stage["prims"][path]["type"] == kind
        assert {name: stage["physics"][path][name] for name in sizes} == sizes
        assert stage["physics"][path]["rigidBody"] == ""
        assert surface(stage["physics"][path]["materials"][-1]) == approx([0.1, 0.2, 0])
    assert len(stage["prims"]["/World/s10/collider"]["values"]["faceVertexCounts"]) == 8
    assert stage["prims"]["/World/s12/collider/faces_1"]["values"]["indices"] == [0]
    assert surface(stage["physics"]["/World/s12/collider"]["materials"][1]) == approx([0.6, 0.6, 0.75])
    assert len(stage["notices"]) == 1 and "height fields" in stage["notices"][0]


def test_joints_have_their_limits_and_drives_in_degrees(read):
    servo = Drive(stiffness=100, damping=10, position=30 * DEGREE, velocity=-2 * DEGREE, max_force=7)
    kinds = {
        "hinge": cairn.HingeJoint(Limit(-10 * DEGREE, 45 * DEGREE), servo),
        "ratchet": cairn.HingeJoint(Limit(low=0)),
        "slider": cairn.SliderJoint(Limit(-1, 2), replace(servo, position=0.5, per_mass=True)),
        "ball": cairn.BallJoint(cone=40 * DEGREE),
        "shoulder": cairn.BallJoint(cone=40 * DEGREE, twist=Limit(-5 * DEGREE, 15 * DEGREE)),
        "oval": cairn.SixAxisJoint(
            linear=[HELD] * 3,
            angular=[Freedom(), Freedom(Limit(-DEGREE, DEGREE)), Freedom()],
            cone=Freedom(Limit(high=9 * DEGREE)),
        ),
        "rope": cairn.RopeJoint(3),
        "spring": cairn.SpringJoint(2, 50, 4),
        "about_z": cairn.SixAxisJoint(linear=[HELD] * 3, angular=[HELD, HELD, Freedom()]),
        "planar": cairn.SixAxisJoint(
            linear=[Freedom(Limit(1, 1, stiffness=80, damping=2)), HELD, Freedom(Limit(0, 2))]
        ),
    }
    desc = cairn.SceneDesc()
    a, b = add_ball(desc, "a"), add_ball(desc, "b", motion="static")
    for name, kind in kinds.items():
        add_joint(desc, name, a, b, kind)
    add_joint(
        desc,
        "weld",
        a,
        b,
        cairn.FixedJoint(),
        break_force=5,
        break_torque=6,
        enabled=False,
        collide_connected=True,
    )
    stage = read(desc)

    def check(name, kind, *fields, expected):
        joint = named(stage, name)
        assert (joint["type"], joint["body0"], joint["body1"]) == (
            f"Physics{kind}Joint",
            "/World/a",
            "/World/b",
        )
        found = [
            joint[part][field] if field else joint[part]
            for part, _, field in (f.partition(".") for f in fields)
        ]
        assert found == approx(expected)

    def general(name, part):
        return {pair["first"]: pair["second"] for pair in named(stage, name)[part]}

    ends, gains = ("limit.lower", "limit.upper"), ("drive.stiffness", "drive.damping", "drive.targetPosition")
    check("hinge", "Revolute", *ends, *gains, expected=[-10, 45, 100 * DEGREE, 10 * DEGREE, 30])
    check("hinge", "Revolute", "drive.targetVelocity", "drive.forceLimit", "axis", expected=[-2, 7, 0])
    check("ratchet", "Revolute", "limit.enabled", "limit.lower", expected=[True, 0])
    check("slider", "Prismatic", *ends, *gains, "drive.acceleration", expected=[-1, 2, 100, 10, 0.5, True])
    check("ball", "Spherical", *ends, "axis", expected=[40, 40, 0])
    check("oval", "Spherical", *ends, "axis", expected=[9, 1, 0])
    check("rope", "Distance", "minEnabled", "limit.upper", expected=[False, 3])
    check("about_z", "Revolute", "axis", "limit.enabled", expected=[2, False])
    check(
        "weld",
        "Fixed",
        "breakForce",
        "breakTorque",
        "jointEnabled",
        "collisionEnabled",
        expected=[5, 6, False, True],
    )

    # OpenUSD numbers the distance 0, and the six axes from 1.
    spring = general("spring", "jointDrives")[0]
    assert [spring["targetPosition"], spring["stiffness"], spring["damping"]] == [2, 50, 4]
    assert general("planar", "jointDrives")[1]["stiffness"] == 80
    ranges = {
        name: {
            axis: [round(each["lower"], 3), round(each["upper"], 3)]
            for axis, each in general(name, "jointLimits").items()
        }
        for name in ("planar", "shoulder")
    }
    assert ranges["planar"] == {2: [1, -1], 3: [0, 2]}
    assert ranges["shoulder"] == {1: [1, -1], 2: [1, -1], 3: [1, -1], 4: [-5, 15], 5: [-40, 40], 6: [-40, 40]}
    assert [notice.split('"')[1] for notice in stage["notices"]] == ["shoulder", "oval"]


def test_groups_keep_apart_what_filters_do(read):
    filters = [cairn.Filter(int(a), int(b)) for a, b in np.random.default_rng(1).integers(8, size=(16, 2))]
    desc = cairn.SceneDesc()
    for i, each in enumerate(filters):
        add_ball(desc, f"b{i}", filter=each)
    stage = read(desc)
    groups = [stage["physics"][f"/World/b{i}/collider"]["collisionGroups"] for i in range(len(filters))]
    for (a, in_a), (b, in_b) in combinations_with_replacement(zip(filters, groups, strict=True), 2):
        assert (in_a + in_b not in stage["apart"]) == bool(a.membership & b.mask and b.membership & a.mask)


@pytest.mark.parametrize("base", ["floating", "world", "static", "group"])
def test_an_articulation_takes_in_its_links(read, base):
    desc = cairn.SceneDesc()
    group = desc.add_node(name="group")
    trunk = add_ball(desc, "trunk", group, "static" if base == "static" else "dynamic")
    arm, hand, _ = add_ball(desc, "arm", group), add_ball(desc, "hand", group), add_ball(desc, "loose")
    add_joint(desc, "shoulder", trunk, arm, cairn.HingeJoint(), passive=cairn.Passive(armature=0.25))
    add_joint(desc, "wrist", arm, hand, cairn.BallJoint())
    add_joint(desc, "strap", hand, trunk, cairn.BallJoint(), closes_loop=True)
    if base == "world":
        add_joint(desc, "mount", None, trunk, cairn.FixedJoint())
    root = group if base == "group" else trunk
    rules = cairn.NodeArticulation(self_collision=False, ignored_pairs=[cairn.NodePair(trunk, hand)])
    desc.nodes[root] = replace(desc.nodes[root], articulation=rules)

    stage = read(desc)
    (found,) = stage["articulations"]
    assert {named(stage, name)["primPath"] for name in ("shoulder", "wrist")} <= set(
        found["articulatedJoints"]
    )
    assert (found["rootPrims"] == ["/World/mount"]) == (base == "world")
    assert stage["prims"][found["primPath"]]["values"]["physxArticulation:enabledSelfCollisions"] is False
    assert named(stage, "trunk")["filteredCollisions"] == ["/World/group/hand"]
    assert named(stage, "strap")["excludeFromArticulation"]
    assert 0.25 in named(stage, "shoulder")["values"].values()


def test_a_wholly_articulated_scene_has_one_root_for_each_tree(read):
    desc = cairn.SceneDesc()
    a, b, c, d, e = (add_ball(desc, name) for name in "abcde")
    nested = add_ball(desc, "f", a), add_ball(desc, "g", a)
    for ends, kind in {
        (a, b): cairn.HingeJoint(),
        (b, c): cairn.RopeJoint(),
        (c, d): cairn.BallJoint(),
        (d, e): cairn.SpringJoint(),
        nested: cairn.FixedJoint(),
    }.items():
        desc.add_joint(*ends, kind)
    desc.articulate()
    assert sorted(each["primPath"] for each in read(desc)["articulations"]) == ["/World/a", "/World/c"]


@pytest.mark.parametrize("gravity, up", [((0, -3, 0), "Y"), ((3, 0, -4), "Z"), ((0, 0, 0), "Y")])
def test_gravity_says_which_way_is_up(read, gravity, up):
    desc = cairn.SceneDesc()
    desc.settings = cairn.Settings(gravity=gravity)
    add_ball(desc, "ball")
    stage = read(desc)
    scene = named(stage, "PhysicsScene")
    assert np.multiply(scene["gravityDirection"], scene["gravityMagnitude"]) == approx(gravity)
    assert (stage["up"], stage["units"], stage["notices"]) == (up, [1, 1], [])


def test_names_stay_text(read):
    names = [
        'a" {\n}\ndef Cube "x',
        "\\",
        "tür 🚪",
        "1st",
        "a/b.c",
        "</x> @y@",
        "\t\x01f",
        "'''",
        "#",
        "Materials",
    ]
    names += ["PhysicsScene", "same", "same", "same_1"]
    desc = cairn.SceneDesc()
    for name in names:
        add_ball(desc, name)
    stage = read(desc)
    assert [prim["name"] for prim in stage["prims"].values() if "mass" in prim] == names


def test_colours_are_bound(read):
    desc = cairn.SceneDesc()
    look = cairn.Appearance(color=(0.25, 0.5, 1, 0.5), metallic=1, transparency="blend")
    box = replace(cairn.tessellate(cairn.Box()), appearance=desc.appearances.append(look))
    desc.add_node(mesh=desc.meshes.append(cairn.SceneMesh(name="glass", primitives=[box])), visible=False)
    glass = named(read(desc), "glass")
    assert glass["surface"] == {
        "diffuseColor": [0.25, 0.5, 1],
        "metallic": 1,
        "roughness": approx(0.6),
        "opacity": 0.5,
    }
    assert (glass["values"]["primvars:displayColor"], glass["visible"]) == ([[0.25, 0.5, 1]], [False])


def test_a_baked_throw_is_a_parabola(read):
    desc = cairn.SceneDesc()
    desc.settings = cairn.Settings(gravity=(0, 0, -10))
    ball = desc.add_node(name="ball", body=NodeBody(linear_velocity=(2, 0, 0), angular_velocity=(0, 0, 3)))
    desc.add_collider(ball, cairn.ColliderDesc(cairn.Sphere()))
    stage = read(cairn.bake(cairn.Scene(desc, device="cpu"), steps=60), 15, 30.5, 60)
    assert (stage["physics"], stage["seconds"], stage["up"]) == ({}, 1, "Z")
    for time, rows in zip((0.25, 30.5 / 60, 1), named(stage, "ball")["matrices"], strict=True):
        assert rows[3][:3] == approx([2 * time, 0, -5 * time**2], abs=0.025)
        assert rows[0][:2] == approx([math.cos(3 * time), math.sin(3 * time)], abs=1e-3)


@pytest.mark.parametrize("interpolation", ["step", "linear", "cubic_spline"])
@pytest.mark.parametrize("body", [None, NodeBody("kinematic")])
def test_time_samples_follow_the_tracks(read, interpolation, body):
    random, desc = np.random.default_rng(2), cairn.SceneDesc()
    parent = desc.add_node(transform=Transform((1, 2, 3), (0, 1, 0, 1), (2, 2, -2)))
    node = desc.add_node(name="mover", parent=parent, body=body)
    desc.add_node(name="rider", parent=node, transform=Transform((1, 1, 0)))
    count = 9 if interpolation == "cubic_spline" else 3
    turns = random.normal(size=(count, 4))
    keys = {
        "translation": random.normal(size=(count, 3)),
        "rotation": turns / np.linalg.norm(turns, axis=1)[:, None],
    }
    tracks = [
        cairn.Track(
            pointer=f"/nodes/{node}/{name}",
            interpolation=interpolation,
            times=[0, 0.5, 2],
            values=values.ravel(),
        )
        for name, values in keys.items()
    ]
    blink = cairn.Track(
        pointer=f"/nodes/{node}/extensions/KHR_node_visibility/visible",
        interpolation="step",
        times=[0, 1],
        values=[1, 0],
    )
    playback = cairn.Playback(speed=2, time=0.1)
    desc.animations.append(cairn.Animation(tracks=[*tracks, blink], autoplay=True, playback=playback))

    steps = (5, 11, 20, 45)
    stage, scene = read(desc, *steps), cairn.Scene(desc, device="cpu")
    rider = named(stage, "rider")
    assert rider["visible"] == [True, True, True, False]
    for done, step, rows in zip((0, *steps), steps, rider["matrices"], strict=False):
        for _ in range(step - done):
            scene.step()
        assert np.ravel(rows) == approx(scene.world_matrices()[scene.find("rider")], abs=2e-3)


def test_what_usd_cannot_hold_is_reported_by_name():
    soft, pushes = cairn.HingeJoint(Limit(0, 1, stiffness=5)), cairn.SliderJoint(drive=Drive(effort=1))
    bodies = {
        "damping": NodeBody(linear_damping=1),
        "gravity factor": NodeBody(gravity_scale=2),
        "weightless": NodeBody(gravity_scale=0),
        "locked axes": NodeBody(lock_rotation=(True, False, False)),
        "continuous": NodeBody(continuous=True),
        "sleep": NodeBody(may_sleep=False),
        "infinite": NodeBody(mass=cairn.MassDesc(math.inf)),
    }
    colliders = {
        "triggers": {"trigger": True},
        "surface velocity": {"surface_velocity": (1, 0, 0)},
        "reports": {"reports": cairn.Reports(touch=True)},
        "rolling": {"material": cairn.Material(rolling_resistance=0.1)},
        "combine": {"material": cairn.Material(friction_combine="minimum")},
    }
    desc = cairn.SceneDesc()
    for name, body in bodies.items():
        desc.add_node(name=name, body=body)
    for name, collider in colliders.items():
        add_ball(desc, name, **collider)
    add_joint(desc, "soft", 0, 1, soft)
    add_joint(desc, "effort", 0, 1, pushes)
    desc.actuators.append(cairn.Actuator(joint=add_joint(desc, "actuators", 0, 1, cairn.BallJoint())))
    desc.add_node(name="inactive", active=False, body=NodeBody())
    desc.animations.append(cairn.Animation(name="timeline"))

    notices = cairn.to_usda(desc).notices
    names = [*bodies, *colliders, "soft", "effort", "actuators", "inactive", "timeline"]
    assert sorted(notice.subject.split('"')[1] for notice in notices) == sorted(names)
    assert all(notice.subject.split('"')[1] in notice.message for notice in notices)


def test_a_long_chain_of_nodes_takes_linear_room():
    desc = cairn.SceneDesc()
    for node in range(50_000):
        desc.add_node(parent=node - 1 if node else None)
    assert len(cairn.to_usda(desc).text) < 50_000 * 500


def test_a_refusal_leaves_the_file(tmp_path):
    path, desc = tmp_path / "kept.usda", cairn.SceneDesc()
    path.write_text("mine")
    with pytest.raises(cairn.InvalidArgumentError, match=r"must end in \.usda"):
        cairn.save_usda(desc, tmp_path / "a.usdc")
    desc.add_node(name="broken", mesh=4)
    with pytest.raises(cairn.InvalidArgumentError, match="broken"):
        cairn.save_usda(desc, path)
    assert path.read_text() == "mine" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["mujoco/humanoid.xml", "kuka_iiwa/model.urdf"])
def test_a_robot_comes_back_with_its_mass_matrix(read, tmp_path, name):
    if not (DATA / "robots" / name).exists():
        pytest.skip(f"no {name}")
    try:
        robot = cairn.load_scene(DATA / "robots" / name)
    except cairn.Error as error:
        if "scripts/setup" not in str(error):
            raise
        pytest.skip(str(error))
    assert len(read(robot)["articulations"]) == 1
    worlds = [
        cairn.Scene(each, device="cpu").world for each in (robot, cairn.load_scene(tmp_path / "out.usda"))
    ]
    first, second = (world.mass_matrix(world.articulations()[0]) for world in worlds)
    assert np.asarray(second) == approx(np.asarray(first), abs=1e-4)
