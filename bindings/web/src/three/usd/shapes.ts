/** The geometry of colliders, in the stage's units. */
import { Quaternion, ShapeUtils, Vector2, Vector3 } from "three";

import type { Fit, Shape } from "../../generated/api.js";
import type { Prim } from "./prim.js";

export interface Triangles {
    positions: number[];
    indices: number[];
    /** The face that each triangle is a part of. */
    faces: number[];
}

/** The engine's shapes lie along Y. */
export function implicitShapeOf(prim: Prim): { shape: Shape; rotation: Quaternion } | undefined {
    const along = (shape: Shape): ReturnType<typeof implicitShapeOf> => {
        const axis = new Vector3().setComponent(Math.max("XYZ".indexOf(prim.text("axis", "Z")), 0), 1);
        return { shape, rotation: new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis) };
    };
    const size = (name: string, usual: number): number => Math.abs(prim.number(name, usual));
    const tapered = (usual: number): { radius: number; topRadius: number } => ({
        radius: size("radiusBottom", usual),
        topRadius: size("radiusTop", usual),
    });
    switch (prim.type) {
        case "Sphere":
            return { shape: { kind: "sphere", radius: size("radius", 1) }, rotation: new Quaternion() };
        case "Cube":
            return {
                shape: { kind: "box", halfExtents: new Vector3().setScalar(size("size", 2) / 2) },
                rotation: new Quaternion(),
            };
        case "Capsule":
            return along({ kind: "capsule", radius: size("radius", 0.5), height: size("height", 1) });
        case "Capsule_1":
            return along({ kind: "capsule", ...tapered(0.5), height: size("height", 1) });
        case "Cylinder":
            return along({ kind: "cylinder", radius: size("radius", 1), height: size("height", 2) });
        case "Cylinder_1":
            return along({ kind: "cylinder", ...tapered(1), height: size("height", 2) });
        case "Cone":
            return along({
                kind: "cylinder",
                radius: size("radius", 1),
                topRadius: 0,
                height: size("height", 2),
            });
        case "Plane":
            return along({ kind: "plane" });
        default:
            return undefined;
    }
}

/** Of a polygon that need not be convex, as places among its corners. They keep its winding. */
function triangulate(corners: Vector3[]): number[][] {
    if (corners.length === 3) return [[0, 1, 2]];
    const normal = new Vector3();
    corners.forEach((corner, i) => normal.add(corner.clone().cross(corners[(i + 1) % corners.length])));
    const flatten = new Quaternion().setFromUnitVectors(normal.normalize(), new Vector3(0, 0, 1));
    const outline = corners.map((corner) => new Vector2().copy(corner.clone().applyQuaternion(flatten)));
    return ShapeUtils.triangulateShape(outline, []).map((triangle) => triangle.toSorted((a, b) => a - b));
}

/** Returns why there are none, if there are none. */
export function trianglesOf(prim: Prim): Triangles | string {
    const [positions, counts, corners] = ["points", "faceVertexCounts", "faceVertexIndices"].map((name) =>
        prim.list(name),
    );
    if (positions.length === 0 || positions.length % 3 !== 0 || !positions.every(Number.isFinite))
        return "it has no usable points";
    const fits = (index: number): boolean => index >= 0 && 3 * index < positions.length;
    if (counts.reduce((sum, count) => sum + Math.abs(count), 0) !== corners.length || !corners.every(fits))
        return "its faces do not fit its points";

    const holes = new Set(prim.list("holeIndices"));
    const isLeftHanded = prim.text("orientation", "") === "leftHanded";
    const mesh: Triangles = { positions, indices: [], faces: [] };
    let start = 0;
    counts.forEach((count, face) => {
        const polygon = corners.slice(start, (start += count));
        if (count < 3 || holes.has(face)) return;
        if (isLeftHanded) polygon.reverse();
        for (const triangle of triangulate(
            polygon.map((index) => new Vector3().fromArray(positions, 3 * index)),
        )) {
            mesh.indices.push(...triangle.map((place) => polygon[place]));
            mesh.faces.push(face);
        }
    });
    return mesh;
}

export function approximationOf(prim: Prim): string {
    return prim.has("PhysicsMeshCollisionAPI") ? prim.text("physics:approximation", "none") : "none";
}

export function fitOf(prim: Prim, isDynamic: boolean): Fit {
    const approximation = approximationOf(prim);
    if (approximation === "convexHull") return "hull";
    if (approximation === "boundingCube") return "box";
    if (approximation === "boundingSphere") return "sphere";
    if (approximation === "none" || approximation === "sdf") return "triangles";
    const fit = isDynamic && approximation === "convexDecomposition" ? "hull" : "triangles";
    prim.note("approximated", `in place of ${approximation}, it collides as its ${fit}`);
    return fit;
}
