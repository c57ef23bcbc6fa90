"""Scene files."""

import os
import warnings
from dataclasses import dataclass

from ._bodies import Body, BodyDesc
from ._core import Snapshot, World, load_gltf
from ._joints import IndexedJoint, Joint
from ._settings import DeviceOptionsLike, MemoryOptions, Settings


@dataclass(frozen=True, slots=True)
class GltfScene:
    """The bodies and joints of a file's default scene, in the order of their nodes."""

    bodies: list[BodyDesc]
    """In world space, ready for `World.add_bodies`."""
    nodes: list[int]
    """Each body's node index."""
    names: list[str]
    """Each body's node name, which may be empty or repeat."""
    joints: list[IndexedJoint]
    """Ready for `World.add_joints`, with the bodies' handles."""
    joint_nodes: list[int]
    """Each joint's node index. One node may need several."""
    trigger_names: dict[int, str]
    """By `trigger_group`."""
    warnings: list[str]
    """What was approximated or left out."""


class SceneWarning(UserWarning):
    """Something in a file was approximated or left out."""


@dataclass(frozen=True, slots=True)
class Scene:
    """A world that was loaded from a file, and the handles of what it holds."""

    world: World
    bodies: list[Body]
    joints: list[Joint]
    names: list[str]
    """Each body's name, which may be empty or repeat. A snapshot has none."""

    def body(self, name: str) -> Body:
        """The one body of that name."""
        found = [body for body, its_name in zip(self.bodies, self.names, strict=True) if its_name == name]
        if len(found) != 1:
            raise KeyError(f"{len(found)} bodies are named {name!r}")
        return found[0]


def load(
    path: str | os.PathLike[str],
    *,
    device: DeviceOptionsLike = "auto",
    settings: Settings | None = None,
    memory: MemoryOptions | None = None,
    allow_outside_folder: bool = False,
) -> Scene:
    """Makes a world from a glTF file or a snapshot. What is not simulated as written is a `SceneWarning`."""
    if Snapshot.recognizes(path):
        world = World(Snapshot.load(path), device=device, memory=memory)
        if settings is not None:
            world.settings = settings
        bodies = world.bodies()
        return Scene(world, bodies, world.joints(), [""] * len(bodies))

    scene = load_gltf(path, allow_outside_folder=allow_outside_folder)
    for message in scene.warnings:
        warnings.warn(f"{os.fspath(path)}: {message}", SceneWarning, stacklevel=2)
    world = World(device=device, settings=settings, memory=memory)
    bodies = world.add_bodies(scene.bodies)
    return Scene(world, bodies, world.add_joints(scene.joints, bodies), scene.names)
