"""Gymnasium vector environments. Importing this registers "cairn/CartPole-v0" and "cairn/Ant-v0"."""

import math

import numpy as np
from gymnasium import register, spaces
from numpy.typing import NDArray

from ._ensemble import Ensemble
from ._episodes import Array, Episodes, Info
from ._errors import InvalidArgumentError
from ._joints import Coordinate
from ._settings import DeviceOptionsLike
from .ant import Ant
from .cart_pole import CartPole


class CartPoleVectorEnv(Episodes):
    """The task of Gymnasium's CartPole-v1.

    An observation is (x, x', θ, θ'). Action 0 pushes left and 1 right, and each step earns 1. Each number of
    a first observation is drawn from between the options "low" and "high" of `reset`.
    """

    DT = 0.02
    FORCE = 10.0
    MAX_POSITION = 2.4
    MAX_ANGLE = math.radians(12)

    def __init__(
        self, num_envs: int = 1, *, max_episode_steps: int = 500, device: DeviceOptionsLike = "cpu"
    ) -> None:
        self.model = CartPole.build()
        ensemble = Ensemble(self.model.world, num_envs, device=device)
        bounds = np.array([2 * self.MAX_POSITION, np.inf, 2 * self.MAX_ANGLE, np.inf], np.float32)
        super().__init__(ensemble, spaces.Box(-bounds, bounds), spaces.Discrete(2), max_episode_steps)
        self._targets = ensemble.drive_targets.read()
        self._spread = (-0.05, 0.05)

    def _take_options(self, options: Info) -> None:
        if unknown := options.keys() - {"low", "high"}:
            raise InvalidArgumentError(f"The options are 'low' and 'high', not {sorted(unknown)}")
        low, high = options.get("low", -0.05), options.get("high", 0.05)
        if not -math.inf < low <= high < math.inf:
            raise InvalidArgumentError(f"Nothing can be drawn from between {low} and {high}")
        self._spread = (low, high)

    def _draw_starts(self, worlds: NDArray[np.intp]) -> None:
        cart, pole = self.model.body_states(self.np_random.uniform(*self._spread, (len(worlds), 4)))
        states = self.ensemble.body_states.read()
        states[worlds, self.model.cart.index], states[worlds, self.model.pole.index] = cart, pole
        self.ensemble.body_states.write(states)

    def _play(self, actions: Array) -> Array:
        if actions.shape != (self.num_envs,) or not ((actions == 0) | (actions == 1)).all():
            raise InvalidArgumentError(f"Expected {self.num_envs} actions, each 0 or 1, got {actions!r}")
        self._targets[:, self.model.rail.index, Coordinate.X, 2] = np.where(actions, self.FORCE, -self.FORCE)
        self.ensemble.drive_targets.write(self._targets)
        self.ensemble.step(self.DT)
        return np.ones(self.num_envs)

    def _observe(self) -> Array:
        joints = self.ensemble.joint_states.read()
        rail = joints[:, self.model.rail.index, Coordinate.X, :2]
        hinge = joints[:, self.model.hinge.index, Coordinate.AROUND_X, :2]
        return np.concatenate([rail, hinge], axis=1)

    def _has_lost(self, seen: Array) -> Array:
        lost: Array = (abs(seen[:, 0]) > self.MAX_POSITION) | (abs(seen[:, 2]) > self.MAX_ANGLE)
        return lost


class AntVectorEnv(Episodes):
    """The task of Gymnasium's Ant-v4: to run along +x, with the torso from 0.2 to 1 m high.

    An observation is the torso's height and rotation (wxyz), 8 angles, the torso's velocity, its spin in its
    own axes, and 8 rates. An action a has 8 torques from -1 to 1. A step earns 1 + x' - |a|² / 2.
    """

    DT = 0.01
    FRAME_SKIP = 5
    GEAR = 150.0
    NOISE = 0.1
    HEALTHY_HEIGHTS = (0.2, 1.0)
    DRIVEN_DOFS = (6, 7, 0, 1, 2, 3, 4, 5)

    def __init__(
        self, num_envs: int = 1, *, max_episode_steps: int = 1000, device: DeviceOptionsLike = "cpu"
    ) -> None:
        self.model = Ant.build()
        ensemble = Ensemble(self.model.world, num_envs, device=device)
        observation, action = spaces.Box(-np.inf, np.inf, (27,)), spaces.Box(-1, 1, (8,))
        super().__init__(ensemble, observation, action, max_episode_steps)
        self._targets = ensemble.dof_targets.read()

    def _take_options(self, options: Info) -> None:
        if options:
            raise InvalidArgumentError(f"The ant takes no options, but got {sorted(options)}")

    def _draw_starts(self, worlds: NDArray[np.intp]) -> None:
        bodies, dofs = self.ensemble.body_states.read(), self.ensemble.dof_states.read()
        shifts = self.np_random.uniform(-self.NOISE, self.NOISE, (len(worlds), 15))
        speeds = self.np_random.normal(0, self.NOISE, (len(worlds), 14))
        bodies[worlds, self.model.torso.index] += np.hstack([shifts[:, :7], speeds[:, :6]])
        dofs[worlds, :, :2] += np.stack([shifts[:, 7:], speeds[:, 6:]], axis=2)
        self.ensemble.body_states.write(bodies)
        self.ensemble.dof_states.write(dofs)

    def _play(self, actions: Array) -> Array:
        if actions.shape != (self.num_envs, 8) or not np.isfinite(actions).all():
            raise InvalidArgumentError(f"Expected {self.num_envs} rows of 8 finite torques, got {actions!r}")
        self._targets[:, self.DRIVEN_DOFS, 2] = self.GEAR * actions.clip(-1, 1)
        self.ensemble.dof_targets.write(self._targets)
        start = self._torso()[:, 0]
        for _ in range(self.FRAME_SKIP):
            self.ensemble.step(self.DT)
        speed = (self._torso()[:, 0] - start) / (self.FRAME_SKIP * self.DT)
        rewards: Array = 1 + speed - 0.5 * np.square(actions).sum(axis=1)
        return rewards

    def _torso(self) -> Array:
        return self.ensemble.body_states.read()[:, self.model.torso.index]

    def _observe(self) -> Array:
        torso, dofs = self._torso(), self.ensemble.dof_states.read()
        axis, w, spin = torso[:, 3:6], torso[:, 6:7], torso[:, 10:]
        own_spin = spin + 2 * np.cross(axis, np.cross(axis, spin) - w * spin)
        return np.hstack([torso[:, 2:3], w, axis, dofs[:, :, 0], torso[:, 7:10], own_spin, dofs[:, :, 1]])

    def _has_lost(self, seen: Array) -> Array:
        low, high = self.HEALTHY_HEIGHTS
        return (seen[:, 0] < low) | (seen[:, 0] > high)


register("cairn/CartPole-v0", vector_entry_point=f"{__name__}:CartPoleVectorEnv", max_episode_steps=500)
register("cairn/Ant-v0", vector_entry_point=f"{__name__}:AntVectorEnv", max_episode_steps=1000)
