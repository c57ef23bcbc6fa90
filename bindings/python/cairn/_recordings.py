"""What a replay reports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Divergence:
    """Where a replay first left its recording. Steps are numbered as in `Stats.steps` and in events."""

    step: int
    """The first whose hash differs."""
    last_agreed: int
    """The last whose hash was checked before that."""
    recorded_hash: int
    replayed_hash: int
