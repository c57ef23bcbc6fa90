"""One of `cairn.distributed`'s actors, as its owner sees it."""

from collections.abc import Mapping
from typing import Any

import ray
from ray.exceptions import RayActorError, RayError

from ._errors import DeviceFailureError
from ._worker import Worker, encode

_ATTEMPTS = 3


class Shard:
    """Some of the worlds, and a journal of the calls that rebuild them if their actor dies.

    Reads are in the journal too, since they decide when edits and writes take effect.
    """

    def __init__(self, worlds: range, actor_options: Mapping[str, Any]) -> None:
        self.worlds = worlds
        self.restarts = 0
        self._actor_class = ray.remote(Worker).options(**actor_options)
        self.actor = self._actor_class.remote()
        self._journal: list[bytes] = []

    def send(self, call: bytes) -> Any:
        # Entered before it is answered, so that a call whose wait is interrupted still counts.
        self._journal.append(call)
        return self.actor.run.remote(call)

    def receive(self, answer: Any) -> tuple[Any, Exception | None]:
        """The result or the error of the call that was sent last."""
        try:
            result, error = ray.get(answer)
        except RayActorError:
            result, error = self._recover()
        if error is not None:
            self._journal.pop()  # It changed nothing.
        return result, error

    def begin_journal(self, calls: list[bytes]) -> None:
        self._journal = calls

    def close(self) -> None:
        ray.kill(self.actor)

    def _recover(self) -> tuple[Any, Exception | None]:
        *earlier, last = self._journal
        for _ in range(_ATTEMPTS):
            self.close()
            self.actor = self._actor_class.remote()
            self.restarts += 1
            try:
                ray.get(self.actor.replay.remote(earlier))
                result, error = ray.get(self.actor.run.remote(last))
            except RayError as failure:
                cause = failure
            else:
                return result, error
        self.close()
        first, end = self.worlds.start, self.worlds.stop
        return None, DeviceFailureError(
            f"The worker of worlds {first} to {end - 1} cannot be resumed: {cause}"
        )


def ask(calls: Mapping[Shard, tuple[Any, ...]]) -> list[Any]:
    """Runs one call on each of the shards at once. All have ended before the first error is raised."""
    encoded = {shard: encode(*call) for shard, call in calls.items()}
    answers = {shard: shard.send(call) for shard, call in encoded.items()}
    outcomes = [shard.receive(answer) for shard, answer in answers.items()]
    for _, error in outcomes:
        if error is not None:
            raise error
    return [result for result, _ in outcomes]
