/** Finds the colliders beneath a body or a trigger. */
import { Matrix4, Mesh, type Object3D, Vector3 } from "three";

import type { ColliderDesc } from "../generated/api.js";
import { automaticCollider } from "./automatic.js";
import { blame, refuse } from "./checks.js";
import { Collider, MeshCollider } from "./colliders.js";
import { type Cookery, stampOf } from "./cookery.js";
import { DeformableObject } from "./deformables.js";
import type { Fingerprint } from "./fingerprint.js";
import { InstancedBodies } from "./instanced-bodies.js";
import { ParticleCloud } from "./particle-cloud.js";
import { RigidBody } from "./rigid-body.js";
import type { CollisionGroups, PhysicsMaterial } from "./surfaces.js";
import { Frame } from "./transforms.js";
import { Trigger } from "./trigger.js";

export type Carrier = RigidBody | Trigger;

export interface Part {
    /** The collider, or the mesh that it was made for. */
    source: Collider | Mesh;
    collider: Collider;
    /** In the carrier's frame, with the whole of its scale in the world. */
    frame: Frame;
    trigger: Trigger | undefined;
}

/** These have bodies of their own, or no physics. */
function isApart(object: Object3D): boolean {
    return (
        object instanceof RigidBody ||
        object instanceof InstancedBodies ||
        object instanceof DeformableObject ||
        object instanceof ParticleCloud ||
        (object instanceof Trigger && object.disposed)
    );
}

/** The matrices at and below the carrier must be current. */
export function partsOf(carrier: Carrier): Part[] {
    const explicit: Part[] = [];
    const meshes: [Mesh, Matrix4][] = [];
    // A product of local matrices is exact, where one through world space would wobble as the body turns.
    const visit = (object: Object3D, above: Matrix4, trigger: Trigger | undefined): void => {
        if (
            trigger &&
            (object instanceof Trigger || object instanceof RigidBody || object instanceof InstancedBodies)
        )
            refuse(object, "it cannot be beneath a Trigger");
        if (isApart(object)) return;
        const matrix = new Matrix4().multiplyMatrices(above, object.matrix);
        if (object instanceof Collider) {
            const frame = Frame.of(object, matrix);
            const fault = object.faultOfScale(frame.scale);
            if (fault) refuse(object, `${fault}, but in the world has [${frame.scale.toArray()}]`);
            if (trigger && object.getMaterial()) refuse(object, "a Trigger's collider has no material");
            explicit.push({ source: object, collider: object, frame, trigger });
        } else if (object instanceof Mesh && !trigger) {
            meshes.push([object, matrix]);
        }
        for (const child of object.children)
            visit(child, matrix, object instanceof Trigger ? object : trigger);
    };
    const scale = new Matrix4().scale(Frame.of(carrier).scale);
    for (const child of carrier.children)
        visit(child, scale, carrier instanceof Trigger ? carrier : undefined);

    if (carrier instanceof Trigger || !carrier.options.colliders || explicit.some((part) => !part.trigger))
        return explicit;
    return explicit.concat(
        meshes.map(([mesh, matrix]) => {
            if ("isInstancedMesh" in mesh || "isBatchedMesh" in mesh)
                refuse(
                    mesh,
                    "it gets no automatic collider: use InstancedBodies, or give its body explicit ones",
                );
            const frame = Frame.of(mesh, matrix);
            const collider = automaticCollider(mesh, frame.scale, carrier.options.type === "dynamic");
            return { source: mesh, collider, frame, trigger: undefined };
        }),
    );
}

export function describeCollider(
    { source, collider, frame }: Part,
    cookery: Cookery,
    { density, ...material }: PhysicsMaterial,
    filter: CollisionGroups | undefined,
): ColliderDesc {
    return {
        shape: blame(source, () => collider.shapeFor(frame.scale, cookery)),
        position: frame.position,
        rotation: frame.rotation,
        density,
        material,
        filter,
        surfaceVelocity: collider.getSurfaceVelocity(),
    };
}

/** With the material and groups that it has from its carrier. */
export function describePart(carrier: Carrier, part: Part, cookery: Cookery): ColliderDesc {
    const { collider, trigger } = part;
    const groups = collider.getCollisionGroups() ?? (trigger ?? carrier).getCollisionGroups();
    return describeCollider(
        part,
        cookery,
        trigger ? {} : (carrier as RigidBody).getMaterial(collider),
        groups,
    );
}

const worldScale = new Vector3();

function holdsCollider(object: Object3D): boolean {
    if (isApart(object) || object instanceof Trigger) return false;
    return object instanceof Collider || object.children.some(holdsCollider);
}

/** Returns whether anything at or below the object counts. What does not may move freely. */
function markBranch(print: Fingerprint, object: Object3D, meshesCount: boolean): boolean {
    if (isApart(object)) return false;
    let counts = true;
    if (object instanceof Collider) {
        print.mark(object.revision);
        if (object instanceof MeshCollider) print.markAll(stampOf(object.getGeometry()));
    } else if (object instanceof Trigger) {
        print.mark(object.getCollisionGroups());
    } else if (meshesCount && object instanceof Mesh) {
        print.markAll(stampOf(object.geometry));
    } else {
        counts = false;
    }
    for (const child of object.children)
        counts = markBranch(print, child, meshesCount && !(object instanceof Trigger)) || counts;
    if (counts) {
        print.mark(object);
        print.markAll(object.matrix.elements);
    }
    return counts;
}

/** Marks all that `partsOf` depends on. */
export function markParts(print: Fingerprint, carrier: Carrier): void {
    worldScale.setFromMatrixScale(carrier.matrixWorld);
    print.markNear(worldScale.x).markNear(worldScale.y).markNear(worldScale.z);
    const isAutomatic = carrier instanceof RigidBody && carrier.options.colliders === "auto";
    const meshesCount = isAutomatic && !carrier.children.some(holdsCollider);
    for (const child of carrier.children) markBranch(print, child, meshesCount);
}
