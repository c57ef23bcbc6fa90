"""Robots as Isaac Sim saves them, and their drives as actuators."""

import math
from pathlib import Path

import cairn
import numpy as np
import pytest
from cairn import Control
from pytest import approx
from stages import MASS, ROOT, SI, box, joint, placed, prim

pytestmark = pytest.mark.skipif(
    not Path(cairn.__file__).with_name("cairn-usd").exists(), reason="no cairn-usd: run `scripts/setup usd`"
)


@pytest.fixture
def load(tmp_path):
    def run(*prims):
        still = prim("PhysicsScene", "S", "float physics:gravityMagnitude = 0")
        (tmp_path / "stage.usda").write_text(f"#usda 1.0\n(\n{SI}\n)\n{still}" + "".join(prims))
        return cairn.load_scene(tmp_path / "stage.usda")

    return run


def driven(kind, name, body0, body1, axis, *contents, apis=(), **fields):
    values = [f"float drive:{axis}:physics:{field} = {value}" for field, value in fields.items()]
    return joint(kind, name, body0, body1, *values, *contents, apis=(f"PhysicsDriveAPI:{axis}", *apis))


def link(name):
    return box(name, "float physics:mass = 6", "bool physics:collisionEnabled = false", apis=(MASS,))


def commanded(desc, signals):
    """The position and velocity of each actuator's degree of freedom, a second later."""
    scene = cairn.Scene(desc, device="cpu")
    ensemble, actuators = cairn.Ensemble(scene.world, 1), cairn.Actuators(scene)
    targets = ensemble.dof_targets.read()
    actuators.apply([signals], targets)
    ensemble.dof_targets.write(targets)
    for _ in range(100):
        ensemble.step(0.01)
    return ensemble.dof_states.read()[0, actuators.rows, :2]


def signals_of(desc):
    return {it.name: (Control(it.control), it.gain, it.low, it.high) for it in desc.actuators}


def test_drives_are_commanded_by_what_their_gains_act_on(load, tmp_path):
    desc = load(
        *map(link, "ABCD"),
        driven("Revolute", "servo", None, "/A", "angular", apis=(ROOT,), stiffness=100, damping=5),
        driven("Revolute", "wheel", None, "/B", "angular", apis=(ROOT,), damping=10),
        driven("Prismatic", "ram", None, "/C", "linear", apis=(ROOT,), maxForce=12),
        driven("Revolute", "door", None, "/D", "angular", stiffness=1),
    )
    assert cairn.Actuators(cairn.Scene(desc, device="cpu")).names == ["servo", "wheel", "ram"]
    servo, wheel, ram = commanded(desc, [0.5, 2, 100])
    assert (servo[0], wheel[1], ram[1]) == approx((0.5, 2, 12 / 6), rel=1e-3)

    assert not any("actuators" in it.message for it in cairn.save_usda(desc, tmp_path / "out.usda"))
    assert signals_of(cairn.load_scene(tmp_path / "out.usda")) == signals_of(desc)


@pytest.mark.parametrize(("free", "name"), [("rotY", "J"), ("transZ", "J"), ("rotX rotY", "J:rotY")])
def test_a_general_joint_has_an_actuator_for_each_driven_axis(load, free, name):
    held = [motion + axis for motion in ("trans", "rot") for axis in "XYZ" if motion + axis not in free]
    locks = [f"float limit:{axis}:physics:low = 1\nfloat limit:{axis}:physics:high = -1" for axis in held]
    apis = [ROOT, f"PhysicsDriveAPI:{held[0]}", *(f"PhysicsLimitAPI:{axis}" for axis in held)]
    general = driven("", "J", None, "/A", free.split()[-1], *locks, apis=apis, stiffness=1e4, damping=500)
    desc = load(link("A"), general)
    assert list(signals_of(desc)) == [name]
    assert commanded(desc, [0.3])[0, 0] == approx(0.3, abs=1e-3)


def test_actuators_run_from_the_root_outwards(load):
    sides = {"shin": "AD", "arm": "BC", "hand": "CE", "thigh": "BA"}
    hinges = [driven("Revolute", name, f"/{a}", f"/{b}", "angular") for name, (a, b) in sides.items()]
    desc = load(
        *map(link, "ABCDE"), *hinges, driven("Revolute", "waist", None, "/B", "angular", apis=(ROOT,))
    )
    actuators = cairn.Actuators(cairn.Scene(desc, device="cpu"))
    assert actuators.names == ["waist", "arm", "hand", "thigh", "shin"]
    assert list(actuators.rows) == [0, 1, 2, 3, 4]


def test_a_geared_motor_is_written_as_a_drive_without_its_gear(load, tmp_path):
    desc = load(link("A"), joint("Revolute", "J", None, "/A", apis=(ROOT,)))
    assert signals_of(desc) == {}
    desc.actuators.append(cairn.Actuator(joint=desc.find("J"), gain=150, low=-1, high=1))
    assert any("no gain or range" in it.message for it in cairn.save_usda(desc, tmp_path / "out.usda"))
    back = cairn.load_scene(tmp_path / "out.usda")
    assert signals_of(back) == {"J": (Control.EFFORT, 1, -math.inf, math.inf)}


@pytest.mark.parametrize(("stiffness", "damping"), [(1e15, 1e14), (3.4028235e38, 3.4028235e37)])
def test_huge_gains_keep_their_ratio(load, stiffness, damping):
    gains = {"stiffness": stiffness, "damping": damping, "maxForce": 1e20}
    unbreakable = "float physics:breakForce = 1e20"
    desc = load(link("A"), driven("Revolute", "J", None, "/A", "angular", unbreakable, apis=(ROOT,), **gains))
    (resolved,) = cairn.resolve(desc).joints
    assert resolved.desc.type.drive.damping / resolved.desc.type.drive.stiffness == approx(0.1)
    assert commanded(desc, [0.5])[0, 0] == approx(0.5, abs=1e-3)


@pytest.mark.parametrize("root", ["Xform", "base", "joint", None])
def test_a_fixed_base_stays_where_its_xform_puts_it(load, root):
    def apis(place):
        return (ROOT,) * (root == place)

    robot = prim(
        "Xform",
        "R",
        placed((3, 4, 1), (0, 0, 90)),
        box("base", apis=apis("base")),
        box("hand", placed((2, 0, 0))),
        joint("Prismatic", "J", "/R/base", "/R/hand", "point3f physics:localPos0 = (2, 0, 0)"),
        joint("Fixed", "root_joint", None, "/R/base", apis=apis("joint")),
        apis=apis("Xform"),
    )
    desc = load(robot)
    scene = cairn.Scene(desc, device="cpu")
    for _ in range(30):
        scene.step()
    hand = np.array(scene.current().world_matrix(desc.find("hand")))[12:15]
    assert (hand == approx((3, 6, 1), abs=1e-3)) == (root is not None)
    assert [it.subject for it in desc.notices] == ["/R/root_joint"] * (root is not None)
