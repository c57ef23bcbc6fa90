"""Reading and writing glTF."""

import json

import cairn
import pytest
from pytest import approx
from rigs import GRAVITY, pile

CRATE = "caisse à thé"


def document():
    def node(name, y, **physics):
        physics["collider"] = {"geometry": {"shape": 0}}
        return {"name": name, "translation": [0, y, 0], "extensions": {"KHR_physics_rigid_bodies": physics}}

    return {
        "asset": {"version": "2.0", "generator": "a test"},
        "extensionsUsed": ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"],
        "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [1, 1, 1]}}]}},
        "scenes": [{"nodes": [0, 1]}, {"nodes": [0]}],
        "nodes": [node("floor", 0), node(CRATE, 2, motion={})],
        "extras": {"kept": True},
    }


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "scène.gltf"
    path.write_text(json.dumps(document()))
    return path


def height_after(scene, steps):
    for _ in range(steps):
        scene.step()
    return scene.transform(CRATE).translation.y


def test_a_file_loads_in_one_call(file):
    assert height_after(cairn.load(file, device="cpu"), 90) == approx(1, abs=0.005)
    assert height_after(cairn.load(file, device="cpu", settings=cairn.Settings(gravity=(0, 0, 0))), 9) == 2


def test_some_settings_leave_the_others_as_the_file_has_them(file, tmp_path):
    desc = cairn.load_scene(file)
    desc.settings = cairn.Settings(gravity=(0, -2, 0))
    cairn.save_gltf(desc, tmp_path / "moon.glb")
    settings = cairn.load(tmp_path / "moon.glb", device="cpu", settings={"substeps": 8}).world.settings
    assert (settings.substeps, settings.gravity.y) == (8, -2)
    with pytest.raises(TypeError, match="subteps"):
        cairn.load(file, settings={"subteps": 8})


def test_a_file_loads_from_a_path_or_bytes_with_any_scene(file):
    for source in file, str(file), file.read_bytes():
        desc = cairn.load_gltf(source, scene=1)
        assert cairn.resolve(desc).body_nodes == [0]
    info = cairn.gltf_info(desc)
    assert (info.generator, info.scene) == ("a test", 1) and {each.support for each in info.extensions} == {
        "read"
    }
    assert cairn.gltf_info(cairn.SceneDesc()) is None


def test_a_plain_file_is_inferred_with_a_warning(tmp_path):
    desc = cairn.SceneDesc()
    cube = desc.meshes.append(cairn.SceneMesh(primitives=[cairn.tessellate(cairn.Box())]))
    desc.add_node(mesh=cube, transform=cairn.Transform(scale=(9, 1, 9)))
    desc.add_node(mesh=cube, name=CRATE, transform=cairn.Transform((0, 2, 0)))
    cairn.save_gltf(desc, tmp_path / "plain.glb")
    with pytest.warns(cairn.SceneWarning, match="1 dynamic, 0 kinematic and 1 static"):
        scene = cairn.load(tmp_path / "plain.glb", device="cpu", infer_bodies=True)
    assert height_after(scene, 90) == approx(1, abs=0.005)


def test_a_saved_scene_continues_and_keeps_the_rest_of_its_file(file):
    scene = cairn.load(file, device="cpu")
    height_after(scene, 10)
    assert cairn.save_gltf(scene.current(), file) == []
    assert json.loads(file.read_text())["extras"]["kept"]
    assert height_after(cairn.load(file, device="cpu"), 10) == approx(height_after(scene, 10), abs=1e-5)


def test_a_baked_scene_plays_without_physics(file):
    baked = cairn.bake(cairn.load(file, device="cpu"), steps=24, every=2)
    replay = cairn.Scene(cairn.load_gltf(cairn.to_glb(baked).bytes), device="cpu")
    assert replay.world.bodies() == [] and len(replay.description().animations[0].tracks[0].times) == 13
    assert height_after(replay, 18) == approx(2 - GRAVITY * 0.3**2 / 2, abs=0.01)


def test_a_behaviour_graph_exchanges_events():
    content = document()
    number = {"n": {"type": 0, "value": [0]}}
    event = {"configuration": {"event": {"value": [0]}}}
    answer = {"configuration": {"event": {"value": [1]}}, "values": {"n": {"node": 0, "socket": "n"}}}
    graph = {
        "types": [{"signature": "float"}],
        "variables": [{"type": 0, "value": [4]}],
        "events": [{"id": "ping", "values": number}, {"id": "pong", "values": number}],
        "declarations": [{"op": "event/receive"}, {"op": "event/send"}],
        "nodes": [{"declaration": 0, **event, "flows": {"out": {"node": 1}}}, {"declaration": 1, **answer}],
    }
    content["extensionsUsed"].append("KHR_interactivity")
    content["extensions"]["KHR_interactivity"] = {"graphs": [graph]}
    scene = cairn.Scene(cairn.load_gltf(json.dumps(content).encode()), device="cpu")
    running = cairn.behavior_graph(scene)
    scene.reset()
    running.send(cairn.GraphEvent("ping", {"n": [7]}))
    scene.step()
    assert running.take_output().events == [cairn.GraphEvent("pong", {"n": [7]})] and running.variable(0) == [
        4
    ]

    desc = scene.description()
    assert isinstance(desc.behaviors[0], cairn.Behavior)
    desc.behaviors = []
    scene.rebuild(desc)
    assert cairn.behavior_graph(scene) is None
    with pytest.raises(cairn.StaleHandleError):
        running.take_output()


def test_a_broken_absent_or_other_file_is_named(file):
    file.write_text(file.read_text()[:100])
    pile(1)[0].snapshot().save(file.with_name("pile"))
    for path in file, file.with_name("absent\udcff.glb"), file.with_name("pile"):
        with pytest.raises(cairn.InvalidFileError, match=file.parent.name):
            cairn.load(path)
