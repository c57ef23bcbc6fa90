"""Writes the text of small USD stages."""

import numpy as np

BODY, COLLIDER, MASS = "PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsMassAPI"
ROOT, PAIRS, BINDING = "PhysicsArticulationRootAPI", "PhysicsFilteredPairsAPI", "MaterialBindingAPI"
SI = 'metersPerUnit = 1\nupAxis = "Z"'


def prim(kind, name, *contents, apis=(), meta="", specifier="def"):
    schemas = f"prepend apiSchemas = {list(apis)}\n" if apis else ""
    return f'{specifier} {kind} "{name}" (\n{schemas}{meta}\n) {{\n' + "\n".join(contents) + "\n}\n"


def placed(translate=(0, 0, 0), rotate=(0, 0, 0), scale=(1, 1, 1)):
    return (
        f"double3 xformOp:translate = {translate}\nfloat3 xformOp:rotateXYZ = {rotate}\n"
        f"float3 xformOp:scale = {scale}\n"
        'uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateXYZ", "xformOp:scale"]'
    )


def cube(name, *contents, apis=(), **more):
    """A collider whose edges are one unit long."""
    return prim("Cube", name, "double size = 1", *contents, apis=(COLLIDER, *apis), **more)


def box(name, *contents, apis=(), **more):
    return cube(name, *contents, apis=(BODY, *apis), **more)


def joint(kind, name, body0, body1, *contents, **more):
    sides = [f"rel physics:body{i} = <{path}>" for i, path in enumerate((body0, body1)) if path]
    return prim(f"Physics{kind}Joint", name, *sides, *contents, **more)


def polygons(points, faces):
    return (
        f"point3f[] points = {list(points)}\nint[] faceVertexCounts = {[len(face) for face in faces]}\n"
        f"int[] faceVertexIndices = {[i for face in faces for i in face]}"
    )


def prism(outline):
    """One unit high, over an anticlockwise outline."""
    n = len(outline)
    walls = [(i, (i + 1) % n, (i + 1) % n + n, i + n) for i in range(n)]
    points = [(x, y, z) for z in (0, 1) for x, y in outline]
    return polygons(points, [range(n)[::-1], range(n, 2 * n), *walls])


def matrix(rotation):
    x, y, z, w = np.array(rotation) / np.linalg.norm(rotation)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross
