"""Memory that passes between Cairn and array libraries."""

from dataclasses import dataclass
from math import prod
from typing import Any

CPU, CUDA = 1, 2
"""DLPack's numbers for kinds of device."""


@dataclass(frozen=True, slots=True)
class Memory:
    """A dense array of 32-bit items."""

    tensor: Any
    """Speaks DLPack, and keeps the memory alive. None where there is no address to share."""
    address: int
    shape: tuple[int, ...]
    dtype: str
    writable: bool

    @property
    def nbytes(self) -> int:
        return 4 * prod(self.shape)

    @property
    def gpu(self) -> int | None:
        """CUDA's number for its device, if it is on one."""
        kind, number = (CPU, 0) if self.tensor is None else self.tensor.__dlpack_device__()
        return number if kind == CUDA else None
