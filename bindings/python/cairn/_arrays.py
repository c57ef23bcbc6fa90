"""The arrays that an ensemble shares with NumPy, PyTorch, CuPy and JAX."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._cuda import copier
from ._dlpack import CUDA, Memory
from ._errors import InvalidArgumentError
from ._numbers import fit
from ._streams import DEFAULT, Streams


class Field(StrEnum):
    """The shared arrays. `Ensemble` has a property for each, which describes it."""

    BODY_STATES = auto()
    BODY_FORCES = auto()
    JOINT_STATES = auto()
    DRIVE_TARGETS = auto()
    RESET_MASK = auto()
    STEPS = auto()
    FAILURES = auto()
    DOF_STATES = auto()
    DOF_TARGETS = auto()
    MASS_MATRICES = auto()
    JACOBIANS = auto()
    VEHICLE_CONTROLS = auto()
    VEHICLE_STATES = auto()
    WHEEL_STATES = auto()
    CHARACTER_VELOCITIES = auto()
    CHARACTER_STATES = auto()


@dataclass(frozen=True, slots=True)
class _Export:
    """Hands out memory on a GPU, once the consumer's stream has been made to wait for it."""

    memory: Memory
    prepare: Callable[[int], None]

    def __dlpack_device__(self) -> Any:
        return self.memory.tensor.__dlpack_device__()

    def __dlpack__(self, *, stream: int | None = None, max_version: Any = None, **_: object) -> Any:
        if stream != -1:  # The consumer sees to the order itself.
            self.prepare(stream or DEFAULT)
        return self.memory.tensor.__dlpack__(max_version=max_version)


class SharedArray:
    """An array of an ensemble's, on its device. It never moves, and lives as long as any view of it.

    `numpy`, `torch`, `cupy` and any `from_dlpack` give views, which follow the simulation and feed it with no
    copy. `jax`, `read` and `write` copy, and they alone work on WebGPU.
    """

    def __init__(
        self,
        name: str,
        memory: Memory,
        ensemble: _core.Ensemble,
        streams: Streams,
        read: Callable[[], NDArray[Any]],
    ) -> None:
        self.name = name
        self._memory, self._ensemble, self._streams, self._read = memory, ensemble, streams, read
        if memory.gpu is not None:
            streams.gpu = memory.gpu
            ensemble._order_streams(streams)

    @property
    def writable(self) -> bool:
        """Whether the ensemble takes in what is written. Only NumPy's views refuse a write otherwise."""
        return self._memory.writable

    @property
    def shape(self) -> tuple[int, ...]:
        """The first axis is the world."""
        return self._memory.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """float32 or int32."""
        return np.dtype(self._memory.dtype)

    def numpy(self) -> NDArray[Any]:
        """A view, on the CPU."""
        if self._memory.gpu is not None:
            raise BufferError(f"{self.name} is on a GPU: use torch(), cupy() or jax(), or read() for a copy")
        return np.from_dlpack(self._tensor())

    def torch(self) -> Any:
        """A view, as a `torch.Tensor`."""
        return import_module("torch").from_dlpack(self)

    def cupy(self) -> Any:
        """A view, as a `cupy.ndarray`, on CUDA."""
        return import_module("cupy").from_dlpack(self)

    def jax(self) -> Any:
        """A `jax.Array` that later steps leave alone. On CUDA it is copied on the device, with no wait."""
        jax, gpu = import_module("jax"), self._memory.gpu
        if gpu is None:
            return jax.numpy.asarray(self.read())
        device = next(each for each in jax.local_devices(backend="cuda") if each.local_hardware_id == gpu)
        # The memory is JAX's own, so that it knows when its work on the copy has ended.
        blank = jax.numpy.zeros(self.shape, self.dtype, device=device)
        if blank.size == 0:
            return blank
        copy = _borrow(blank)
        self._copy_on_device(gpu, copy, self._memory)
        return jax.dlpack.from_dlpack(_Export(copy, self._ensemble._lead))

    def read(self) -> NDArray[Any]:
        """A copy on the host, from any device. It waits."""
        return self._read().reshape(self.shape)

    def write(self, values: Any) -> None:
        """Replaces the whole array.

        Values on the host are converted and broadcast. Values on the ensemble's GPU, such as JAX's, must
        have this shape and dtype, and are copied there with no wait.
        """
        if not self.writable:
            raise InvalidArgumentError(f"{self.name} can only be read")
        gpu = self._memory.gpu
        if gpu is None or not hasattr(values, "__dlpack_device__") or values.__dlpack_device__()[0] != CUDA:
            self._ensemble._write(self.name, fit(values, self.name, self.shape, self.dtype))
            return
        source = _borrow(values)
        wanted, given = (_describe(memory) for memory in (self._memory, source))
        if given != wanted:
            raise InvalidArgumentError(f"{self.name} takes {wanted}, but was given {given}")
        self._ensemble.flush()  # Edits that came before must not come to act after.
        self._copy_on_device(gpu, self._memory, source)

    def __dlpack_device__(self) -> Any:
        return self._tensor().__dlpack_device__()

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError(f"{self.name} is not on that device: read() copies it to the host")
        if self._memory.gpu is None:
            return (self.read() if copy else self._tensor()).__dlpack__(max_version=max_version)
        if copy:
            raise BufferError(f"{self.name} is shared, not copied: copy the view instead")
        return _Export(self._memory, self._share_with).__dlpack__(stream=stream, max_version=max_version)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.numpy(), dtype, copy=copy)

    def __repr__(self) -> str:
        return f"<cairn.SharedArray {self.name}: {_describe(self._memory)}>"

    def _tensor(self) -> Any:
        if self._memory.tensor is None:
            raise BufferError(f"WebGPU shares no memory: copy {self.name} with read() and write()")
        return self._memory.tensor

    def _share_with(self, stream: int) -> None:
        self._streams.remember(stream)
        self._ensemble._lead(stream)

    def _copy_on_device(self, gpu: int, to: Memory, source: Memory) -> None:
        self._ensemble._lead(DEFAULT)
        copier(gpu).copy(to, source)
        self._ensemble._follow(DEFAULT)


def _borrow(array: Any) -> Memory:
    """Its memory, which is ready for work that is queued on the default stream from now on."""
    memory: Any = _core._borrow(array.__dlpack__(stream=DEFAULT))
    assert isinstance(memory, Memory)
    return memory


def _describe(memory: Memory) -> str:
    return f"{memory.shape} of {memory.dtype}" + ("" if memory.gpu is None else f" on GPU {memory.gpu}")
