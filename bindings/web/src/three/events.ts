import type { Object3DEventMap, Vector3 } from "three";

import type { InstancedBodies } from "./instanced-bodies.js";
import type { RigidBody } from "./rigid-body.js";

/** A body of its own, or one of many. */
export type BodyReference =
    | { body: RigidBody; instanceId?: undefined }
    | { body: InstancedBodies; instanceId: number };

export interface ContactEnd {
    otherBody: RigidBody | InstancedBodies;
    /** If the other is an instance. */
    otherInstanceId?: number;
}

export interface ContactBegin extends ContactEnd {
    point: Vector3;
    /** From this body to the other. */
    normal: Vector3;
    /** Along the normal, during the step, in N·s. */
    impulse: number;
    /** At which they were closing, in m/s. */
    speed: number;
}

/** Contacts count by pairs of bodies: from their colliders' first touch to the end of their last. */
export interface RigidBodyEventMap extends Object3DEventMap {
    contactbegin: ContactBegin;
    contactend: ContactEnd;
    sleep: object;
    wake: object;
}

export interface InstancedBodiesEventMap extends Object3DEventMap {
    contactbegin: ContactBegin & { instanceId: number };
    contactend: ContactEnd & { instanceId: number };
}

export interface TriggerEventMap extends Object3DEventMap {
    enter: BodyReference;
    exit: BodyReference;
}

export interface JointEventMap extends Object3DEventMap {
    /** The load at which it broke, on `body1`. */
    break: { force: Vector3; torque: Vector3 };
}

/** three.js can say only whether one given function listens. */
export function hasListeners(object: object, type: string): boolean {
    return (
        ((object as { _listeners?: Record<string, unknown[] | undefined> })._listeners?.[type]?.length ?? 0) >
        0
    );
}
