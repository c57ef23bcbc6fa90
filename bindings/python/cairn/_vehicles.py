"""Wheeled vehicles."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from ._bodies import BodyDesc, Collider, Filter
from ._math import Pose, Vec3, Vec3Like


@dataclass(frozen=True, slots=True)
class TireCurve:
    """Pacejka's formula, for the force per newton of load and unit of ground friction.

    With x = stiffness * slip, that is peak * sin(shape * atan(x - curvature * (x - atan x))).
    """

    stiffness: float = 12
    shape: float = 1.5
    """From 1, which never falls off, to below 2."""
    peak: float = 1
    curvature: float = 0
    """At most 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tire:
    """How a wheel grips."""

    along: TireCurve = TireCurve()
    """Of the slip ratio."""
    across: TireCurve = TireCurve()
    """Of the slip angle's tangent."""
    rolling_resistance: float = 0.012
    """As a share of the load."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Suspension:
    """The hub slides along the vehicle's up axis, from `droop` below its position to `bump` above."""

    stiffness: float = 30000
    damping: float = 3000
    preload: float = 0
    """The spring's force at full droop."""
    bump: float = 0.1
    droop: float = 0.1


@dataclass(frozen=True, slots=True)
class WheelDesc:
    """A wheel, whose mass is part of the chassis'."""

    position: Vec3Like = Vec3()
    """Of its hub, in the chassis' frame."""
    _: KW_ONLY
    radius: float = 0.33
    width: float = 0.2
    inertia: float = 1
    suspension: Suspension = Suspension()
    tire: Tire = Tire()
    steering: float = 0
    """Its angle at full lock. Below zero it steers the other way, as rear wheels do."""
    brake: float = 1500
    handbrake: float = 0
    drive: float = 0
    """It gets this over the sum for all wheels as its share of the engine's torque."""


@dataclass(frozen=True, slots=True)
class Axle:
    """Two wheels, by their places in `VehicleDesc.wheels`."""

    left: int = 0
    right: int = 1
    _: KW_ONLY
    anti_roll: float = 0
    """Newtons per metre by which one is more compressed than the other."""
    locking: float = 0
    """The most torque that its differential passes to the slower: 0 is open, and infinity locked."""


@dataclass(frozen=True, slots=True)
class TorquePoint:
    """An engine's torque at full throttle, at a speed in rad/s."""

    speed: float = 0
    torque: float = 0


@dataclass(frozen=True, slots=True)
class EngineDesc:
    """What drives the wheels."""

    curve: Sequence[TorquePoint] = ()
    """From its idle speed to its top speed. Empty for no engine."""
    _: KW_ONLY
    inertia: float = 0.2
    braking: float = 40
    """Its drag at top speed without throttle."""
    clutch_speed: float = 0
    """At full throttle the clutch slips below this, and always below idle."""


@dataclass(frozen=True, slots=True)
class GearboxDesc:
    """What lies between the engine and the differentials."""

    ratios: Sequence[float] = ()
    """Of the forward gears, from the first down. Empty stands for one of 1."""
    _: KW_ONLY
    reverse: float = 1
    final_drive: float = 1
    efficiency: float = 0.9
    shift_time: float = 0.25
    """For which a change of gear cuts the drive."""
    automatic: bool = True
    shift_up: float = 0.9
    """It shifts up where the engine would pass this share of its top speed."""
    shift_down: float = 0.65
    """And down where the lower gear would leave it below this one."""


class WheelCast(StrEnum):
    """How a wheel finds the ground."""

    RAY = auto()
    """Through its hub. It meets a kerb only when that is under the hub."""
    CYLINDER = auto()
    """With its whole tread, so that it climbs kerbs and spans gaps."""


@dataclass(frozen=True, slots=True)
class VehicleDesc:
    """All of a vehicle but its chassis."""

    wheels: Sequence[WheelDesc] = ()
    _: KW_ONLY
    axles: Sequence[Axle] = ()
    engine: EngineDesc = EngineDesc()
    gearbox: GearboxDesc = GearboxDesc()
    center_locking: float = 0
    """As `Axle.locking`, between each driven axle and the next."""
    forward: Vec3Like = Vec3(0, 0, 1)
    up: Vec3Like = Vec3(0, 1, 0)
    """These two are in the chassis' frame."""
    ackermann: float = 1
    """From 0, which keeps steered wheels parallel, to 1, which gives them one centre."""
    steering_time: float = 0
    """From straight ahead to full lock."""
    drag: float = 0
    """The air's force is this times the square of the speed."""
    downforce: float = 0
    cast: WheelCast | str = WheelCast.RAY
    filter: Filter = Filter()
    """Wheels stand on what a collider with this would collide with."""


@dataclass(frozen=True, slots=True, kw_only=True)
class VehicleControls:
    """They hold until they are set again."""

    throttle: float = 0
    """From -1 to 1. Below zero it reverses. Against the motion, it first brakes."""
    brake: float = 0
    handbrake: float = 0
    steering: float = 0
    """From -1, which is right, to 1."""
    gear: int = 1
    """-1 is reverse and 0 neutral. Above that, an automatic gearbox makes its own choice."""


@dataclass(frozen=True, slots=True, order=True)
class Vehicle:
    """Names a vehicle until it, or its chassis, is removed."""

    index: int
    generation: int
    world: int


@dataclass(frozen=True, slots=True)
class WheelState:
    """A wheel after the last step."""

    pose: Pose
    """In the chassis' frame, with its steering and its rolling."""
    spin: float
    steering: float
    compression: float
    ground: Collider | None
    """None while it is in the air. The rest are then zero."""
    point: Vec3
    normal: Vec3
    force: Vec3
    """Of the ground on it. These three are in world space."""
    load: float
    slip_ratio: float
    """-1 when it is locked, and above zero when it spins."""
    slip_angle: float
    """Above zero when it slides to the right."""


@dataclass(frozen=True, slots=True)
class VehicleState:
    """A vehicle after the last step."""

    controls: VehicleControls
    speed: float
    """Forwards, over the ground."""
    engine_speed: float
    gear: int
    wheels: list[WheelState]


class VehiclePreset(StrEnum):
    """What `vehicle_kit` makes."""

    SEDAN = auto()
    SPORTS_CAR = auto()
    TRUCK = auto()
    OFF_ROADER = auto()


@dataclass(frozen=True, slots=True)
class VehicleKit:
    """It faces +Z, and at rest its chassis' origin lies on the ground."""

    chassis: BodyDesc
    desc: VehicleDesc
    wheels: list[BodyDesc]
    """To show them, if that is wanted."""
