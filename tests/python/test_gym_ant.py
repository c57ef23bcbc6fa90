import os
from pathlib import Path

import cairn
import numpy as np
import pytest
from cairn.ant import Ant
from pytest import approx

gymnasium = pytest.importorskip("gymnasium", reason="Gymnasium is not installed")

DATA = Path(os.environ.get("CAIRN_TEST_DATA", Path(__file__).parents[3] / "shared/data"))


def make(count, **options):
    return gymnasium.make_vec("cairn.gym:cairn/Ant-v0", count, **options)


@pytest.mark.filterwarnings("ignore::cairn.SceneWarning")
def test_the_model_is_gymnasiums():
    path = DATA / "robots/gymnasium/ant.xml"
    if not path.exists():
        pytest.skip(f"{path} is absent")
    try:
        scene = cairn.load(path, device="cpu")
    except cairn.Error as error:
        pytest.skip(str(error))
    ant, (theirs,) = Ant.build(), scene.world.articulations()
    angles = [0.1, 0.6, -0.2, -0.7, 0.3, -0.8, -0.4, 0.9]
    scene.world.set_dof_positions(theirs, angles)
    ant.world.set_dof_positions(ant.articulation, angles)
    assert ant.world.mass_matrix(ant.articulation) == approx(scene.world.mass_matrix(theirs), abs=1e-4)
    assert tuple(cairn.Actuators(scene).rows) == make(1).unwrapped.DRIVEN_DOFS


def test_a_start_is_near_the_standing_pose_and_falls_freely():
    envs = make(64)
    first, _ = envs.reset(seed=3)
    standing = [0.75, 1, 0, 0, 0, 0, 1, 0, -1, 0, -1, 0, 1]
    assert abs(first[:, :13] - standing).max() < 0.12
    assert (first[:, [0, *range(2, 27)]].std(axis=0) > 0.04).all()

    seen = envs.step(np.zeros((64, 8)))[0]
    high = first[:, 0] > 0.8
    assert (seen - first)[high, 15] == approx(-9.81 * 0.05, abs=0.01)
    assert (seen - first)[high, 5:13] == approx(0.05 * first[high, 19:], abs=2e-3)


def test_the_spin_is_in_the_torsos_axes():
    envs = make(1).unwrapped
    envs.reset()
    torso = envs.ensemble.body_states.numpy()[0, envs.model.torso.index]
    torso[:] = [0, 0, 0.9, *cairn.Quat.around((0, 0, 1), np.pi / 2), 0, 0, 0, 0, 0.5, 0]
    assert envs.step(np.zeros((1, 8)))[0][0, 16:19] == approx([0.5, 0, 0], abs=0.05)


def test_random_play_earns_and_ends_by_the_rules():
    envs = make(32, max_episode_steps=40)
    envs.action_space.seed(1)
    envs.reset(seed=1)
    torso = envs.unwrapped.ensemble.body_states.numpy()[:, envs.unwrapped.model.torso.index]
    ended, ages, ends = np.zeros(32, bool), np.zeros(32), np.zeros(2)
    for _ in range(150):
        actions, start = envs.action_space.sample(), torso[:, 0].copy()
        seen, rewards, terminated, truncated, _ = envs.step(actions)
        ages = np.where(ended, 0, ages + 1)
        earned = 1 + (torso[:, 0] - start) / 0.05 - 0.5 * (actions**2).sum(axis=1)
        assert seen in envs.observation_space
        assert rewards == approx(np.where(ended, 0, earned), abs=1e-4)
        assert terminated.tolist() == ((seen[:, 0] < 0.2) | (seen[:, 0] > 1)).tolist()
        assert truncated.tolist() == (ages == 40).tolist()
        assert abs(seen[:, 5:13:2]).max() < np.radians(33)
        ended = terminated | truncated
        ends += terminated.sum(), truncated.sum()
    assert (ends > 5).all()


def test_misuse_is_refused():
    envs = make(2)
    with pytest.raises(cairn.InvalidArgumentError, match="low"):
        envs.reset(options={"low": 0})
    envs.reset()
    for actions in np.zeros(8), np.zeros((2, 7)), np.full((2, 8), np.nan):
        with pytest.raises(cairn.InvalidArgumentError):
            envs.step(actions)
