"""How the lowering refuses a kernel."""

from collections.abc import Iterator
from contextlib import contextmanager


class LoweringError(Exception):
    """Something outside the kernel subset. It gathers its place in the source on the way out."""

    def __init__(self, message: str, location: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.notes: list[str] = []

    def report(self) -> str:
        """The error in a compiler's format."""
        return "\n".join([f"{self.location or 'wgsl'}: error: {self.message}", *self.notes])


@contextmanager
def located(location: str | None) -> Iterator[None]:
    """Gives this `file:line` to an error that has no more exact one."""
    try:
        yield
    except LoweringError as error:
        error.location = error.location or location
        raise


def outside_subset(what: str) -> LoweringError:
    return LoweringError(f"{what} is outside the kernel subset")
