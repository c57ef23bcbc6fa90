"""A Gymnasium vector environment. Importing this registers it as "cairn/CartPole-v0"."""

import math
from typing import Any

import numpy as np
from gymnasium import register, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._ensemble import Ensemble
from ._errors import InvalidArgumentError
from ._joints import Coordinate
from ._settings import DeviceOptionsLike
from .cart_pole import CartPole

type _Array = NDArray[Any]
type _Info = dict[str, Any]


class CartPoleVectorEnv(VectorEnv[_Array, ArrayLike, _Array]):
    """The task of Gymnasium's CartPole-v1, with one world of an ensemble for each environment.

    An observation is (x, x', θ, θ'). Action 0 pushes left and 1 right, and each step earns 1. The step after
    an episode's last ignores its action, earns nothing, and returns the next episode's first observation.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    DT = 0.02
    FORCE = 10.0
    MAX_POSITION = 2.4
    MAX_ANGLE = math.radians(12)

    def __init__(
        self, num_envs: int = 1, *, max_episode_steps: int = 500, device: DeviceOptionsLike = "cpu"
    ) -> None:
        self.num_envs, self.max_episode_steps = num_envs, max_episode_steps
        self.model = CartPole.build()
        self.ensemble = Ensemble(self.model.world, num_envs, device=device)

        bounds = np.array([2 * self.MAX_POSITION, np.inf, 2 * self.MAX_ANGLE, np.inf], np.float32)
        self.single_observation_space = spaces.Box(-bounds, bounds)
        self.single_action_space = spaces.Discrete(2)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._targets = self.ensemble.drive_targets.read()
        self._spread = (-0.05, 0.05)
        self._ended: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Array, _Info]:
        """Each number of a first observation is drawn from between the options "low" and "high"."""
        options = options or {}
        if unknown := options.keys() - {"low", "high"}:
            raise InvalidArgumentError(f"The options are 'low' and 'high', not {sorted(unknown)}")
        low, high = options.get("low", -0.05), options.get("high", 0.05)
        if not -math.inf < low <= high < math.inf:
            raise InvalidArgumentError(f"Nothing can be drawn from between {low} and {high}")
        super().reset(seed=seed)
        self._spread = (low, high)
        self._begin_episodes(np.arange(self.num_envs))
        self._ended = np.zeros(self.num_envs, bool)
        return self._observe(), {}

    def step(self, actions: ArrayLike) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        """Returns observations, rewards, terminations, truncations and an empty info."""
        if self._ended is None:
            raise ResetNeeded("Call reset() before step()")
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or not ((actions == 0) | (actions == 1)).all():
            raise InvalidArgumentError(f"Expected {self.num_envs} actions, each 0 or 1, got {actions!r}")

        self._targets[:, self.model.rail.index, Coordinate.X, 2] = np.where(actions, self.FORCE, -self.FORCE)
        self.ensemble.drive_targets.write(self._targets)
        self.ensemble.step(self.DT)
        playing = ~self._ended
        if not playing.all():
            self._begin_episodes(np.flatnonzero(self._ended))

        seen = self._observe()
        terminated = playing & ((abs(seen[:, 0]) > self.MAX_POSITION) | (abs(seen[:, 2]) > self.MAX_ANGLE))
        truncated = self.ensemble.steps.read() >= self.max_episode_steps
        self._ended = terminated | truncated
        return seen, playing.astype(np.float32), terminated, truncated, {}

    def _begin_episodes(self, worlds: NDArray[np.intp]) -> None:
        self.ensemble.reset(worlds.tolist())
        cart, pole = self.model.body_states(self.np_random.uniform(*self._spread, (len(worlds), 4)))
        states = self.ensemble.body_states.read()
        states[worlds, self.model.cart.index], states[worlds, self.model.pole.index] = cart, pole
        self.ensemble.body_states.write(states)
        self.ensemble.flush()

    def _observe(self) -> _Array:
        joints = self.ensemble.joint_states.read()
        rail = joints[:, self.model.rail.index, Coordinate.X, :2]
        hinge = joints[:, self.model.hinge.index, Coordinate.AROUND_X, :2]
        return np.concatenate([rail, hinge], axis=1)


register("cairn/CartPole-v0", vector_entry_point=f"{__name__}:CartPoleVectorEnv", max_episode_steps=500)
