"""What runs in each of `cairn.distributed`'s actors."""

import dataclasses
import pickle
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from ._arrays import Field
from ._bodies import Body, Collider
from ._core import Queries, Snapshot
from ._ensemble import Ensemble, Keywords
from ._joints import Joint

_NO_WORLD = 2**64 - 1


def encode(method: str, *arguments: object) -> bytes:
    """A call of a `Worker`'s method, which no later change to the arguments reaches."""
    return pickle.dumps((method, arguments))


class Worker:
    """Holds one shard's ensemble."""

    ensemble: Ensemble

    def run(self, call: bytes) -> tuple[Any, Exception | None]:
        """Returns the call's result or its error, which Ray would otherwise wrap in one of its own."""
        try:
            return self._perform(call), None
        except Exception as error:
            return None, error

    def replay(self, calls: list[bytes]) -> None:
        for call in calls:
            self._perform(call)

    def _perform(self, call: bytes) -> Any:
        method, arguments = pickle.loads(call)
        return getattr(self, method)(*arguments)

    def start(self, snapshot: Snapshot, count: int | None, options: Keywords) -> None:
        self.ensemble, self._options = Ensemble(snapshot, count, **options), options
        self._used: set[Field] = set()

    def save(self) -> list[bytes]:
        """The calls that bring a new worker to this one's state."""
        options = self._options.copy()
        for field in self._used:
            shape = self.ensemble.array(field).shape
            if len(shape) > 1:
                options["bodies" if len(shape) == 3 else "joints"] = shape[1]
        start = encode("start", self.ensemble.snapshot(), None, options)
        return [start, *(encode("layout", field) for field in sorted(self._used))]

    def call(self, method: str, *arguments: object) -> Any:
        return getattr(self.ensemble, method)(*arguments)

    def step(self, dt: float, substeps: int | None, steps: int) -> None:
        for _ in range(steps):
            self.ensemble.step(dt, substeps)

    def fill(self, snapshot: Snapshot, worlds: list[int]) -> None:
        self.ensemble.world(worlds[0]).restore(snapshot)
        self.ensemble.copy(worlds[0], worlds)

    def layout(self, field: Field) -> tuple[tuple[int, ...], str]:
        array = self.ensemble.array(field)
        self._used.add(field)
        return array.shape[1:], array.dtype.name

    def read(self, field: Field) -> NDArray[Any]:
        return self.ensemble.array(field).read()

    def write(self, field: Field, values: NDArray[Any]) -> None:
        self.ensemble.array(field).write(values)

    def use_world(self, index: int, serial: int, name: str, arguments: Any, keywords: Any) -> Any:
        """Calls a method of a world or its `Queries`, or reads or sets a property.

        Handles name their world by a number that is good in one process. The caller's is `serial`.
        """
        world = self.ensemble.world(index)
        own = next((body.world for body in world.bodies()), _NO_WORLD)
        arguments, keywords = _relabel((arguments, keywords), lambda its: own if its == serial else _NO_WORLD)
        found = getattr(world if hasattr(type(world), name) else Queries(world), name)
        return _relabel(found(*arguments, **keywords) if callable(found) else found, lambda _: serial)


def _relabel(value: Any, rename: Callable[[int], int]) -> Any:
    """A copy in which each handle's world is renamed."""
    if isinstance(value, Body | Collider | Joint):
        return dataclasses.replace(value, world=rename(value.world))
    if type(value) in (list, tuple):
        return type(value)(_relabel(item, rename) for item in value)
    if isinstance(value, dict):
        return {key: _relabel(item, rename) for key, item in value.items()}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return dataclasses.replace(value, **_relabel(fields, rename))
    return value
