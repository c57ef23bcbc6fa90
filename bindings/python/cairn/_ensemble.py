"""Many independent worlds that step together."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Field, SharedArray
from ._core import Snapshot, World
from ._dlpack import Memory
from ._errors import InvalidArgumentError
from ._settings import DeviceOptionsLike, StageTime
from ._streams import Streams, handle_of


@dataclass(frozen=True, slots=True, kw_only=True)
class EnsembleOptions:
    """The keywords of `Ensemble`. The counts are the room in each world. None of them changes a result."""

    device: DeviceOptionsLike = "auto"
    pairs: int = 0
    """0 estimates it."""
    contacts: int = 0
    """0 estimates it."""
    events: int = 256
    """A cap on unread events."""
    bodies: int = 0
    """Rows of the shared arrays, for more bodies than the worlds have when those are first used."""
    joints: int = 0
    dofs: int = 0
    """Likewise."""
    grow: bool = True
    """If false, a world that needs more pairs or contacts fails, and `step` never waits for the device."""
    max_bytes: int = 0
    """A cap on the device memory of all worlds together; 0 for none."""


class Keywords(TypedDict, total=False):
    """The same, as type checkers need them."""

    device: DeviceOptionsLike
    pairs: int
    contacts: int
    events: int
    bodies: int
    joints: int
    dofs: int
    grow: bool
    max_bytes: int


class Failure(IntEnum):
    """Why a world has stopped. It stays as it is until it is reset, restored or copied over."""

    NONE = 0
    NOT_FINITE = 1
    """A shared array gave it a value that is not finite or out of range, or it diverged."""
    OUT_OF_PAIRS = 2
    """It needed more than `pairs`, and could not grow."""
    OUT_OF_CONTACTS = 3


@dataclass(frozen=True, slots=True)
class WorldStatus:
    """How one of an ensemble's worlds fares."""

    steps: int
    """Its own count, which a reset takes back."""
    resets: int
    paused: bool
    active: bool
    """Whether the last step had work to do in it."""
    failure: Failure
    needed: int
    """The pairs or contacts that it failed for lack of."""
    has_events: bool
    """If false, its `take_events` need not be called."""


@dataclass(frozen=True, slots=True)
class EnsembleStats:
    """What an ensemble holds and does."""

    steps: int
    worlds: int
    active_worlds: int
    """In the last step."""
    paused_worlds: int
    failed_worlds: int
    bodies: int
    """This and the next four are sums over the worlds, as in `Stats`."""
    awake_bodies: int
    joints: int
    pairs: int
    contacts: int
    repeated_steps: int
    memory_bytes: int
    stages: list[StageTime]


class Ensemble(_core.Ensemble):
    """Worlds that never meet, though they lie at the same coordinates.

    Each behaves, bit for bit, as it would alone. A body's or joint's row in the arrays is its handle's
    `index`. An array costs nothing until it is first asked for.
    """

    def __init__(
        self, prototype: World | Snapshot, count: int | None = None, **options: Unpack[Keywords]
    ) -> None:
        """Makes `count` copies of a world or, with no count, resumes a snapshot of an ensemble.

        The prototype's handles name the same things in each copy. `EnsembleOptions` lists the keywords.
        """
        if isinstance(prototype, Snapshot):
            super().__init__(prototype, count, EnsembleOptions(**options))
        elif count is None:
            raise InvalidArgumentError("An ensemble of copies of a world needs their count")
        else:
            super().__init__(prototype, count, EnsembleOptions(**options))
        self._streams = Streams()
        self._shared: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<cairn.Ensemble of {len(self)} worlds on {self.device.kind}>"

    def array(self, field: Field | str) -> SharedArray:
        """The array that the property of that name gives."""
        if field not in self._shared:
            self._shared[field] = self._share(field)
        memory: Memory = self._shared[field]

        def read() -> NDArray[Any]:
            values = np.empty(memory.shape, memory.dtype)
            self._read(field, values)
            return values

        return SharedArray(str(field), memory, self, self._streams, read)

    @property
    def body_states(self) -> SharedArray:
        """(world, body, 13): position, rotation, linear and angular velocity. May be written."""
        return self.array(Field.BODY_STATES)

    @property
    def body_forces(self) -> SharedArray:
        """(world, body, 6) to write: a force and a torque that act in every step, until a reset."""
        return self.array(Field.BODY_FORCES)

    @property
    def joint_states(self) -> SharedArray:
        """(world, joint, `Coordinate`, 3) to read: position, velocity and the drive's force."""
        return self.array(Field.JOINT_STATES)

    @property
    def drive_targets(self) -> SharedArray:
        """(world, joint, `Coordinate`, 3) to write: a drive's position, velocity and effort."""
        return self.array(Field.DRIVE_TARGETS)

    @property
    def dof_states(self) -> SharedArray:
        """(world, dof, 3): position, velocity and the drive's force. The first two may be written."""
        return self.array(Field.DOF_STATES)

    @property
    def dof_targets(self) -> SharedArray:
        """(world, dof, 3) to write: a drive's position, velocity and effort."""
        return self.array(Field.DOF_TARGETS)

    @property
    def mass_matrices(self) -> SharedArray:
        """(world, column, column) to read: each articulation's `World.mass_matrix`, along the diagonal."""
        return self.array(Field.MASS_MATRICES)

    @property
    def jacobians(self) -> SharedArray:
        """(world, body, 6, column) to read: each link's `World.jacobian`."""
        return self.array(Field.JACOBIANS)

    @property
    def vehicle_controls(self) -> SharedArray:
        """(world, vehicle, 5) to write: throttle, brake, handbrake, steering and gear. They are clamped."""
        return self.array(Field.VEHICLE_CONTROLS)

    @property
    def vehicle_states(self) -> SharedArray:
        """(world, vehicle, 4) to read: speed, engine speed, gear, and the steering that it has reached."""
        return self.array(Field.VEHICLE_STATES)

    @property
    def wheel_states(self) -> SharedArray:
        """(world, vehicle, wheel, 6) to read: spin, steering, compression, load, slip ratio and angle."""
        return self.array(Field.WHEEL_STATES)

    @property
    def character_velocities(self) -> SharedArray:
        """(world, character, 3) to write: the velocity of `World.walk`."""
        return self.array(Field.CHARACTER_VELOCITIES)

    @property
    def character_states(self) -> SharedArray:
        """(world, character, 7) to read: velocity, the ground's normal, and the place of its `Footing`."""
        return self.array(Field.CHARACTER_STATES)

    @property
    def reset_mask(self) -> SharedArray:
        """(world,) integers to write: those that are not zero choose the worlds of `reset_masked`."""
        return self.array(Field.RESET_MASK)

    @property
    def steps(self) -> SharedArray:
        """(world,) integers to read: each world's `WorldStatus.steps`, wrapping round."""
        return self.array(Field.STEPS)

    @property
    def failures(self) -> SharedArray:
        """(world,) integers to read: each world's `Failure`."""
        return self.array(Field.FAILURES)

    @property
    def streams(self) -> list[Any]:
        """The CUDA streams that every call is put in order with, besides PyTorch's and CuPy's current ones.

        Those on which views were made are added by themselves. The list may be changed.
        """
        return self._streams.kept

    def follow(self, stream: Any) -> None:
        """Makes the ensemble's later work wait for what is now queued on a CUDA stream."""
        self._follow(handle_of(stream))

    def lead(self, stream: Any) -> None:
        """Makes a CUDA stream's later work wait for what the ensemble has queued."""
        self._lead(handle_of(stream))
