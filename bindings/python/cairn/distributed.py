"""An ensemble that is spread over the actors of a Ray cluster, and outlives the death of any of them."""

import operator
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from itertools import chain, pairwise
from typing import Any, Self, Unpack

import numpy as np
import ray
from numpy.typing import ArrayLike, NDArray

from ._arrays import Field
from ._core import Queries, Snapshot, World
from ._ensemble import EnsembleStats, Keywords, WorldStatus
from ._errors import DeviceUnavailableError, InvalidArgumentError
from ._numbers import fit
from ._shard import Shard, ask

__all__ = ["RemoteWorld", "ShardedArray", "ShardedEnsemble"]

type _Worlds = int | Iterable[int]


class ShardedEnsemble:
    """Has the methods of `Ensemble`, and gives the same bits, with each actor holding a run of the worlds.

    An actor that dies is replaced at the next call, from its last snapshot and the calls since.
    """

    def __init__(
        self,
        prototype: World | Snapshot,
        count: int,
        *,
        shards: int,
        snapshot_every: int = 100,
        actor_options: Mapping[str, Any] | None = None,
        **options: Unpack[Keywords],
    ) -> None:
        """Makes `count` copies of a world on the cluster that `ray.init` connected to.

        Snapshots are taken every so many steps. `actor_options` go to Ray, as in `{"num_gpus": 1}`. The other
        keywords are those of each actor's `Ensemble`, whose device is by default the CPU.
        """
        if not 1 <= shards <= count:
            raise InvalidArgumentError(f"{count} worlds cannot make {shards} shards")
        if snapshot_every < 1:
            raise InvalidArgumentError(f"snapshot_every must be at least 1, but is {snapshot_every}")
        if not ray.is_initialized():
            raise DeviceUnavailableError("There is no Ray cluster: call ray.init() first")
        snapshot = prototype.snapshot() if isinstance(prototype, World) else prototype
        # The number by which the prototype's handles name their world.
        self._serial = World(snapshot, device="cpu").add_body().world
        self._snapshot_every, self._unsaved_steps = snapshot_every, 0
        self._count, self._lock = count, threading.RLock()
        self._arrays: dict[Field, ShardedArray] = {}

        options.setdefault("device", "cpu")
        placement = {"num_cpus": 1, "scheduling_strategy": "SPREAD", **(actor_options or {})}
        bounds = [count * shard // shards for shard in range(shards + 1)]
        self._shards = [Shard(range(first, end), placement) for first, end in pairwise(bounds)]
        try:
            self._ask({shard: ("start", snapshot, len(shard.worlds), options) for shard in self._shards})
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Ends the actors, as leaving a `with` block does."""
        with self._lock:
            while self._shards:
                self._shards.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<cairn.distributed.ShardedEnsemble of {len(self)} worlds in {len(self._shards)} shards>"

    @property
    def actors(self) -> list[Any]:
        """Ray's handles of the present actors, in the order of their worlds."""
        return [shard.actor for shard in self._shards]

    @property
    def restarts(self) -> int:
        """How many actors were started to replace others."""
        return sum(shard.restarts for shard in self._shards)

    def step(self, dt: float, substeps: int | None = None, *, steps: int = 1) -> None:
        """Steps each world that is neither paused nor failed, `steps` times in one trip to the actors."""
        if operator.index(steps) < 1:
            raise InvalidArgumentError(f"steps must be at least 1, but is {steps}")
        with self._lock:
            self._ask_all("step", dt, substeps, steps)
            self._unsaved_steps += steps
            # Only now is nothing staged, which a snapshot would apply early.
            if self._unsaved_steps >= self._snapshot_every:
                for shard, calls in zip(self._shards, self._ask_all("save"), strict=True):
                    shard.begin_journal(calls)
                self._unsaved_steps = 0

    def flush(self) -> None:
        """Applies edits and writes without a step."""
        self._ask_all("call", "flush")

    def pause(self, worlds: _Worlds) -> None:
        """Steps pass over them until they are resumed."""
        self._for_worlds("pause", worlds)

    def resume(self, worlds: _Worlds) -> None:
        """Undoes `pause`."""
        self._for_worlds("resume", worlds)

    def wake(self, worlds: _Worlds) -> None:
        """Wakes all of their bodies."""
        self._for_worlds("wake", worlds)

    def reset(self, worlds: _Worlds) -> None:
        """Takes them back to their start."""
        self._for_worlds("reset", worlds)

    def mark_start(self, worlds: _Worlds) -> None:
        """Makes their present state their start."""
        with self._lock:
            chosen = self._by_shard(worlds)
            # A shard would refuse these, but the others would go ahead.
            for (shard, local), statuses in zip(
                chosen.items(), self._ask_all("call", "statuses"), strict=True
            ):
                if failed := [shard.worlds[each] for each in local if statuses[each].failure]:
                    raise InvalidArgumentError(f"World {failed[0]} has failed, and cannot start so")
            self._for_worlds("mark_start", [shard.worlds[each] for shard in chosen for each in chosen[shard]])

    def reset_masked(self) -> None:
        """Resets the worlds that the array "reset_mask" chooses, and clears it."""
        self._ask_all("call", "reset_masked")

    def copy(self, source: int, to: _Worlds) -> None:
        """Gives them the contents, settings and state of another, which may be in another shard."""
        with self._lock:
            home, local = self._locate(source)
            chosen = self._by_shard(to)
            calls: dict[Shard, tuple[Any, ...]] = {home: ("call", "copy", local, chosen.pop(home))}
            if any(chosen.values()):
                snapshot = self.world(source).snapshot()
                calls |= {shard: ("fill", snapshot, worlds) for shard, worlds in chosen.items() if worlds}
            self._ask(calls)

    def world(self, index: int) -> "RemoteWorld":
        """One of the worlds, to edit, read or query. The prototype's handles work in it."""
        shard, local = self._locate(index)
        return RemoteWorld(lambda *use: self._ask({shard: ("use_world", local, self._serial, *use)})[0])

    def array(self, field: Field | str) -> "ShardedArray":
        """One of the arrays of all worlds, to `read` and `write`."""
        field = Field(field)
        with self._lock:
            if field not in self._arrays:
                self._arrays[field] = ShardedArray(self, field)
            return self._arrays[field]

    def status(self, world: int) -> WorldStatus:
        """Of one world."""
        shard, local = self._locate(world)
        status: WorldStatus = self._ask({shard: ("call", "status", local)})[0]
        return status

    def statuses(self) -> list[WorldStatus]:
        """Of all worlds."""
        return list(chain(*self._ask_all("call", "statuses")))

    def hashes(self) -> list[int]:
        """Each world's `World.hash`."""
        return list(chain(*self._ask_all("call", "hashes")))

    def stats(self) -> EnsembleStats:
        """Sums over the shards."""
        parts: list[EnsembleStats] = self._ask_all("call", "stats")
        summed = asdict(parts[0]).keys() - {"steps", "stages"}
        return replace(parts[0], **{name: sum(getattr(part, name) for part in parts) for name in summed})

    def _ask(self, calls: Mapping[Shard, tuple[Any, ...]]) -> list[Any]:
        with self._lock:
            self._check_open()
            return ask(calls)

    def _ask_all(self, *call: object) -> list[Any]:
        return self._ask(dict.fromkeys(self._shards, call))

    def _check_open(self) -> None:
        if not self._shards:
            raise DeviceUnavailableError("The ensemble is closed")

    def _locate(self, index: int) -> tuple[Shard, int]:
        self._check_open()
        if isinstance(index, bool):
            raise TypeError("expected a world's index, got a bool")
        index = operator.index(index)
        for shard in self._shards:
            if index in shard.worlds:
                return shard, index - shard.worlds.start
        raise InvalidArgumentError(f"There is no world {index} among {len(self)}")

    def _by_shard(self, worlds: _Worlds) -> dict[Shard, list[int]]:
        """Checks all of the indices before any shard is changed."""
        chosen: dict[Shard, list[int]] = {shard: [] for shard in self._shards}
        for shard, local in map(self._locate, worlds if isinstance(worlds, Iterable) else [worlds]):
            chosen[shard].append(local)
        return chosen

    def _for_worlds(self, method: str, worlds: _Worlds) -> None:
        self._ask(
            {shard: ("call", method, local) for shard, local in self._by_shard(worlds).items() if local}
        )


class ShardedArray:
    """Has the copying methods of `SharedArray`."""

    def __init__(self, ensemble: ShardedEnsemble, field: Field) -> None:
        layouts = set(ensemble._ask_all("layout", field))
        if len(layouts) > 1:
            raise InvalidArgumentError(
                f"The shards' {field} differ in shape: give the ensemble `bodies` and `joints` enough for all"
            )
        item_shape, dtype = layouts.pop()
        self._ensemble, self.field = ensemble, field
        self.shape: tuple[int, ...] = (len(ensemble), *item_shape)
        self.dtype: np.dtype[Any] = np.dtype(dtype)

    def read(self) -> NDArray[Any]:
        """A copy, gathered from all shards."""
        return np.concatenate(self._ensemble._ask_all("read", self.field))

    def write(self, values: ArrayLike) -> None:
        """Replaces the whole array. The values are converted and broadcast."""
        whole = fit(values, self.field, self.shape, self.dtype)
        parts = {shard: whole[shard.worlds.start : shard.worlds.stop] for shard in self._ensemble._shards}
        self._ensemble._ask({shard: ("write", self.field, part) for shard, part in parts.items()})


class RemoteWorld:
    """Stands for a `World` and its `Queries`. Each call is a trip to the world's actor."""

    _use: Callable[..., Any]

    def __init__(self, use: Callable[..., Any]) -> None:
        object.__setattr__(self, "_use", use)

    def __getattr__(self, name: str) -> Any:
        found = None if name.startswith("_") else getattr(World, name, getattr(Queries, name, None))
        if found is None or name in (
            "checkpoint",
            "checkpoint_into",
        ):  # A checkpoint cannot leave its device.
            raise AttributeError(f"A remote world has no {name!r}")
        if isinstance(found, property):
            return self._use(name, (), {})
        return lambda *arguments, **keywords: self._use(name, arguments, keywords)

    def __setattr__(self, name: str, value: object) -> None:
        self._use("__setattr__", (name, value), {})

    def __contains__(self, handle: object) -> bool:
        return bool(self._use("__contains__", (handle,), {}))
