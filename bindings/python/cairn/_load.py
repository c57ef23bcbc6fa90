"""Scene files of any format."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from ._core import Scene, Snapshot, load_scene
from ._errors import InvalidFileError
from ._settings import DeviceOptionsLike, MemoryOptions, Settings


class Base(StrEnum):
    """Whether the root of a robot is held to the world."""

    AUTO = auto()
    """As the file says or implies."""
    FIXED = auto()
    FLOATING = auto()


class SceneWarning(UserWarning):
    """Something in a file was approximated, assumed or left out."""


def load(
    path: str | os.PathLike[str],
    *,
    device: DeviceOptionsLike = "auto",
    settings: Settings | Mapping[str, Any] | None = None,
    memory: MemoryOptions | None = None,
    dt: float = 1 / 60,
    infer_bodies: bool = False,
    allow_outside_folder: bool = False,
    base: Base | str = Base.AUTO,
    package_paths: Sequence[str | os.PathLike[str]] = (),
    variants: Mapping[str, str] | None = None,
) -> Scene:
    """Sets a glTF, USD, URDF or MJCF file in motion. Each of its notices is also a `SceneWarning`.

    A mapping of `settings` changes just those. A `Settings` replaces all of the file's, its gravity too.
    """
    if Snapshot.recognizes(path):
        raise InvalidFileError(f"{os.fspath(path)} is a snapshot: open it with World(Snapshot.load(path))")
    desc = load_scene(
        path,
        allow_outside_folder=allow_outside_folder,
        base=base,
        package_paths=package_paths,
        variants=variants,
    )
    if isinstance(settings, Mapping):
        desc.settings = replace(desc.settings, **settings)
    elif settings is not None:
        desc.settings = settings
    if infer_bodies:
        desc.infer_bodies()
    scene = Scene(desc, device=device, memory=memory, dt=dt)
    for notice in scene.notices():
        warnings.warn(f"{os.fspath(path)}: {notice}", SceneWarning, stacklevel=2)
    return scene
