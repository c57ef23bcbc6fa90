"""The leases, budget and statistics of a `Batch`."""

from dataclasses import dataclass

from ._errors import ErrorCode


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """What may be resident at once, leased or spare. 0 sets no limit."""

    worlds: int = 0
    bytes: int = 0
    """On the device: the worlds, and the checkpoints that reset them."""


@dataclass(frozen=True, slots=True, order=True)
class Lease:
    """Names one tenancy of a slot, until it is released."""

    index: int
    generation: int
    batch: int


@dataclass(frozen=True, slots=True)
class LeaseGroup:
    """Worlds to submit together."""

    leases: list[Lease]
    bodies: int
    oversized: bool
    """It is one world, with more bodies than the limit."""


@dataclass(frozen=True, slots=True)
class LeaseFailure:
    """A step that failed. Its world stays at its last good step, and is now inactive."""

    lease: Lease
    code: ErrorCode
    message: str


@dataclass(frozen=True, slots=True)
class BatchStats:
    """A batch's slots, and their memory."""

    leases: int
    active_leases: int
    spare_slots: int
    world_bytes: int
    """The leased worlds."""
    checkpoint_bytes: int
    """The checkpoints that reset those."""
    spare_bytes: int
    """Spare slots, with their checkpoints."""
    resident_bytes: int
    """The sum of those three, which the budget bounds."""
    template_bytes: int
    """On the host."""
    created: int
    """This and the next two count slots, since the batch was made."""
    reused: int
    evicted: int
    growths: int
    """Times that a leased world's buffers grew."""
