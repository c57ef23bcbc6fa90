"""The package keeps up with the public headers, which these tests read."""

import dataclasses
import enum
import math
import re
from pathlib import Path

import cairn
import pytest

HEADERS = Path(__file__).parents[2] / "include/cairn"
SOURCES = [path.read_text() for path in sorted(HEADERS.glob("*.hpp"))]
TEXT = re.sub(r"//.*", "", "".join(source for source in SOURCES if "namespace cairn {" in source))

# What has another name, or another place.
COUNTERPARTS = {
    "Vec3d": "Vec3",
    "contains": "__contains__",
    "size": "__len__",
    "World.set_settings": "settings",
    "World.set_origin": "origin",
    "World.set_medium": "medium",
    "World.set_wind": "wind",
    "World.set_heat": "heat",
    "Batch.set_budget": "budget",
    "Snapshot.bytes": "__bytes__",
    "Recording.bytes": "__bytes__",
    "TriangleMesh.options": "triangle_materials",
    "HeightField.description": "heights",
    "VoxelGrid.description": "voxels",
    "VoxelGrid.size": "size",
    "Ensemble.read": "SharedArray.read",
    "Ensemble.write": "SharedArray.write",
    "RaySensor.read_distances": "SharedArray.read",
    "Error.code": "InvalidFileError.code",
    "Scene.property": "property_info",  # `property` would hide the built-in in the stub.
    "ArrayView": "SharedArray",
    "SceneDesc": "SceneDesc",  # A class, whose lists are changed in place.
    "RenderPoses": "RenderPoses",  # Its buffers become arrays, and so do not cross as fields do.
}
# Structs whose fields are the parameters of one call.
KEYWORDS = {
    "WorldOptions": "World.__init__",
    "HullOptions": "Hull.__init__",
    "MeshOptions": "TriangleMesh.__init__",
    "HeightFieldDesc": "HeightField.__init__",
    "VoxelGridDesc": "VoxelGrid.__init__",
    "DecomposeOptions": "decompose",
    "GltfOptions": "load_gltf",
    "LoadOptions": "load_scene",
    "ResolveOptions": "resolve",
    "SceneOptions": "Scene.__init__",
    "BakeOptions": "bake",
    "RecordingOptions": "World.start_recording",
    "PublishOptions": "World.publish",
    "BatchOptions": "Batch.__init__",
    "GroupLimits": "Batch.plan",
}
LEFT_OUT = {
    *["JobSystem", "DeviceOptions.jobs"],  # Python has no threads worth lending.
    *["HeightFieldDesc.rows", "HeightFieldDesc.columns", "VoxelGridDesc.size"],  # The shapes of arrays.
    # No Python library draws with the package's own copy of wgpu-native, so its handles would be of no use.
    *["WebGpu", "DeviceOptions.webgpu", "PublishOptions.renderer", "World.webgpu", "Ensemble.webgpu"],
    *["World.begin_encoding", "World.end_encoding", "Ensemble.begin_encoding", "Ensemble.end_encoding"],
    # Arrays, their rows, and what an array knows itself.
    *["RenderBuffer", "RenderPose", "RenderBounds", "RenderVertex", "RenderParticle"],
    *["RenderPoses.gpu", "RenderPoses.cuda_stream", "RenderPoses.owner"],
    # For the engine's own use.
    "SceneDesc.source",
    # Python's geometry is never empty.
    *[f"{name}.empty" for name in ["Hull", "TriangleMesh", "HeightField", "VoxelGrid", "DeformableMesh"]],
    # Python has callbacks and `behavior_graph`, and no behaviours of its own.
    *["Behavior", "Scene.behaviors"],
    "to_string",  # The enums are strings.
}


def declared(keyword):
    """The body of each type, up to its private part."""
    found = re.findall(rf"^{keyword} (\w+)[^;{{]*{{(?:([^\n]*)}};|(.*?)^(?:private:|}};))", TEXT, re.M | re.S)
    return {name: one_line or lines for name, one_line, lines in found if name not in LEFT_OUT}


def fields_of(name):
    """The struct's fields, each with the text of its default."""
    fields = {}
    for line in re.findall(r"^    (?!friend|static|\[\[| )([^(\n]+);", STRUCTS[name], re.M):
        for field, assigned, braced in re.findall(r"(\w+)(?: = ([^,]+)|({[^}]*}))", line):
            if f"{name}.{field}" not in LEFT_OUT:
                fields[field] = assigned or braced
    return fields


def in_python(text):
    for old, new in [
        (r"(?<=\d)f", ""),
        ("identity_matrix", "cairn.IDENTITY_MATRIX"),
        (r"~std::uint64_t\{0\}", "2**64 - 1"),
        (r"\.\w+ = ", ""),
        ("{", "("),
        ("}", ",)"),
    ]:
        text = re.sub(old, new, text)
    text = re.sub(r"(\w+)::(\w+)", lambda match: f"cairn.{match[1]}.{upper_case(match[2])}", text)
    return eval(text, {"cairn": cairn, "infinity": math.inf, "true": True, "false": False})


def upper_case(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper().replace("WEB_GPU", "WEBGPU")


def find(path):
    found = cairn
    for name in path.split("."):
        found = getattr(found, name)
    return found


CLASSES, STRUCTS, ENUMS = declared("class"), declared("struct"), declared("enum class")


def methods_of(name):
    methods = set(re.findall(r"^    (?! )[^(=\n]*[ &*](\w+)\(", CLASSES[name], re.M))
    return {method for method in methods - {name} if f"{name}.{method}" not in LEFT_OUT}


def test_the_headers_are_understood():
    assert {"step", "settings", "take_events", "snapshot"} <= methods_of("World")
    assert methods_of("Queries") == {"closest", "any", "all"}
    assert fields_of("Quat") == {"x": "0", "y": "0", "z": "0", "w": "1"}
    assert len(fields_of("BodyDesc")) > 20 and fields_of("FixedJoint") == {} and "Phase" in ENUMS


@pytest.mark.parametrize("name", CLASSES)
def test_every_method_has_a_counterpart(name):
    for method in methods_of(name):
        counterpart = COUNTERPARTS.get(f"{name}.{method}", COUNTERPARTS.get(method, method))
        owner, _, member = counterpart.rpartition(".")
        assert hasattr(find(owner or name), member), f"{name}::{method} is not in Python"


def test_every_function_has_a_counterpart():
    functions = set(re.findall(r"^(?![ #]|template|concept)[^(=\n]* (\w+)\(", TEXT, re.M))
    assert "devices" in functions and functions - LEFT_OUT <= set(cairn.__all__)


@pytest.mark.parametrize("name", ENUMS)
def test_every_enum_has_the_same_members_in_the_same_order(name):
    members = list(find(name))
    assert [member.name for member in members] == [
        upper_case(each) for each in re.findall(r"\w+", ENUMS[name])
    ]
    if isinstance(members[0], enum.IntEnum):
        assert members == list(range(len(members)))


@pytest.mark.parametrize("name", sorted(STRUCTS.keys() - {"ArrayView", "SceneDesc"}))
def test_every_struct_has_the_same_fields_and_defaults(name):
    fields = fields_of(name)
    if name in KEYWORDS:
        assert [field for field in fields if f" {field}: " not in find(KEYWORDS[name]).__doc__] == []
        return
    record = find(COUNTERPARTS.get(name, name))
    if issubclass(record, tuple):
        defaults = record._field_defaults
    else:
        defaults = {field.name: field.default for field in dataclasses.fields(record)}
    assert list(defaults) == list(fields)
    for field, default in defaults.items():
        if default is not dataclasses.MISSING and fields[field] != "{}":
            plain = dataclasses.astuple(default)[:2] if isinstance(default, cairn.Limit) else default
            assert plain == in_python(fields[field]), field


def test_a_scene_description_has_every_field():
    assert {field for field in fields_of("SceneDesc") if not hasattr(cairn.SceneDesc, field)} == set()


def test_every_field_crosses_to_python():
    sources = "".join(path.read_text() for path in (HEADERS.parents[1] / "bindings/python/src").iterdir())
    listed = {
        name: re.findall(r"\w+", rest)
        for name, rest in re.findall(r"CAIRN_STRUCT\(\w+, (\w+),([^)]*)\);", sources)
    }
    for name in STRUCTS.keys() - KEYWORDS.keys() - COUNTERPARTS.keys():
        assert listed.get(name) == list(fields_of(name)), name
