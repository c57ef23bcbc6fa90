"""What the Gymnasium environments share."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._ensemble import Ensemble

type Array = NDArray[Any]
type Info = dict[str, Any]


class Episodes(VectorEnv[Array, ArrayLike, Array], ABC):
    """One world of an ensemble for each environment.

    The step after an episode's last ignores its action, earns nothing, and returns the next episode's first
    observation. A world that fails ends its episode.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(
        self, ensemble: Ensemble, observation: spaces.Space[Any], action: spaces.Space[Any], max_steps: int
    ) -> None:
        self.ensemble, self.num_envs, self.max_episode_steps = ensemble, len(ensemble), max_steps
        self.single_observation_space, self.single_action_space = observation, action
        self.observation_space = batch_space(observation, self.num_envs)
        self.action_space = batch_space(action, self.num_envs)
        self._ages = np.zeros(self.num_envs, int)
        self._ended: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Begins an episode in every environment."""
        self._take_options(options or {})
        super().reset(seed=seed)
        self._begin_episodes(np.arange(self.num_envs))
        self._ended = np.zeros(self.num_envs, bool)
        return self._observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Returns observations, rewards, terminations, truncations and an empty info."""
        if self._ended is None:
            raise ResetNeeded("Call reset() before step()")
        rewards = self._play(np.asarray(actions))
        self._ages += 1
        playing = ~self._ended
        if not playing.all():
            self._begin_episodes(np.flatnonzero(self._ended))

        seen = self._observe()
        terminated = playing & (self._has_lost(seen) | (self.ensemble.failures.read() != 0))
        truncated = self._ages >= self.max_episode_steps
        self._ended = terminated | truncated
        return seen, np.where(playing, rewards, 0).astype(np.float32), terminated, truncated, {}

    def _begin_episodes(self, worlds: NDArray[np.intp]) -> None:
        self._ages[worlds] = 0
        self.ensemble.reset(worlds.tolist())
        self._draw_starts(worlds)
        self.ensemble.flush()

    @abstractmethod
    def _take_options(self, options: Info) -> None: ...

    @abstractmethod
    def _draw_starts(self, worlds: NDArray[np.intp]) -> None: ...

    @abstractmethod
    def _play(self, actions: Array) -> Array:
        """Steps the ensemble, and returns the rewards."""

    @abstractmethod
    def _observe(self) -> Array: ...

    @abstractmethod
    def _has_lost(self, seen: Array) -> Array: ...
