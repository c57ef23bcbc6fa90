"""Learns to balance a pole by the policy gradient (REINFORCE; Williams, 1992), with NumPy alone."""

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Envs = VectorEnv[Array, NDArray[np.bool_], Array]

TYPICAL_SIZE = np.array([1, 1, 0.1, 1])  # of x, x', θ and θ'
DISCOUNT = 0.98
STRIDE = 0.6


def play(envs: Envs, weights: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """One episode in each environment. Returns each step's rewards, and gradients of the log chances."""
    seen, _ = envs.reset(seed=int(random.integers(2**31)))
    playing = np.ones(envs.num_envs, bool)
    rewards, gradients = [], []
    while playing.any():
        features = seen / TYPICAL_SIZE
        chance_of_right = 1 / (1 + np.exp(-features @ weights))
        right = random.random(envs.num_envs) < chance_of_right
        seen, reward, terminated, truncated, _ = envs.step(right)
        rewards.append(reward * playing)
        gradients.append(((right - chance_of_right) * playing)[:, None] * features)
        playing &= ~np.logical_or(terminated, truncated)
    return np.array(rewards), np.array(gradients)


def uphill(rewards: Array, gradients: Array) -> Array:
    """The direction that makes likelier those actions that did better than others at the same step."""
    returns = rewards.copy()
    for step in reversed(range(len(returns) - 1)):
        returns[step] += DISCOUNT * returns[step + 1]
    usual = returns.sum(axis=1, keepdims=True) / rewards.sum(axis=1, keepdims=True)
    direction: Array = np.einsum("se,sew->w", returns - usual, gradients)
    return direction / np.linalg.norm(direction)


def main() -> None:
    envs = gymnasium.make_vec("cairn.gym:cairn/CartPole-v0", num_envs=128)
    random, weights = np.random.default_rng(0), np.zeros(4)
    for lesson in range(60):
        rewards, gradients = play(envs, weights, random)
        score = rewards.sum(axis=0).mean()
        print(f"Lesson {lesson}: the pole stays up for {score:.0f} steps of 500")
        if score >= 490:
            break
        weights += STRIDE * uphill(rewards, gradients)


if __name__ == "__main__":
    main()
