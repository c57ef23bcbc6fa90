"""What a failed call raises. The call has then changed nothing."""

from enum import StrEnum, auto


class ErrorCode(StrEnum):
    """Each has an exception class of its own."""

    INVALID_ARGUMENT = auto()
    STALE_HANDLE = auto()
    DEVICE_UNAVAILABLE = auto()
    DEVICE_FAILURE = auto()
    OUT_OF_MEMORY = auto()
    INVALID_FILE = auto()
    DEVICE_LOST = auto()


class Error(Exception):
    """The base of the engine's errors. A value of the wrong type raises `TypeError` instead."""

    code: ErrorCode


class InvalidArgumentError(Error, ValueError):
    """A value is not finite, out of range, or contradicts another."""

    code = ErrorCode.INVALID_ARGUMENT


class StaleHandleError(Error, LookupError):
    """The handle was removed, or belongs to another world."""

    code = ErrorCode.STALE_HANDLE


class DeviceUnavailableError(Error):
    """The device is not built in, or has no driver or adapter."""

    code = ErrorCode.DEVICE_UNAVAILABLE


class DeviceFailureError(Error):
    """The device reported a fault."""

    code = ErrorCode.DEVICE_FAILURE


class OutOfMemoryError(Error, MemoryError):
    """A buffer could not grow. The message names it and the size needed."""

    code = ErrorCode.OUT_OF_MEMORY


class InvalidFileError(Error):
    """A file is unreadable, truncated or inconsistent."""

    code = ErrorCode.INVALID_FILE


class DeviceLostError(Error):
    """The device is gone for good, with all that was on it."""

    code = ErrorCode.DEVICE_LOST


BY_CODE = {error.code: error for error in Error.__subclasses__()}
