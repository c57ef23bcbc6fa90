"""Devices, and the settings and statistics of a world."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ._math import Vec3, Vec3Like


class DeviceKind(StrEnum):
    """`AUTO` is CUDA, else WebGPU on a hardware adapter, else the CPU."""

    AUTO = auto()
    CPU = auto()
    CUDA = auto()
    WEBGPU = auto()


@dataclass(frozen=True, slots=True)
class DeviceOptions:
    """On the CPU and CUDA, none of these changes a result. A kind alone, such as "cpu", may stand for it."""

    kind: DeviceKind | str = DeviceKind.AUTO
    threads: int = 0
    """CPU threads; 0 takes one per core."""
    lanes: int = 0
    """CPU SIMD width: 1, 4, 8 or 16; 0 takes the processor's widest."""
    expected_bodies: int = 0
    """Tells "auto" how many bodies will move. With 0, a snapshot, a scene or an ensemble counts its own."""


type DeviceOptionsLike = DeviceOptions | DeviceKind | str


@dataclass(frozen=True, slots=True)
class DeviceInfo:
    """A device that is in use, or was probed."""

    kind: DeviceKind
    available: bool
    software: bool
    """A GPU emulated on the CPU, which `AUTO` never picks."""
    description: str
    """The hardware, or why the device is not available."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Lengths and speeds marked "scaled" are multiplied by `length_scale`."""

    gravity: Vec3Like = Vec3(0, -9.81, 0)
    substeps: int = 4
    """From 1 to 256."""
    sleep: bool = True
    contact_hertz: float = 240
    """Stiffness of contacts as a frequency. At most an eighth of the substep rate takes effect."""
    contact_damping_ratio: float = 10
    joint_hertz: float = 2000
    """The same for locks and hard limits of joints. At most a quarter of the substep rate takes effect."""
    joint_damping_ratio: float = 2
    push_out_speed: float = 3
    """The fastest that overlap is undone, m/s, scaled."""
    max_speed: float = 400
    """m/s, scaled."""
    restitution_threshold: float = 1
    """Slower impacts do not bounce, m/s, scaled."""
    brace_ratio: float = 10
    """A body that bears one of more than so many times its mass takes 16 substeps, and holds firm. Scaled."""
    shock_propagation: float = 0
    """For tall stacks: lower bodies count as heavier, and momentum is lost. At most 10 over the height."""
    length_scale: float = 1
    """The size of a typical body in metres, which sets every tolerance. Fixed once there are bodies."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MemoryOptions:
    """Buffers grow by themselves, and their sizes never change a result."""

    pairs: int = 0
    """Room reserved for nearby collider pairs; 0 estimates it."""
    contacts: int = 0
    """Room reserved for touching pairs; 0 estimates it."""
    grow: bool = True
    """If false, a step that needs more room than reserved fails."""
    max_bytes: int = 0
    """A cap on device memory; 0 for none."""
    events: int = 65536
    """A cap on unread events."""


@dataclass(frozen=True, slots=True)
class StageTime:
    """The mean time of one stage of a step."""

    name: str
    milliseconds: float


@dataclass(frozen=True, slots=True)
class Stats:
    """What a world holds and does."""

    steps: int
    bodies: int
    awake_bodies: int
    colliders: int
    joints: int
    pairs: int
    """Collider pairs whose padded bounds overlap."""
    contacts: int
    """Those of them that touch or nearly touch."""
    colors: int
    """Parallel batches of contacts in the last step."""
    split_contacts: int
    """Contacts beyond the colours, solved by mass splitting."""
    braced: int
    """Contacts and joints that took shorter substeps in the last step."""
    repeated_steps: int
    """Times that a step ran again after its buffers grew."""
    memory_bytes: int
    stages: list[StageTime]
    """Since profiling was switched on."""
    diverged: bool
    """A step has left a body or a vertex that is not finite, since the world was made or restored."""
