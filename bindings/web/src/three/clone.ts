import type { Object3D } from "three";

import { DeformableObject } from "./deformables.js";
import { Joint } from "./joint.js";
import { RigidBody } from "./rigid-body.js";

/**
 * Copies an assembly. Its joints and holds go to the copies of its bodies, and still to any bodies outside it.
 * Geometries and materials are shared. For skinned meshes, pass `SkeletonUtils.clone` as `cloneTree`.
 */
export function clone<T extends Object3D>(root: T, cloneTree = (object: T): Object3D => object.clone()): T {
    const copies = new Map<Object3D, Object3D>();
    const pair = (source: Object3D, copy: Object3D): void => {
        copies.set(source, copy);
        source.children.forEach((child, i) => pair(child, copy.children[i]));
    };
    pair(root, cloneTree(root));

    const copyOf = (body: RigidBody | null): RigidBody | null =>
        body && ((copies.get(body) as RigidBody) ?? body);
    for (const copy of copies.values()) {
        if (copy instanceof Joint) copy.rebind(copyOf(copy.body0), copyOf(copy.body1));
        if (copy instanceof DeformableObject)
            copy.holds.forEach(([vertices, body], i, all) => (all[i] = [vertices, body && copyOf(body)]));
        const articulation = copy instanceof RigidBody && copy.getArticulation();
        if (!articulation || !articulation.ignoredPairs) continue;
        const ignoredPairs = articulation.ignoredPairs.map(
            ([a, b]) => [copyOf(a) ?? a, copyOf(b) ?? b] as const,
        );
        copy.setArticulation({ ...articulation, ignoredPairs });
    }
    return copies.get(root) as T;
}
