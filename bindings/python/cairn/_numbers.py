"""Checks of the arrays that users hand in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import InvalidArgumentError


def dense(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """The values as a C-ordered array of that type. No integer is rounded or wrapped to fit."""
    array, wanted = np.asarray(values), np.dtype(dtype)
    integers = wanted.kind != "f"
    if array.size > 0:
        if array.dtype.kind not in ("biu" if integers else "biuf"):
            raise TypeError(f"expected {'integers' if integers else 'real numbers'}, got {array.dtype}")
        if integers and not np.can_cast(array.dtype, wanted):
            limits, low, high = np.iinfo(wanted), array.min(), array.max()
            if low < limits.min or high > limits.max:
                raise InvalidArgumentError(
                    f"expected integers from {limits.min} to {limits.max}, got {low} to {high}"
                )
    return np.require(array, wanted, ["C_CONTIGUOUS", "ALIGNED"])


def fit(values: ArrayLike, name: str, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """The same, broadcast to a shape."""
    array = dense(values, dtype)
    try:
        return np.ascontiguousarray(np.broadcast_to(array, shape))
    except ValueError:
        raise InvalidArgumentError(f"{name} has the shape {shape}, but was given {array.shape}") from None
