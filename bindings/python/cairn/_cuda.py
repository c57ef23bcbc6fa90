"""Copies within a GPU between Cairn's memory and a framework's, which the host does not wait for."""

import ctypes
import threading
from collections import deque
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from functools import cache

from ._dlpack import Memory
from ._errors import DeviceFailureError
from ._streams import DEFAULT

_NOT_READY = 600
_DISABLE_TIMING = 2


class Copier:
    """A framework reuses memory once it is let go of, so this holds both ends of a copy until it has run."""

    def __init__(self, gpu: int) -> None:
        self._driver = ctypes.CDLL("libcuda.so.1")
        self._lock = threading.Lock()
        self._unfinished: deque[tuple[c_void_p, Memory, Memory]] = deque()
        device, self._context = c_int(), c_void_p()
        self._call("cuDeviceGet", byref(device), gpu)
        self._call("cuDevicePrimaryCtxRetain", byref(self._context), device)

    def copy(self, to: Memory, source: Memory) -> None:
        """Queues the copy on the default stream."""
        if to.nbytes == 0:
            return
        stream, done = c_void_p(DEFAULT), c_void_p()
        with self._lock:
            self._call("cuCtxPushCurrent_v2", self._context)
            try:
                self._forget_finished()
                self._call("cuEventCreate", byref(done), _DISABLE_TIMING)
                self._unfinished.append((done, to, source))
                ends = c_uint64(to.address), c_uint64(source.address)
                self._call("cuMemcpyDtoDAsync_v2", *ends, c_size_t(to.nbytes), stream)
                self._call("cuEventRecord", done, stream)
            finally:
                self._call("cuCtxPopCurrent_v2", byref(c_void_p()))

    def _forget_finished(self) -> None:
        while self._unfinished and self._driver.cuEventQuery(self._unfinished[0][0]) != _NOT_READY:
            self._call("cuEventDestroy_v2", self._unfinished.popleft()[0])

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._driver, name)(*arguments):
            raise DeviceFailureError(f"{name} failed with CUDA error {status}")


@cache
def copier(gpu: int) -> Copier:
    return Copier(gpu)
