import math

import cairn
import numpy as np
import pytest
from pytest import approx

gymnasium = pytest.importorskip("gymnasium", reason="Gymnasium is not installed")


def make(count, **options):
    return gymnasium.make_vec("cairn.gym:cairn/CartPole-v0", count, **options)


def rates(state, force):
    """The textbook's equations without friction, for a cart of 1 kg and a rod of 0.1 kg and 1 m."""
    _, speed, angle, spin = state
    shared = (force + 0.05 * spin**2 * np.sin(angle)) / 1.1
    turning = (9.8 * np.sin(angle) - np.cos(angle) * shared) / (
        0.5 * (4 / 3 - 0.1 * np.cos(angle) ** 2 / 1.1)
    )
    return np.array([speed, shared - 0.05 * turning * np.cos(angle) / 1.1, spin, turning])


def advance(state, force, h=0.02):
    """By Runge and Kutta's rule of the fourth order."""
    k1 = rates(state, force)
    k2 = rates(state + h / 2 * k1, force)
    k3 = rates(state + h / 2 * k2, force)
    return state + h / 6 * (k1 + 2 * k2 + 2 * k3 + rates(state + h * k3, force))


def test_it_obeys_the_equations_of_motion(device):
    envs, random = make(32, device=device), np.random.default_rng(1)
    exact = envs.reset(seed=1)[0].T.astype(float)
    playing, compared = np.ones(32, bool), 0
    for _ in range(25):
        actions = random.integers(2, size=32)
        seen, _, terminated, _, _ = envs.step(actions)
        exact = advance(exact, 20 * actions - 10)
        # A push changes x' by 0.195 and θ' by 0.29 in each step.
        error = abs(seen - exact.T)[playing]
        assert (error < [0.006, 0.001, 0.01, 0.005]).all(), error.max(axis=0)
        compared += playing.sum()
        playing &= ~terminated
    assert compared > 500


def test_a_seed_fixes_all_that_follows():
    def play(envs, seed):
        return [envs.reset(seed=seed)[0].tolist(), *(envs.step([1] * 4)[0].tolist() for _ in range(30))]

    envs = make(4)
    assert play(envs, 5) == play(make(4), 5) != play(envs, 6)
    assert play(envs, 5) == play(make(4), 5)


def test_an_episode_begins_in_the_step_after_the_last_one_ends():
    envs = make(16, max_episode_steps=12)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    reference = gymnasium.make_vec("CartPole-v1", 16)
    assert (envs.observation_space, envs.action_space) == (
        reference.observation_space,
        reference.action_space,
    )

    envs.action_space.seed(2)
    envs.reset(seed=2)
    ended, ages, ends = np.zeros(16, bool), np.zeros(16), np.zeros(2)
    for _ in range(100):
        seen, rewards, terminated, truncated, _ = envs.step(envs.action_space.sample())
        ages = np.where(ended, 0, ages + 1)
        assert seen in envs.observation_space
        assert rewards.tolist() == (~ended).tolist()
        assert (abs(seen[ended]) <= 0.05).all()
        assert terminated.tolist() == (abs(seen[:, 2]) > math.radians(12)).tolist()
        assert truncated.tolist() == (ages == 12).tolist()
        ended = terminated | truncated
        ends += terminated.sum(), truncated.sum()
    assert (ends > 10).all()


def test_the_cart_may_not_leave_the_track():
    envs = make(1)
    assert envs.reset(options={"low": 0.1, "high": 0.1})[0] == approx(0.1, rel=1e-5)
    model = envs.unwrapped.model
    states = envs.unwrapped.ensemble.body_states.numpy()
    states[:, model.cart.index], states[:, model.pole.index] = model.body_states([[2.39, 1, 0, 0]])
    assert envs.step([1])[2].tolist() == [True]


def test_misuse_is_refused():
    envs = make(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 1])
    envs.reset()
    for actions in [0], [0, 2], [0.5, 1], 1:
        with pytest.raises(cairn.InvalidArgumentError):
            envs.step(actions)
