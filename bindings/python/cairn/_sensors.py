"""Rays that are cast in all of an ensemble's worlds at once."""

from collections.abc import Sequence
from typing import Any

from . import _core
from ._arrays import SharedArray
from ._bodies import Body
from ._ensemble import Ensemble
from ._queries import QueryFilter, Ray


class RaySensor(_core.RaySensor):
    """A lidar, a depth camera or a scan of the ground, whose readings stay on the device."""

    def __init__(
        self,
        ensemble: Ensemble,
        rays: Sequence[Ray],
        carrier: Body | None = None,
        filter: QueryFilter | None = None,
    ) -> None:
        """The rays are in the frame of `carrier`, or without one in the world's.

        World 0 must have all the bodies that are named. In a world without the carrier, the rays hit nothing.
        """
        super().__init__(ensemble, rays, carrier, filter)
        self._ensemble = ensemble
        self._memory: Any = self._share()

    @property
    def distances(self) -> SharedArray:
        """(world, ray) to read: how far each ray got in the last cast. A miss gives its `max_distance`."""
        return SharedArray("distances", self._memory, self._ensemble, self._ensemble._streams, self._read)
