"""Usage: PYTHON openusd_reader.py FILE [TIME_CODE...]

Prints as JSON what OpenUSD makes of a file. It runs in OpenUSD's own Python, which has no Cairn.
"""

import json
import sys
from itertools import product

from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, UsdShade


def plain(value):
    if isinstance(value, bool | int | float | str | None):
        return value
    if isinstance(value, Sdf.Path):
        return str(value)
    if isinstance(value, Gf.Quatf | Gf.Quatd):
        return [*value.imaginary, value.real]
    if hasattr(value, "__len__"):
        return [plain(value[i]) for i in range(len(value))]
    fields = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: plain(field) for name, field in fields.items() if not callable(field)}


def mass_of(prim):
    # A collider's own mass counts only where its body has none.
    mass, inertia, center, axes = UsdPhysics.RigidBodyAPI(prim).ComputeMassProperties(unit_collider)
    return {"mass": mass, "inertia": plain(inertia), "center": plain(center), "axes": plain(axes)}


def unit_collider(_):
    collider = UsdPhysics.RigidBodyAPI.MassInformation()
    collider.volume, collider.inertia, collider.localRot = 1, Gf.Matrix3f(1), Gf.Quatf(1)
    collider.centerOfMass = collider.localPos = Gf.Vec3f(0)
    return collider


def describe(prim, times):
    found = {"type": prim.GetTypeName(), "name": prim.GetDisplayName() or prim.GetName()}
    found["values"] = {each.GetName(): plain(each.Get()) for each in prim.GetAuthoredAttributes()}
    if prim.IsA(UsdGeom.Xformable):
        shown = UsdGeom.Xformable(prim)
        found["matrices"] = [plain(shown.ComputeLocalToWorldTransform(time)) for time in times]
        found["visible"] = [shown.ComputeVisibility(time) != "invisible" for time in times]
    material, _ = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()
    if material:
        shader, _, _ = material.ComputeSurfaceSource()
        found["surface"] = {each.GetBaseName(): plain(each.Get()) for each in shader.GetInputs()}
    # It takes an inertia as small as that of a massless link for none, and warns.
    if max(found["values"].get("physics:diagonalInertia", [0])) > 1e-5:
        found["mass"] = mass_of(prim)
    return found


stage = Usd.Stage.Open(sys.argv[1])
times = [Usd.TimeCode(float(code)) for code in sys.argv[2:]] or [Usd.TimeCode.Default()]
physics = UsdPhysics.LoadUsdPhysicsFromRange(stage, ["/"])
_, articulations = physics.pop(UsdPhysics.ObjectType.Articulation, ((), ()))
groups = UsdPhysics.CollisionGroup.ComputeCollisionGroupTable(stage)
report = {
    "up": UsdGeom.GetStageUpAxis(stage),
    "units": [UsdGeom.GetStageMetersPerUnit(stage), UsdPhysics.GetStageKilogramsPerUnit(stage)],
    "seconds": stage.GetEndTimeCode() / stage.GetTimeCodesPerSecond(),
    "prims": {str(prim.GetPath()): describe(prim, times) for prim in stage.Traverse()},
    "physics": {str(desc.primPath): plain(desc) for _, descs in physics.values() for desc in descs},
    "articulations": [plain(desc) for desc in articulations],
    "apart": [
        plain(pair) for pair in product(groups.GetGroups(), repeat=2) if not groups.IsCollisionEnabled(*pair)
    ],
}
json.dump(report, sys.stdout)
