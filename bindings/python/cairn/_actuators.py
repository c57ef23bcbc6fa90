"""From a robot's control signals to the targets of its drives."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._articulations import Control
from ._core import Scene
from ._errors import InvalidArgumentError


class Actuators:
    """A scene's actuators, in their order, for an ensemble of its world.

    Signal i, clamped from `low[i]` to `high[i]` and times `gains[i]`, is the target at
    `dof_targets[:, rows[i], columns[i]]`. Code that stays on a GPU can index a view of that array so.
    """

    def __init__(self, scene: Scene) -> None:
        actuators = list(scene.description().actuators)
        self.names = [it.name for it in actuators]
        self.rows = np.array(scene.actuator_rows(), np.intp)
        self.columns = np.array([list(Control).index(Control(it.control)) for it in actuators], np.intp)
        self.gains = np.array([it.gain for it in actuators], np.float32)
        self.low = np.array([it.low for it in actuators], np.float32)
        self.high = np.array([it.high for it in actuators], np.float32)

    def __len__(self) -> int:
        return len(self.names)

    def apply(self, signals: ArrayLike, targets: NDArray[np.float32]) -> None:
        """Puts signals (world, actuator) into `targets`, a view or copy of `Ensemble.dof_targets`.

        Those of actuators that share a target add up.
        """
        signals = np.asarray(signals)
        if signals.shape != (len(targets), len(self)):
            raise InvalidArgumentError(
                f"Expected signals of shape {len(targets), len(self)}, got {signals.shape}"
            )
        places = (slice(None), self.rows, self.columns)
        targets[places] = 0
        np.add.at(targets, places, self.gains * signals.clip(self.low, self.high))  # type: ignore[arg-type]
