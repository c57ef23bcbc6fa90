"""USD stages of our own, for what other people's files do not cover."""

import math
import zipfile
from itertools import combinations
from pathlib import Path

import cairn
import numpy as np
import pytest
from pytest import approx
from stages import (
    BINDING,
    BODY,
    COLLIDER,
    MASS,
    PAIRS,
    ROOT,
    SI,
    box,
    cube,
    joint,
    matrix,
    placed,
    polygons,
    prim,
    prism,
)

pytestmark = pytest.mark.skipif(
    not Path(cairn.__file__).with_name("cairn-usd").exists(), reason="no cairn-usd: run `scripts/setup usd`"
)
DEGREE = math.pi / 180
MESH = (COLLIDER, "PhysicsMeshCollisionAPI")
ELL = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)]  # A fan from its first corner would leave it.


@pytest.fixture
def write(tmp_path):
    def run(name, *prims, meta=SI):
        (tmp_path / name).write_text(f"#usda 1.0\n(\n{meta}\n)\n" + "".join(prims))
        return tmp_path / name

    return run


@pytest.fixture
def load(write):
    def run(*prims, meta=SI, **options):
        return cairn.load_scene(write("stage.usda", prim("PhysicsScene", "S"), *prims, meta=meta), **options)

    return run


def bodies(desc):
    resolved = cairn.resolve(desc)
    return {desc.path_of(node): body for node, body in zip(resolved.body_nodes, resolved.bodies, strict=True)}


def joints(desc):
    resolved = cairn.resolve(desc)
    pairs = zip(resolved.joint_nodes, resolved.joints, strict=True)
    return {desc.nodes[node].name: each.desc for node, each in pairs}


def mass_of(desc, path):
    """The mass, its centre, and the tensor of inertia."""
    world = cairn.World(device="cpu")
    found = world.mass_properties(world.add_body(bodies(desc)[path]))
    axes = matrix(found.inertia_rotation)
    return found.mass, tuple(found.center_of_mass), axes @ np.diag(found.inertia) @ axes.T


def place(desc, path):
    return np.array(desc.world_matrix(desc.find(path))).reshape(4, 4).T


def after(desc, seconds):
    scene = cairn.Scene(desc, device="cpu")
    for _ in range(round(60 * seconds)):
        scene.step()
    return scene.current()


def assert_noted(desc, path, words):
    assert any(path in each.subject and words in each.message for each in desc.notices), desc.notices


def apart(desc):
    """The pairs of bodies whose filters keep them from meeting."""
    filters = {path[1:]: body.colliders[0].filter for path, body in bodies(desc).items()}
    return {
        a + b
        for (a, one), (b, other) in combinations(filters.items(), 2)
        if not (one.membership & other.mask and other.membership & one.mask)
    }


class TestComposition:
    def test_the_defaults_are_centimetres_and_y_up(self, write):
        desc = cairn.load_scene(write("a.usda", prim("Cube", "A", apis=(BODY, COLLIDER)), meta=""))
        assert tuple(desc.settings.gravity) == approx((0, -9.81, 0))
        assert mass_of(desc, "/A")[0] == approx(1000 * 0.02**3)

    def test_sublayers_and_payloads_take_the_units_of_the_root(self, write, load):
        write("part.usda", box("Part", placed((1, 0, 0))), meta='defaultPrim = "Part"\nmetersPerUnit = 0.001')
        write("below.usda", box("B", placed((0, 5, 0))), box("C"))
        desc = load(
            prim("", "A", meta="payload = @part.usda@"),
            prim("", "B", "double3 xformOp:translate = (0, 7, 0)", specifier="over"),
            prim("", "C", meta="active = false", specifier="over"),
            box("Kind", specifier="class"),
            meta=SI + "\nsubLayers = [@below.usda@]",
        )
        assert {path: tuple(body.position) for path, body in bodies(desc).items()} == {
            "/A": (1, 0, 0),
            "/B": (0, 7, 0),
        }
        assert list(desc.notices) == []

    @pytest.fixture
    def garage(self, load):
        def variants(name, **choices):
            return f'variantSet "{name}" = {{\n' + "\n".join(f'"{k}" {v}' for k, v in choices.items()) + "\n}"

        wheels = variants("wheels", few="{\n}", many="{\n" + box("Spare") + "}")
        heavy = '(prepend variantSets = "wheels") {\nfloat physics:mass = 9\n' + wheels + "\n}"
        sets = variants("load", light="{\nfloat physics:mass = 2\n}", heavy=heavy)
        chosen = 'variants = {\nstring load = "light"\n}\nprepend variantSets = "load"'
        model = prim("Xform", "Model", box("Car", sets, apis=(MASS,), meta=chosen), specifier="class")
        copies = [prim("Xform", name, meta="instanceable = true\nreferences = </Model>") for name in "AB"]
        return lambda **options: load(model, *copies, **options)

    @pytest.mark.parametrize(
        ("variants", "masses"),
        [
            ({}, [2, 2]),
            ({"load": "heavy"}, [9, 9]),
            ({"/B/Car:load": "heavy"}, [2, 9]),
            ({"load": "heavy", "/B/Car:load": "light"}, [9, 2]),
            ({"/A/Car:load": "heavy", "wheels": "many"}, [9, None, 2]),
        ],
    )
    def test_variants_are_selected_even_within_instances(self, garage, variants, masses):
        assert [body.mass for body in bodies(garage(variants=variants)).values()] == masses

    def test_an_unknown_variant_is_refused_with_the_choices(self, garage):
        with pytest.raises(cairn.InvalidArgumentError, match="'huge'.*heavy and light"):
            garage(variants={"load": "huge"})
        with pytest.raises(cairn.InvalidArgumentError, match="'color'.*/A/Car:load and /B/Car:load"):
            garage(variants={"color": "red"})

    def test_point_instances_are_bodies(self, load):
        rubber = prim("Material", "Rubber", "float physics:restitution = 0.5", apis=("PhysicsMaterialAPI",))
        ball = prim("Sphere", "Ball", "rel material:binding = </Rubber>", apis=(BODY, COLLIDER, BINDING))
        instancer = prim(
            "PointInstancer",
            "Many",
            placed((0, 0, 10)),
            "rel prototypes = [</Many/Kinds/Box>, </Many/Kinds/Ball>]",
            "int[] protoIndices = [0, 1, 0, 0]",
            "point3f[] positions = [(0, 0, 0), (3, 0, 0), (6, 0, 0), (9, 0, 0)]",
            "quath[] orientations = [(0, 0, 0, 1), (1, 0, 0, 0), (1, 0, 0, 0), (1, 0, 0, 0)]",
            "float3[] scales = [(1, 1, 1), (1, 1, 1), (2, 2, 2), (1, 1, 1)]",
            "vector3f[] velocities = [(5, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0)]",
            "int64[] invisibleIds = [2]",
            prim("Scope", "Kinds", box("Box", placed((0, 1, 0))), ball),
            meta="inactiveIds = [3]",
        )
        desc = load(rubber, instancer)
        found = bodies(desc)
        assert list(found) == ["/Many/Box_0", "/Many/Ball_1", "/Many/Box_2"] and list(desc.notices) == []
        positions = np.array([body.position for body in found.values()])
        assert positions == approx(np.array([(0, -1, 10), (3, 0, 10), (6, 2, 10)]), abs=1e-5)
        assert tuple(found["/Many/Box_0"].linear_velocity) == approx((5, 0, 0), abs=1e-5)
        assert found["/Many/Ball_1"].colliders[0].material.restitution == 0.5
        assert mass_of(desc, "/Many/Box_2")[0] == approx(8000)
        assert not desc.nodes[desc.find("Box_2")].visible and len(desc.meshes) == 2

    def test_instancers_nest_and_move(self, load):
        def instancer(name, prototype, positions, *contents):
            kinds = f"rel prototypes = <{prototype}>\nint[] protoIndices = [0, 0]"
            return prim("PointInstancer", name, kinds, f"point3f[] positions{positions}", *contents)

        row = instancer("Row", "/Grid/Row/Post", " = [(0, 0, 0), (2, 0, 0)]", cube("Post"))
        moving = ".timeSamples = {0: [(0, 0, 0), (0, 3, 0)], 24: [(0, 0, 0), (0, 5, 0)]}"
        end = after(load(instancer("Grid", "/Grid/Row", moving, row)), 0.5)
        positions = np.array([body.position for body in bodies(end).values()])
        assert positions == approx(np.array([(0, 0, 0), (2, 0, 0), (0, 4, 0), (2, 4, 0)]), abs=1e-4)


class TestTransforms:
    def test_a_shear_is_kept(self, load):
        rows = ((1, 0, 0, 0), (0.5, 2, 0, 0), (0, 0.25, -1, 0), (1, 2, 3, 1))
        order = 'uniform token[] xformOpOrder = ["xformOp:transform"]'
        desc = load(box("A", f"matrix4d xformOp:transform = {rows}", order))
        assert place(desc, "A") == approx(np.array(rows).T, abs=1e-5)

    def test_a_prim_may_ignore_those_above_it(self, load):
        own = placed((1, 0, 0)).replace('["', '["!resetXformStack!", "')
        desc = load(prim("Xform", "Above", placed((5, 5, 5), (10, 20, 30), (1, 2, 3)), box("A", own)))
        wanted = np.eye(4)
        wanted[0, 3] = 1
        assert place(desc, "A") == approx(wanted, abs=1e-5)

    def test_time_samples_play_from_the_start_and_make_whole_turns(self, load):
        samples = (
            "double3 xformOp:translate.timeSamples = {0: (-1, 0, 0), 30: (2, 0, 0)}\n"
            "float xformOp:rotateZ.timeSamples = {10: 0, 30: 720}\n"
            'uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateZ"]\n'
            'token visibility.timeSamples = {10: "inherited", 12: "invisible"}'
        )
        arm = box("Arm", "bool physics:kinematicEnabled = true", samples, box("Loose", placed((0, 5, 0))))
        desc = load(arm, meta=SI + "\nstartTimeCode = 10\ntimeCodesPerSecond = 10")
        end = after(desc, 0.25)
        assert place(end, "Arm")[:3, 0] == approx((0, 1, 0), abs=1e-3)
        assert place(end, "Arm")[:3, 3] == approx((0.25, 0, 0), abs=1e-3)
        assert not end.nodes[end.find("Arm")].visible and list(desc.notices) == []
        assert place(end, "Loose")[:3, 3] == approx((0, 5, -9.81 / 32), abs=0.01)

    def test_physics_moves_a_dynamic_body_from_its_first_sample(self, load):
        samples = "double3 xformOp:translate.timeSamples = {0: (1, 0, 0), 24: (9, 0, 0)}"
        desc = load(box("A", samples, 'uniform token[] xformOpOrder = ["xformOp:translate"]'))
        assert_noted(desc, "/A", "not played")
        assert place(after(desc, 1), "A")[:3, 3] == approx((1, 0, -4.905), abs=0.03)


class TestShapes:
    @pytest.mark.parametrize(
        ("kind", "sizes", "volume", "center"),
        [
            ("Sphere", "", 4 / 3 * math.pi, (0, 0, 0)),
            ("Capsule", "", math.pi / 4 + math.pi / 6, (0, 0, 0)),
            ("Capsule_1", "double height = 2", math.pi / 2 + math.pi / 6, (0, 0, 0)),
            ("Cylinder", "", 2 * math.pi, (0, 0, 0)),
            ("Cone", "", 2 / 3 * math.pi, (0, 0, -0.5)),
            ("Cone", 'token axis = "X"', 2 / 3 * math.pi, (-0.5, 0, 0)),
            ("Cone", 'token axis = "X"\n' + placed(scale=(-1, 1, 1)), 2 / 3 * math.pi, (0.5, 0, 0)),
            ("Cone", 'token axis = "Y"\n' + placed(scale=(1, -1, 1)), 2 / 3 * math.pi, (0, 0.5, 0)),
            ("Cylinder_1", "double radiusBottom = 0", 2 / 3 * math.pi, (0, 0, 0.5)),
            (
                "Points",
                "point3f[] points = [(0, 0, 0), (4, 0, 0)]\nfloat[] widths = [2, 2]",
                8 / 3 * math.pi,
                (2, 0, 0),
            ),
        ],
    )
    def test_each_has_its_volume_and_axis(self, load, kind, sizes, volume, center):
        desc = load(prim("Xform", "A", prim(kind, "Shape", sizes, apis=(COLLIDER,)), apis=(BODY,)))
        mass, found, _ = mass_of(desc, "/A")
        assert mass == approx(1000 * volume) and found == approx(center, abs=1e-5)

    @pytest.mark.parametrize("axis", "XYZ")
    def test_a_plane_faces_along_its_axis_without_end(self, load, axis):
        (collider,) = bodies(load(prim("Plane", "A", f'token axis = "{axis}"', apis=(COLLIDER,))))[
            "/A"
        ].colliders
        assert collider.shape == cairn.Plane()
        assert matrix(collider.rotation)[:, 1] == approx(np.eye(3)["XYZ".index(axis)], abs=1e-6)

    @pytest.mark.parametrize(
        ("approximation", "shape", "volume", "noted"),
        [
            ("none", cairn.Mesh, 3, False),
            ("meshSimplification", cairn.Mesh, 3, False),
            ("convexDecomposition", cairn.Mesh, 3, True),
            ("sdf", cairn.Mesh, 3, False),
            ("convexHull", cairn.Convex, 3.5, False),
            ("boundingCube", cairn.Box, 4, False),
            ("boundingSphere", cairn.Sphere, 4 / 3 * math.pi * 1.5**3, False),
        ],
    )
    def test_approximations(self, load, approximation, shape, volume, noted):
        asked = f'uniform token physics:approximation = "{approximation}"'
        desc = load(prim("Mesh", "A", prism(ELL), asked, apis=(BODY, *MESH)))
        assert isinstance(bodies(desc)["/A"].colliders[0].shape, shape)
        assert mass_of(desc, "/A")[0] == approx(1000 * volume)
        assert [each.subject for each in desc.notices] == ["/A"] * noted

    def test_a_distance_field_has_the_resolution_that_physx_was_asked_for(self, load):
        asked = 'uniform token physics:approximation = "sdf"\nint physxSDFMeshCollision:sdfResolution = 24'
        desc = load(prim("Mesh", "A", prism(ELL), asked, apis=(BODY, *MESH)))
        assert bodies(desc)["/A"].colliders[0].shape.mesh.sdf_resolution == 24

    def test_an_open_mesh_gets_a_notice_in_place_of_a_distance_field(self, load):
        face = polygons([(x, y, 0) for x, y in ELL], [range(6)])
        desc = load(prim("Mesh", "A", face, 'uniform token physics:approximation = "sdf"', apis=MESH))
        assert bodies(desc)["/A"].colliders[0].shape.mesh.sdf_resolution == 0
        assert "closed" in desc.notices[0].message

    @pytest.mark.parametrize(("orientation", "up"), [("rightHanded", 1), ("leftHanded", -1)])
    def test_a_concave_face_is_covered_once(self, load, orientation, up):
        face = polygons([(x, y, 0) for x, y in ELL], [range(6)])
        (primitive,) = (
            load(prim("Mesh", "A", face, f'token orientation = "{orientation}"')).meshes[0].primitives
        )
        a, b, c = np.array(primitive.positions)[np.array(primitive.indices).reshape(-1, 3).T]
        areas = up * np.cross(b - a, c - a)[:, 2] / 2
        assert areas.min() > 0 and areas.sum() == approx(3)

    def test_materials_are_inherited_and_faces_have_their_own(self, load):
        def material(name, friction):
            return prim(
                "Material", name, f"float physics:dynamicFriction = {friction}", apis=("PhysicsMaterialAPI",)
            )

        top = 'token elementType = "face"\nint[] indices = [1]\nrel material:binding:physics = </Ice>'
        floor = prim("Mesh", "Floor", prism(ELL), prim("GeomSubset", "Top", top, apis=(BINDING,)), apis=MESH)
        room = prim(
            "Xform", "Room", "rel material:binding:physics = </Wood>", cube("Wall"), floor, apis=(BINDING,)
        )
        found = bodies(load(material("Ice", 0.125), material("Wood", 0.5), room))
        wall = found["/Room/Wall"].colliders[0].material
        assert (wall.friction, wall.static_friction) == (0.5, 0.5)
        mesh = found["/Room/Floor"].colliders[0].shape.mesh
        heights = np.array(mesh.vertices)[np.array(mesh.indices).reshape(-1, 3)][:, :, 2].min(axis=1)
        frictions = [mesh.materials[i].friction for i in mesh.triangle_materials]
        assert frictions == [0.125 if height == 1 else 0.5 for height in heights]


class TestMass:
    @staticmethod
    def pair(left="", right="", body="", above=""):
        """Two unit cubes, at x = -1 and 1."""
        parts = [
            cube(name, placed((x, 0, 0)), own, apis=(MASS, BINDING))
            for name, x, own in [("L", -1, left), ("R", 1, right)]
        ]
        lead = prim("Material", "Lead", "float physics:density = 7", apis=("PhysicsMaterialAPI",))
        return lead + prim(
            "Xform", "W", above, prim("Xform", "A", body, *parts, apis=(BODY, MASS)), apis=(MASS,)
        )

    @pytest.mark.parametrize(
        ("given", "left", "right"),
        [
            ({}, 1000, 1000),
            ({"left": "rel material:binding:physics = </Lead>"}, 7, 1000),
            ({"left": "rel material:binding:physics = </Lead>", "above": "float physics:density = 3"}, 3, 3),
            ({"left": "float physics:density = 5", "body": "float physics:density = 3"}, 5, 3),
            (
                {
                    "left": "float physics:mass = 2\nfloat physics:density = 5",
                    "body": "float physics:density = 3",
                },
                2,
                3,
            ),
            (
                {
                    "left": "float physics:mass = 1",
                    "right": "float physics:mass = 3",
                    "body": "float physics:mass = 8",
                },
                2,
                6,
            ),
            ({"right": "bool physics:collisionEnabled = false"}, 1000, 1000),
        ],
    )
    def test_precedence(self, load, given, left, right):
        mass, center, inertia = mass_of(load(self.pair(**given)), "/W/A")
        assert mass == approx(left + right) and center == approx(((right - left) / mass, 0, 0), abs=1e-6)
        across = mass / 6 + 4 * left * right / mass
        assert inertia == approx(np.diag([mass / 6, across, across]), rel=1e-5, abs=1e-5)

    def test_a_parts_own_inertia_turns_with_it_in_any_units(self, load):
        values = "float physics:mass = 2000\npoint3f physics:centerOfMass = (10, 0, 0)\n"
        values += "float3 physics:diagonalInertia = (2e7, 3e7, 4e7)"
        part = cube("Part", placed((0, 0, 100), (0, 0, 90), (3, 3, 3)), values, apis=(MASS,))
        body = prim("Xform", "A", placed(scale=(2, 2, 2)), part, apis=(BODY,))
        mass, center, inertia = mass_of(load(body, meta="kilogramsPerUnit = 0.001"), "/A")
        assert mass == approx(2) and center == approx((0, 0.6, 2), abs=1e-6)
        assert inertia == approx(np.diag([3, 2, 4]), abs=1e-5)

    def test_a_body_with_nothing_weighs_one_unit(self, load):
        desc = load(prim("Xform", "A", apis=(BODY,)), meta="kilogramsPerUnit = 0.5")
        assert mass_of(desc, "/A")[0] == 0.5
        assert_noted(desc, "/A", "one unit")

    @pytest.mark.parametrize(
        ("values", "moments"),
        [
            ("float3 physics:diagonalInertia = (1, 1, 5)", (1, 1, 5)),
            ("float3 physics:diagonalInertia = (1, -1, 1)", (1000 / 6,) * 3),
            ("float physics:mass = -3", (1000 / 6,) * 3),
            ("float physics:density = nan", (1000 / 6,) * 3),
        ],
    )
    def test_what_is_impossible_is_named(self, load, values, moments):
        desc = load(prim("Xform", "Robot", box("Link", values, apis=(MASS,))))
        assert_noted(desc, "/Robot/Link", "impossible")
        assert mass_of(desc, "/Robot/Link")[2] == approx(np.diag(moments))


class TestFilters:
    @staticmethod
    def group(name, members, filtered="", more=""):
        def paths(names):
            return "[" + ", ".join(f"</{each}>" for each in names.split()) + "]"

        included = f"rel collection:colliders:includes = {paths(members)}"
        return prim(
            "PhysicsCollisionGroup", name, included, f"rel physics:filteredGroups = {paths(filtered)}", more
        )

    def test_an_inverted_group_meets_only_those_it_lists(self, load):
        inverted = self.group("G", "A B", "H", "bool physics:invertFilteredGroups = true")
        assert apart(load(*map(box, "ABCD"), inverted, self.group("H", "C"))) == {"AB", "AD", "BD"}

    def test_merged_groups_are_one(self, load):
        merge = 'string physics:mergeGroup = "both"'
        groups = [
            self.group("G", "A", more=merge),
            self.group("H", "B", more=merge),
            self.group("K", "C", "H"),
        ]
        assert apart(load(*map(box, "ABCD"), *groups)) == {"AC", "BC"}

    def test_a_disabled_collider_meets_nothing(self, load):
        assert apart(load(box("A", "bool physics:collisionEnabled = false"), box("B"), box("C"))) == {
            "AB",
            "AC",
        }

    def test_more_pairs_than_bits(self, load):
        pairs = [
            box(f"A{i}", f"rel physics:filteredPairs = </B{i}>", apis=(PAIRS,)) + box(f"B{i}")
            for i in range(70)
        ]
        assert apart(load(*pairs)) == {f"A{i}B{i}" for i in range(70)}

    def test_as_many_groups_that_meet_only_themselves_as_bits_allow(self, load):
        def islands(count):
            alone = "bool physics:invertFilteredGroups = true"
            return [
                box(f"A{i}") + box(f"B{i}") + self.group(f"G{i}", f"A{i} B{i}", f"G{i}", alone)
                for i in range(count)
            ]

        names = [side + str(i) for i in range(63) for side in "AB"]
        assert apart(load(*islands(63))) == {a + b for a, b in combinations(names, 2) if a[1:] != b[1:]}
        with pytest.raises(cairn.InvalidFileError, match="do not fit 64-bit masks"):
            load(*islands(64))

    def test_a_prim_above_bodies_is_one_side_of_a_pair(self, load):
        shelf = prim("Xform", "R", "rel physics:filteredPairs = </C>", box("A"), box("B"), apis=(PAIRS,))
        assert apart(load(shelf, box("C"), box("D"))) == {"R/AC", "R/BC"}

    def test_a_trigger_neither_weighs_nor_stops_anything(self, load):
        def trigger(name, height):
            return cube(name, placed((0, 0, height)), apis=("PhysxTriggerAPI",))

        part = cube("Part", "float physics:mass = 2", apis=(MASS,))
        desc = load(prim("Xform", "A", part, trigger("Halo", 3), apis=(BODY,)), trigger("Gate", -2))
        assert mass_of(desc, "/A")[0] == approx(2)
        assert place(after(desc, 1), "A")[2, 3] == approx(-4.905, abs=0.05)

    def test_an_articulation_is_one_side_of_a_pair(self, load):
        links = [box("A"), box("B"), joint("Revolute", "J", "/R/A", "/R/B")]
        robot = prim("Xform", "R", "rel physics:filteredPairs = </C>", *links, apis=(ROOT, PAIRS))
        assert apart(load(robot, box("C"), box("D"))) == {"R/AC", "R/BC"}


class TestJoints:
    def test_frames_move_with_a_scale_but_keep_their_axes(self, load):
        frame = "point3f physics:localPos1 = (1, 1, 0)\nquatf physics:localRot1 = (0.92388, 0, 0, 0.382683)"
        hinge = joint("Revolute", "J", None, "/A", 'token physics:axis = "Y"', frame)
        found = joints(load(box("A", placed((5, 0, 0), (20, 0, 0), (1, 3, 0.5))), hinge))["J"]
        assert tuple(found.frame_b.position) == approx((1, 3, 0), abs=1e-5)
        assert matrix(found.frame_b.rotation)[:, 0] == approx((-(0.5**0.5), 0.5**0.5, 0), abs=1e-5)
        assert matrix(found.frame_a.rotation)[:, 0] == approx((0, 1, 0), abs=1e-5)

    def test_a_mirrored_body_stays_where_its_joint_holds_it(self, load):
        frames = "point3f physics:localPos0 = (-1, 2, 0)\npoint3f physics:localPos1 = (1, 1, 0)"
        desc = load(box("A", placed(scale=(-1, 2, 1))), joint("Spherical", "J", None, "/A", frames))
        assert (place(after(desc, 0.5), "A") @ (1, 1, 0, 1))[:3] == approx((-1, 2, 0), abs=0.01)

    def test_a_drive_in_centimetres_and_grams_sags_by_its_load(self, load):
        gains = "float drive:linear:physics:stiffness = 1e5\nfloat drive:linear:physics:damping = 2e4"
        target = "float drive:linear:physics:targetPosition = 50\nfloat physics:breakForce = 1e8"
        slider = joint(
            "Prismatic",
            "J",
            None,
            "/A",
            'token physics:axis = "Y"',
            gains,
            target,
            apis=("PhysicsDriveAPI:linear",),
        )
        desc = load(
            box("A", "float physics:mass = 1000", apis=(MASS,)), slider, meta="kilogramsPerUnit = 0.001"
        )
        assert place(after(desc, 3), "A")[1, 3] == approx(0.5 - 9.81 / 100, abs=1e-3)
        assert joints(desc)["J"].break_force == approx(1000)

    @pytest.mark.parametrize(
        ("kind", "schema"),
        [
            ("Spherical", "PhysicsDriveAPI:rotY"),
            ("Revolute", "PhysicsDriveAPI:linear"),
            ("Revolute", "PhysicsLimitAPI:angular"),
            ("", "PhysicsDriveAPI:angular"),
        ],
    )
    def test_a_drive_or_limit_for_another_type_is_named(self, load, kind, schema):
        assert_noted(load(box("A"), joint(kind, "J", None, "/A", apis=(schema,))), "/J", schema)

    def test_a_hinge_may_have_one_end(self, load):
        found = joints(load(box("A"), joint("Revolute", "J", None, "/A", "float physics:lowerLimit = -90")))[
            "J"
        ]
        assert (found.type.limit.low, found.type.limit.high) == approx((-math.pi / 2, math.inf))

    @pytest.mark.parametrize(
        ("free", "kind"),
        [
            ("", cairn.FixedJoint),
            ("rotY", cairn.HingeJoint),
            ("transZ", cairn.SliderJoint),
            ("rotX rotY rotZ", cairn.BallJoint),
            ("transX rotX", cairn.SixAxisJoint),
        ],
    )
    def test_a_general_joint_becomes_the_simplest_type(self, load, free, kind):
        held = [motion + axis for motion in ("trans", "rot") for axis in "XYZ" if motion + axis not in free]
        locks = [f"float limit:{axis}:physics:low = 1\nfloat limit:{axis}:physics:high = -1" for axis in held]
        general = joint("", "J", None, "/A", *locks, apis=[f"PhysicsLimitAPI:{axis}" for axis in held])
        found = joints(load(box("A"), general))["J"]
        assert isinstance(found.type, kind)
        if len(held) == 5:
            assert matrix(found.frame_a.rotation)[:, 0] == approx(np.eye(3)["XYZ".index(free[-1])], abs=1e-6)

    @pytest.mark.parametrize(
        ("attributes", "passive"),
        [
            ({"physxJoint:armature": 2e4, "physxJoint:jointFriction": 3e4}, (2, 0, 3)),
            ({"newton:armature": 2e4, "newton:damping": 1e4, "newton:friction": 3e4}, (2, 1 / DEGREE, 3)),
            ({"physxJointAxis:angular:armature": 5e4, "physxJoint:armature": 2e4}, (5, 0, 0)),
            ({"cairn:armature": 7, "newton:armature": 2e4, "cairn:damping": 4}, (7, 4, 0)),
        ],
    )
    def test_other_engines_attributes(self, load, attributes, passive):
        lines = [f"float {name} = {value}" for name, value in attributes.items()]
        found = joints(load(box("A"), joint("Revolute", "J", None, "/A", *lines), meta=""))["J"].passive
        assert (found.armature, found.damping, found.friction) == approx(passive)


class TestArticulations:
    @staticmethod
    def robot(*more):
        links = [
            box("A"),
            box("B", placed((2, 0, 0))),
            box("C", placed((4, 0, 0)), "rel physics:filteredPairs = </R/A>", apis=(PAIRS,)),
        ]
        hinges = [
            joint("Revolute", a + b, f"/R/{a}", f"/R/{b}", "point3f physics:localPos0 = (2, 0, 0)")
            for a, b in ("AB", "BC")
        ]
        return prim("Xform", "R", *links, *hinges, *more, apis=(ROOT,))

    @staticmethod
    def roots(desc):
        return {node.name: node.articulation for node in desc.nodes if node.articulation}

    def test_a_floating_one_has_its_root_in_the_middle(self, load):
        loop = joint("Spherical", "Loop", "/R/C", None, "bool physics:excludeFromArticulation = true")
        assert joints(load(self.robot(loop)))["Loop"].closes_loop
        desc = load(self.robot("bool newton:selfCollisionEnabled = false"))
        ((name, articulation),) = self.roots(desc).items()
        assert name == "B" and not articulation.self_collision
        assert [
            (desc.nodes[pair.a].name, desc.nodes[pair.b].name) for pair in articulation.ignored_pairs
        ] == [("C", "A")]
        assert len(desc.filters) == 0 and list(desc.notices) == []

    @pytest.mark.parametrize(
        ("base", "middle", "reason"),
        [
            ("bool physics:kinematicEnabled = true", "", "kinematic"),
            ("", "float physics:breakForce = 1e9", "break"),
        ],
    )
    def test_one_goes_on_beyond_a_joint_that_it_cannot_hold(self, load, base, middle, reason):
        hinges = [joint("Revolute", "AB", "/A", "/B", middle), joint("Revolute", "BC", "/B", "/C")]
        desc = load(box("A", base, apis=(ROOT,)), box("B"), box("C"), *hinges)
        assert_noted(desc, "/AB", reason)
        scene = cairn.Scene(desc, device="cpu")
        (articulation,) = scene.world.articulations()
        assert list(scene.world.layout(articulation).links) == [scene.body(desc.find(name)) for name in "BC"]

    def test_a_root_may_be_on_a_joint_to_a_static_collider(self, load):
        desc = load(cube("Post"), box("A"), joint("Revolute", "J", "/Post", "/A", apis=(ROOT,)))
        assert list(self.roots(desc)) == ["A"]

    @pytest.mark.parametrize(
        ("welded", "base", "falls"),
        [(False, "auto", True), (False, "fixed", False), (True, "auto", False), (True, "floating", True)],
    )
    def test_the_base_can_be_chosen(self, load, welded, base, falls):
        desc = load(self.robot(joint("Fixed", "Weld", None, "/R/A") * welded), base=base)
        assert place(after(desc, 1), "C")[2, 3] == approx(-4.905 * falls, abs=0.05)


class TestLooks:
    def test_colours_and_purposes(self, load):
        triangles = polygons([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)], [(0, 1, 2), (2, 1, 3)])
        by_face = 'color3f[] primvars:displayColor = [(1, 0, 0), (0, 0, 1)] (interpolation = "uniform")'
        desc = load(
            prim("Xform", "Group", "color3f[] primvars:displayColor = [(0, 1, 0)]", prim("Sphere", "Green")),
            prim("Mesh", "Faces", triangles, by_face),
            cube("Guide", 'token purpose = "guide"'),
        )
        green, faces = (
            desc.meshes[desc.nodes[desc.find(name)].mesh].primitives[0] for name in ("Green", "Faces")
        )
        assert tuple(desc.appearances[green.appearance].color) == (0, 1, 0, 1)
        assert np.array(faces.colors)[np.array(faces.indices), 0].tolist() == [1, 1, 1, 0, 0, 0]
        assert desc.nodes[desc.find("Guide")].mesh is None and "/Guide" in bodies(desc)

    def test_a_texture_comes_out_of_a_package(self, write, tmp_path):
        surface = 'token info:id = "UsdPreviewSurface"\nfloat inputs:metallic = 1\ntoken outputs:surface'
        picture = 'token info:id = "UsdUVTexture"\nasset inputs:file = @./wood.png@\nfloat3 outputs:rgb'
        material = prim(
            "Material",
            "M",
            "token outputs:surface.connect = </M/S.outputs:surface>",
            prim("Shader", "S", surface, "color3f inputs:diffuseColor.connect = </M/T.outputs:rgb>"),
            prim("Shader", "T", picture),
        )
        st = 'texCoord2f[] primvars:st = [(0, 0), (1, 0), (0, 0.75)] (interpolation = "faceVarying")'
        triangle = polygons([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)])
        layer = write(
            "a.usda",
            material,
            prim("Mesh", "A", triangle, st, "rel material:binding = </M>", apis=(BINDING,)),
        )
        assert_noted(cairn.load_scene(layer), "/M/T", 'wood.png" is missing')

        with zipfile.ZipFile(tmp_path / "a.usdz", "w") as package:
            package.write(layer, "a.usda")
            package.writestr("wood.png", b"\x89PNG grain")
        desc = cairn.load_scene(tmp_path / "a.usdz")
        (appearance,) = desc.appearances
        assert bytes(appearance.texture.bytes) == b"\x89PNG grain" and appearance.metallic == 1
        assert np.array(desc.meshes[0].primitives[0].texcoords).tolist() == [[0, 1], [1, 1], [0, 0.25]]


class TestFaults:
    @pytest.mark.parametrize(
        ("text", "words"),
        [
            (prim("Mesh", "Bad", apis=MESH, meta="references = @gone.usda@"), "gone.usda"),
            (prim("Xform", "Bad", meta="payload = </Nowhere>"), "/Nowhere"),
            (prim("Mesh", "Bad", apis=MESH), "no points"),
            (prim("Mesh", "Bad", polygons([(0, 0, 0)], [(0, 1, 2)]), apis=MESH), "faceVertexIndices"),
            (prim("Sphere", "Bad", "double radius = 0", apis=(COLLIDER,)), "radius"),
            (prim("PointInstancer", "Bad", "int[] protoIndices = [3]"), "left out"),
            (joint("Fixed", "Bad", "/Gone", "/W/A"), "/Gone, which does not exist"),
            (prim("Xform", "Bad", "float physics:mass = 3"), "physics:mass"),
            (prim("BasisCurves", "Bad"), "not drawn"),
            (prim("PhysicsScene", "Bad"), "one world"),
        ],
    )
    def test_it_is_named_and_the_rest_loads(self, load, text, words):
        desc = load(prim("Xform", "W", box("A"), text))
        assert_noted(desc, "/W/Bad", words)
        assert list(bodies(desc)) == ["/W/A"] and joints(desc) == {}

    @pytest.mark.parametrize(
        "text",
        [
            box("Bad", "vector3f physics:velocity = (nan, 0, 0)"),
            joint("Revolute", "Bad", None, "/W/A", 'token physics:axis = "y"'),
            prim("Capsule", "Bad", 'token axis = "z"', apis=(COLLIDER,)),
            box(
                "Bad",
                "double3 xformOp:translate = (inf, 0, 0)",
                'token[] xformOpOrder = ["xformOp:translate"]',
            ),
            joint(
                "Distance",
                "Bad",
                None,
                "/W/A",
                "float physics:minDistance = 2\nfloat physics:maxDistance = 1",
            ),
        ],
    )
    def test_a_value_that_cannot_be_simulated_is_refused(self, load, text):
        with pytest.raises(cairn.InvalidFileError, match="stage.usda: /W/Bad: "):
            load(prim("Xform", "W", box("A"), text))

    def test_a_body_with_a_velocity_starts_awake(self, load):
        desc = load(box("A", "bool physics:startsAsleep = true\nvector3f physics:velocity = (2, 0, 0)"))
        assert_noted(desc, "/A", "awake")
        assert place(after(desc, 1), "A")[0, 3] == approx(2, abs=1e-3)

    def test_values_of_other_types_are_converted(self, load):
        values = "float radius = 2\ndouble physics:mass = 3\ndouble3 physics:velocity = (4, 0, 0)"
        desc = load(
            prim(
                "Sphere", "A", values, 'string physics:angularVelocity = "fast"', apis=(BODY, COLLIDER, MASS)
            )
        )
        body = bodies(desc)["/A"]
        assert (body.colliders[0].shape.radius, body.mass, body.linear_velocity[0]) == (2, 3, 4)
        assert [each.message.split()[0] for each in desc.notices] == ["physics:angularVelocity"]

    @pytest.mark.parametrize("contents", [b"", b"#usda 1.0\ndef Cube {", b"PXR-USDC" + bytes(100)])
    def test_a_broken_file_is_refused(self, tmp_path, contents):
        (tmp_path / "a.usd").write_bytes(contents)
        with pytest.raises(cairn.InvalidFileError, match="a.usd: OpenUSD cannot read it"):
            cairn.load_scene(tmp_path / "a.usd")
