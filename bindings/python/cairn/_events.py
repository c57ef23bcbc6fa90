"""Contacts, overlaps and events."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ._bodies import Body, Collider
from ._joints import Joint
from ._math import Vec3


@dataclass(frozen=True, slots=True)
class ContactPoint:
    """The separation is negative where the shapes overlap."""

    position: Vec3
    separation: float


@dataclass(frozen=True, slots=True)
class Contact:
    """Two colliders that touch or nearly touch. With a mesh, they have a contact for each distinct normal."""

    body_a: Body
    body_b: Body
    collider_a: Collider
    collider_b: Collider
    normal: Vec3
    """From a to b."""
    normal_force: float
    """Mean over the last step that solved it, N."""
    friction_force: Vec3
    """On b, at the end of that step."""
    points: list[ContactPoint]


class Phase(StrEnum):
    """For a trigger: enter, stay and exit."""

    BEGIN = auto()
    PERSIST = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class ContactEvent:
    """Body a has the lower index. Steps count from 1. Any event's handles may have gone stale since."""

    step: int
    phase: Phase
    body_a: Body
    body_b: Body
    collider_a: Collider
    collider_b: Collider
    point: Vec3
    """On either surface, when the step began. This and the next three are zero at an end."""
    normal: Vec3
    """From a to b."""
    impulse: float
    """Along the normal, during the step, N·s."""
    speed: float
    """At which they were closing when the step began, m/s."""


@dataclass(frozen=True, slots=True, order=True)
class Overlap:
    """A collider that overlaps a trigger."""

    trigger_body: Body
    trigger_group: int
    body: Body
    trigger: Collider
    collider: Collider


@dataclass(frozen=True, slots=True)
class TriggerEvent:
    """Triggers sense when a step begins, so a step reports the edits and the motion that came before it."""

    step: int
    phase: Phase
    overlap: Overlap


@dataclass(frozen=True, slots=True)
class SleepEvent:
    """A body fell asleep or woke."""

    step: int
    body: Body
    awake: bool


@dataclass(frozen=True, slots=True)
class BreakEvent:
    """A joint broke, under this load."""

    step: int
    joint: Joint
    force: Vec3
    torque: Vec3


@dataclass(frozen=True, slots=True)
class FractureEvent:
    """A breakable body was disabled, and its fragments took its place."""

    step: int
    body: Body
    point: Vec3
    """Of the hardest blow."""
    impulse: float
    """Of all its contacts, had it stayed whole, N·s."""


@dataclass(frozen=True, slots=True)
class StepRange:
    """Both ends are included."""

    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Events:
    """Each list is ordered by step, then by bodies, then by colliders."""

    contacts: list[ContactEvent]
    """Per pair of colliders."""
    body_contacts: list[ContactEvent]
    """Per pair of bodies: from their first contact's begin to their last one's end."""
    impacts: list[ContactEvent]
    triggers: list[TriggerEvent]
    """Per trigger collider and collider."""
    body_triggers: list[TriggerEvent]
    """Per compound trigger and body."""
    sleeps: list[SleepEvent]
    breaks: list[BreakEvent]
    fractures: list[FractureEvent]
    lost: StepRange | None
    """The steps whose events did not fit under `MemoryOptions.events`. None of theirs are listed."""
