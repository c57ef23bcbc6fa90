"""The CUDA streams on which an ensemble's arrays are used."""

import sys
from collections.abc import Iterator
from typing import Any

DEFAULT, PER_THREAD = 1, 2
"""The handles of CUDA's two built-in streams, which DLPack uses too."""


def handle_of(stream: Any) -> int:
    """Takes a stream of PyTorch's or CuPy's, or any with `__cuda_stream__`."""
    if isinstance(stream, int):
        # Nothing can tell whether any other number is a live stream, and CUDA crashes on one that is not.
        handle = stream if stream in (0, DEFAULT, PER_THREAD) else None
    elif hasattr(stream, "cuda_stream"):
        handle = stream.cuda_stream
    elif hasattr(stream, "__cuda_stream__"):
        handle = stream.__cuda_stream__()[1]
    else:
        handle = stream.ptr if hasattr(stream, "wait_event") else None
    if handle is None:
        raise TypeError(f"expected a CUDA stream object, got {stream!r}")
    return int(handle) or DEFAULT


class Streams:
    """Lists the handles of the streams that each call on an ensemble is put in order with."""

    def __init__(self) -> None:
        self.gpu = 0
        self.kept: list[Any] = []

    def __call__(self) -> set[int]:
        return {handle_of(stream) for stream in (*self.kept, *self._current())}

    def remember(self, handle: int) -> None:
        """Keeps a stream for which an array was exported, if there is an object that holds it alive."""
        if all(handle_of(stream) != handle for stream in self.kept):
            known = (*self._current(), DEFAULT, PER_THREAD)
            self.kept += [stream for stream in known if handle_of(stream) == handle][:1]

    def _current(self) -> Iterator[Any]:
        """Imports no framework, and starts none."""
        torch = getattr(sys.modules.get("torch"), "cuda", None)
        if torch and torch.is_initialized():
            yield torch.current_stream(self.gpu)
        if cupy := getattr(sys.modules.get("cupy"), "cuda", None):
            yield cupy.get_current_stream(self.gpu)
