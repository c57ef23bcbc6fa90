"""Cairn, a 3D physics engine for CPUs and GPUs. Start with `World`, `load` or `Ensemble`."""

from ._arrays import Field, SharedArray
from ._batches import BatchStats, Budget, Lease, LeaseFailure, LeaseGroup
from ._bodies import (
    Body,
    BodyDesc,
    BodyState,
    Collider,
    ColliderDesc,
    ColliderDescLike,
    Filter,
    MassDesc,
    MassProperties,
    Motion,
    Reports,
)
from ._core import (
    VERSION,
    Batch,
    Checkpoint,
    HeightField,
    Hull,
    Queries,
    RayBatch,
    Recording,
    Replay,
    Snapshot,
    TriangleMesh,
    World,
    combined_hash,
    devices,
    load_gltf,
)
from ._ensemble import Ensemble, EnsembleOptions, EnsembleStats, Failure, WorldStatus
from ._errors import (
    DeviceFailureError,
    DeviceLostError,
    DeviceUnavailableError,
    Error,
    ErrorCode,
    InvalidArgumentError,
    InvalidFileError,
    OutOfMemoryError,
    StaleHandleError,
)
from ._events import (
    BreakEvent,
    Contact,
    ContactEvent,
    ContactPoint,
    Events,
    Overlap,
    Phase,
    SleepEvent,
    StepRange,
    TriggerEvent,
)
from ._joints import (
    LOCKED,
    BallJoint,
    Coordinate,
    CoordinateState,
    DistanceJoint,
    Drive,
    FixedJoint,
    Freedom,
    HingeJoint,
    IndexedJoint,
    Joint,
    JointDesc,
    JointState,
    JointType,
    Limit,
    RopeJoint,
    SixAxisJoint,
    SliderJoint,
    SpringJoint,
)
from ._math import Axes, AxesLike, Pose, Quat, QuatLike, Vec3, Vec3Like, Velocity
from ._queries import Hit, HitArrays, PointQuery, QueryFilter, Ray, ShapeCast, ShapeQuery
from ._recordings import Divergence
from ._render import IDENTITY_MATRIX, NO_BODY, Mat4Like, PoseFlag, RenderPoses, Transfers, Visual
from ._scenes import GltfScene, Scene, SceneWarning, load
from ._sensors import RaySensor
from ._settings import (
    DeviceInfo,
    DeviceKind,
    DeviceOptions,
    DeviceOptionsLike,
    MemoryOptions,
    Settings,
    StageTime,
    Stats,
)
from ._shapes import (
    Box,
    Capsule,
    Combine,
    Convex,
    Cylinder,
    HullFace,
    Material,
    Mesh,
    Plane,
    Shape,
    Sphere,
    Terrain,
)

__version__ = VERSION

__all__ = [
    "Axes", "AxesLike", "BallJoint", "Batch", "BatchStats", "Body", "BodyDesc", "BodyState", "Box",
    "BreakEvent", "Budget", "Capsule", "Checkpoint", "Collider", "ColliderDesc", "ColliderDescLike",
    "Combine", "Contact", "ContactEvent", "ContactPoint", "Convex", "Coordinate", "CoordinateState",
    "Cylinder", "DeviceFailureError", "DeviceInfo", "DeviceKind", "DeviceLostError", "DeviceOptions",
    "DeviceOptionsLike", "DeviceUnavailableError", "DistanceJoint", "Divergence", "Drive", "Ensemble",
    "EnsembleOptions", "EnsembleStats", "Error", "ErrorCode", "Events", "Failure", "Field", "Filter",
    "FixedJoint", "Freedom", "GltfScene", "HeightField", "HingeJoint", "Hit", "HitArrays", "Hull",
    "HullFace", "IDENTITY_MATRIX", "IndexedJoint", "InvalidArgumentError", "InvalidFileError", "Joint",
    "JointDesc", "JointState", "JointType", "LOCKED", "Lease", "LeaseFailure", "LeaseGroup", "Limit",
    "MassDesc", "MassProperties", "Mat4Like", "Material", "MemoryOptions", "Mesh", "Motion", "NO_BODY",
    "OutOfMemoryError", "Overlap", "Phase", "Plane", "PointQuery", "Pose", "PoseFlag", "Quat", "QuatLike",
    "Queries", "QueryFilter", "Ray", "RayBatch", "RaySensor", "Recording", "RenderPoses", "Replay",
    "Reports", "RopeJoint", "Scene", "SceneWarning", "Settings", "Shape", "ShapeCast", "ShapeQuery",
    "SharedArray", "SixAxisJoint", "SleepEvent", "SliderJoint", "Snapshot", "Sphere", "SpringJoint",
    "StageTime", "StaleHandleError", "Stats", "StepRange", "Terrain", "Transfers", "TriangleMesh",
    "TriggerEvent", "Vec3", "Vec3Like", "Velocity", "Visual", "World", "WorldStatus", "combined_hash",
    "devices", "load", "load_gltf",
]  # fmt: skip
