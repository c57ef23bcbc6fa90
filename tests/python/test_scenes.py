"""Scene descriptions, and scenes in motion."""

import copy
import dataclasses
import gc
import pickle
import threading
import weakref

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import DT, GRAVITY, pile, python


@pytest.fixture
def desc():
    desc = cairn.SceneDesc()
    desc.add_collider(desc.add_node(name="floor"), cairn.Plane())
    place = cairn.Transform((0, 10, 0), scale=(2, 2, 2))
    desc.add_node(name="ball", transform=place, body=cairn.NodeBody())
    desc.add_collider("ball", cairn.ColliderDesc(cairn.Sphere(0.5), reports=cairn.Reports(touch=True)))
    return desc


@pytest.fixture
def scene(desc):
    return cairn.Scene(desc, device="cpu")


def advance(scene, steps):
    for _ in range(steps):
        scene.step()


def height(scene, node="ball"):
    return scene.transform(node).translation.y


def test_a_scaled_ball_falls_and_rests_on_its_radius(desc, device):
    scene = cairn.Scene(desc, device=device)
    advance(scene, 60)
    assert scene.time == approx(1) and height(scene) == approx(10 - GRAVITY / 2, abs=0.03)
    advance(scene, 60)
    top = scene.world_matrices()[1].reshape(4, 4).T @ (0, 1, 0, 1)
    assert top == approx((0, 3, 0, 1), abs=0.01)
    assert scene.path_of(scene.node(scene.body("ball"))) == "/ball"
    assert scene.node(scene.colliders("floor")[0]) == 0 and scene.node(scene.world.add_body()) is None


def test_lists_change_their_description_in_place(desc):
    twin = copy.copy(desc)
    assert desc.materials.append(cairn.Material(friction=0.25)) == 2 and desc.materials[-1].friction == 0.25
    desc.nodes[0] = dataclasses.replace(desc.nodes[0], name="ground")
    desc.edit_node("ball", parent=0)
    assert desc.find("/ground/ball") == 1 and desc.find_all("floor") == []
    assert [node.name for node in twin.nodes] == ["floor", "ball"] and len(twin.materials) == 2
    twin.nodes = desc.nodes
    assert twin.nodes == desc.nodes and pickle.loads(pickle.dumps(desc.nodes[1])) == desc.nodes[1]
    desc.nodes = desc.nodes[:1]
    assert repr(desc) == "<cairn.SceneDesc of 1 nodes>"
    with pytest.raises(IndexError, match="no item 1"):
        desc.nodes[1]


def test_a_wrong_value_is_named_and_changes_nothing(desc):
    before = list(desc.nodes)
    with pytest.raises(
        cairn.InvalidArgumentError, match=r"NodeDesc.colliders\[0\].fit: expected a cairn.Fit"
    ):
        desc.edit_node("ball", colliders=[cairn.FromNode(fit="snug")])
    with pytest.raises(TypeError, match="NodeDesc.name"):
        desc.nodes.append(cairn.NodeDesc(name=3))
    with pytest.raises(cairn.InvalidArgumentError, match=r"positions: expected the shape \(n, 3\)"):
        desc.meshes.append(cairn.SceneMesh(primitives=[cairn.Primitive(np.eye(2))]))
    for node in "boat", 7:
        with pytest.raises(cairn.InvalidArgumentError, match="no node"):
            desc.edit_node(node, name="")
    assert desc.nodes == before and not desc.meshes
    desc.edit_node("ball", mesh=3)
    with pytest.raises(cairn.InvalidArgumentError, match='/nodes/1 "ball": mesh is 3'):
        cairn.Scene(desc, device="cpu")


def test_meshes_cross_as_arrays(desc):
    arrays = {
        "normals": np.eye(3),
        "texcoords": np.eye(3, 2),
        "colors": np.eye(3, 4),
        "positions": 2 * np.eye(3),
    }
    triangle = cairn.Primitive(**arrays, indices=[[0, 1, 2]], morph_targets=[-np.eye(3)])
    desc.meshes.append(cairn.SceneMesh(primitives=[triangle]))
    back = desc.meshes[0].primitives[0]
    assert all(np.array_equal(getattr(back, name), array) for name, array in arrays.items())
    assert back.indices.tolist() == [0, 1, 2] and np.array_equal(back.morph_targets, [-np.eye(3)])
    with pytest.raises(ValueError, match="read-only"):
        back.positions[0] = 0
    desc.appearances.append(cairn.Appearance(color=(1, 0.5, 0, 1), texture=cairn.Texture(b"\0\xff")))
    assert desc.appearances[0].color.g == 0.5 and desc.appearances[0].texture.bytes == b"\0\xff"
    assert np.linalg.norm(cairn.tessellate(cairn.Sphere(2)).positions, axis=1) == approx(2)


def test_resolve_gives_bodies_and_joints_for_a_world(desc, world):
    desc.edit_node("ball", transform=cairn.Transform((0, 10, 0), scale=(1, 2, 1)))
    rope = cairn.ComposedJoint([cairn.AxisLimit((True, True, True), limit=cairn.Limit(0, 3))])
    desc.add_node(
        transform=cairn.Transform((0, 10, 0)), joints=[cairn.NodeJoint(1, desc.joint_rules.append(rope))]
    )
    resolved = cairn.resolve(desc)
    assert str(resolved.notices[0]).startswith('/nodes/1 "ball": the sphere is scaled unevenly')
    bodies = world.add_bodies(resolved.bodies)
    world.add_joints(resolved.joints, bodies)
    for _ in range(90):
        world.step(DT)
    assert world.pose(bodies[1]).position.y == approx(7, abs=0.01)
    with pytest.raises(cairn.InvalidArgumentError, match="unevenly"):
        cairn.resolve(desc, exact=True)


def test_a_world_becomes_a_scene():
    world, cubes = pile(3)
    scene = cairn.Scene(cairn.describe(world), device="cpu")
    assert scene.transform(3).translation == approx(world.pose(cubes[2]).position)


def test_update_takes_whole_steps_and_drops_the_excess(scene):
    update = scene.update(2.5 * DT)
    assert (update.steps, update.alpha, update.dropped) == approx((2, 0.5, 0))
    assert scene.update(1).steps == 4


def test_an_animation_owns_a_body_until_it_stops(desc):
    lift = cairn.Track("/nodes/1/translation", times=[0, 1], values=[(0, 10, 0), (0, 12, 0)])
    desc.animations.append(cairn.Animation(tracks=[lift]))
    scene = cairn.Scene(desc, device="cpu")
    scene.play(0, speed=2)
    advance(scene, 15)
    assert scene.owner("ball") == "animation" and height(scene) == approx(11, abs=1e-3)
    assert scene.animation(0) == cairn.AnimationState("playing", approx(0.5), 1)
    scene.stop(0)
    assert scene.owner("ball") == cairn.Owner.PHYSICS
    assert scene.world.velocity(scene.body("ball")).linear.y == approx(4, abs=1e-3)
    scene.set_owner("ball", "scene")
    advance(scene, 5)
    assert height(scene) == approx(11, abs=1e-3)
    scene.set_owner("ball", None)
    assert scene.owner("ball") == "physics"


def test_properties_go_by_pointer(scene):
    scene.set("/nodes/1/motion/mass", 3)
    scene.set("/nodes/1/translation", np.array([1, 2, 3]))
    body = scene.body("ball")
    assert scene.world.mass_properties(body).mass == 3 and scene.world.pose(body).position == (1, 2, 3)
    assert scene.get("/nodes/1/scale") == [2, 2, 2] and scene.property_info("/nodes/9/scale") is None
    assert scene.property_info("/nodes/1/scale") == cairn.PropertyInfo("float3", writable=True)


def test_revisions_keep_the_world_object(scene):
    world = scene.world
    advance(scene, 30)
    capture, then = scene.capture(), height(scene)
    twin = scene.clone("ball", None, cairn.Transform((5, 1, 0)))
    advance(scene, 10)
    assert scene.body(twin) in world
    scene.restore(capture)
    assert height(scene) == then and len(world.bodies()) == 2

    changed = scene.description()
    changed.add_node(name="marker")
    scene.rebuild(changed)
    assert height(scene) == approx(then) and len(scene.attachments()) == 3
    scene.reset()
    assert height(scene) == 10 and scene.revision == cairn.Scene(changed, device="cpu").revision + 4


def test_a_world_outlives_its_scene(desc):
    world = cairn.Scene(desc, device="cpu").world
    gc.collect()
    assert cairn.Queries(world).closest(cairn.Ray((0, 20, 0), (0, -1, 0))).distance == approx(9)


def test_callbacks_can_use_their_scene(scene):
    def hover(scene):
        body = scene.body("ball")
        scene.world.apply_force(body, (0, GRAVITY * scene.world.mass_properties(body).mass, 0))
        if scene.time > 0.5:
            scene.remove_callback(hovering)

    landings = []
    hovering = scene.before_step(hover)
    scene.after_step(lambda scene, events: landings.extend(scene.time for _ in events.contacts))
    advance(scene, 30)
    assert height(scene) == approx(10, abs=1e-3)
    advance(scene, 120)
    assert landings == [approx(0.5 + (2 * 9 / GRAVITY) ** 0.5, abs=4 * DT)]


def test_an_exception_in_a_callback_reaches_the_caller(scene):
    for callback, error in (
        (lambda _: 1 / 0, ZeroDivisionError),
        (cairn.Scene.step, cairn.InvalidArgumentError),
    ):
        number = scene.before_step(callback)
        with pytest.raises(error):
            scene.update(1)
        scene.remove_callback(number)
    scene.step()
    assert scene.time == approx(DT)


def test_a_scene_that_its_callback_holds_is_collected(desc):
    def make():
        scene = cairn.Scene(desc, device="cpu")
        scene.before_step(lambda _: scene.time)
        return weakref.ref(scene)

    reference = make()
    gc.collect()
    assert reference() is None


def test_another_thread_can_read_while_callbacks_run(scene):
    heights, done = [], threading.Event()

    def watch():
        while not done.is_set():
            heights.append(scene.world.pose(scene.body(1)).position.y)

    scene.before_step(lambda scene: done.wait(0.001))
    watcher = threading.Thread(target=watch)
    watcher.start()
    advance(scene, 60)
    done.set()
    watcher.join()
    assert len(set(heights)) > 1 and heights == sorted(heights, reverse=True)


def test_the_interpreter_can_exit_during_a_callback():
    program = """
        import threading, time, cairn
        scene, started = cairn.Scene(cairn.SceneDesc(), device="cpu"), threading.Event()
        scene.before_step(lambda _: (started.set(), time.sleep(0.001)))
        threading.Thread(target=lambda: [scene.step() for _ in iter(int, 1)], daemon=True).start()
        print(started.wait())
    """
    assert python(program) == "True"
