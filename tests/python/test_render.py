import gc

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import DT, pile, puck_and_slider


def drifting(device):
    world, puck, _, _ = puck_and_slider(device)
    world.set_velocity(puck, cairn.Velocity((60, 0, 0)))
    return world, puck


def test_poses_matrices_and_bounds(device):
    world, puck = drifting(device)
    world.set_visuals([cairn.Visual(), cairn.Visual(puck, np.diag([2, 2, 2, 1]).ravel(), high=(1, 1, 1))])
    assert world.publish(on_host=True).matrices is None
    world.step(DT)
    poses = world.publish(on_host=True, matrices=True, bounds=True, alpha=0.25)

    assert poses.device == "cpu" and poses.current.shape == (poses.poses_per_world, 8)
    assert (poses.previous[puck.index, 0], poses.current[puck.index, 0]) == approx((0, 1))
    flags = cairn.PoseFlag.EXISTS | cairn.PoseFlag.ENABLED | cairn.PoseFlag.DYNAMIC
    assert poses.current[:, 3].view("int32")[puck.index] == flags
    assert list(poses.visual_bodies) == [cairn.NO_BODY, puck.index]
    moved = poses.matrices[1].reshape(4, 4).T @ (1, 0, 0, 1)
    assert moved == approx((2.25, 0, 0, 1))
    assert poses.bounds[1, [0, 4]] == approx((0, 3))
    assert (world.transfers().readbacks == 0) == (device == "cpu")


def test_views_are_read_only_follow_the_world_and_outlive_it():
    world, puck = drifting("cpu")
    current = world.publish().current
    world.step(DT)
    assert current[puck.index, 0] == 0
    world.publish()
    del world
    gc.collect()
    assert current[puck.index, 0] == approx(1)
    with pytest.raises(ValueError, match="read-only"):
        current[0] = 0


def test_publishing_into_the_callers_arrays():
    world, cubes = pile(3)
    own = np.zeros((cubes[-1].index + 1, 8), np.float32)
    poses = world.publish(current_into=own)
    assert own[1:, :3].any() and own.tobytes() == poses.current[: len(own)].tobytes()
    with pytest.raises(cairn.InvalidArgumentError, match="current_into has 32 bytes"):
        world.publish(current_into=own[:1])
    with pytest.raises(cairn.InvalidArgumentError, match="current_into is empty"):
        world.publish(current_into=own[:0])
    for wrong in (own.astype(float), own[:, ::2], poses.current, [0.0] * 99):
        with pytest.raises(TypeError, match="previous_into: expected a dense, writable array"):
            world.publish(previous_into=wrong)


def test_an_ensemble_publishes_all_of_its_worlds(device):
    world, puck = drifting("cpu")
    ensemble = cairn.Ensemble(world, 3, device=device)
    ensemble.set_visual(0, cairn.Visual(puck))
    ensemble.pause(1)
    ensemble.step(DT)
    poses = ensemble.publish(on_host=True)
    assert poses.worlds == 3 and poses.current[poses.visual_bodies, 0] == approx([1, 0, 1])
    with pytest.raises(cairn.InvalidArgumentError, match="through the ensemble"):
        ensemble.world(0).publish()


def test_poses_stay_on_cuda(require_device):
    world, puck = drifting(require_device("cuda"))
    world.step(DT)
    poses = world.publish()
    assert poses.device == "cuda" and poses.current.__dlpack_device__()[0] == 2
    with pytest.raises(cairn.InvalidArgumentError, match="on CUDA"):
        world.publish(current_into=np.zeros((99, 8), np.float32))

    torch = pytest.importorskip("torch", reason="torch is not installed")
    if not torch.cuda.is_available():
        pytest.skip("this PyTorch has no CUDA")
    own = torch.zeros((99, 8), device="cuda")
    world.publish(current_into=own, cuda_stream=torch.cuda.current_stream())
    assert own[puck.index, 0].item() == torch.from_dlpack(poses.current)[puck.index, 0].item() == approx(1)


def test_joints_and_many_bodies_are_described():
    world, puck, sled, rail = puck_and_slider()
    assert [desc.mass for desc in world.descriptions([sled, puck])] == [4, 2]
    joint = world.description(rail)
    assert (joint.a, joint.b, joint.frame_a.position) == (None, sled, (0, 5, 0))
    assert [freedom.limit.high for freedom in joint.type.linear] == [np.inf, 0, 0]
