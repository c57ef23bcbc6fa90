import type { Object3D } from "three";

import { MeshCollider, VoxelCollider } from "./colliders.js";
import { DeformableObject } from "./deformables.js";
import { ParticleCloud } from "./particle-cloud.js";

/** @internal Whether anything at or beneath the root needs `Cairn.loadGameplay`. */
export function needsGameplay(root: Object3D): boolean {
    const isField = root instanceof MeshCollider && Boolean(root.options.sdfResolution);
    return (
        isField ||
        root instanceof VoxelCollider ||
        root instanceof DeformableObject ||
        root instanceof ParticleCloud ||
        root.children.some(needsGameplay)
    );
}
