/** What `RigidBody` and `InstancedBodies` have in common. */
import type { Object3D, Vector3 } from "three";

import { CairnError } from "../errors.js";
import type { BodyDesc, Motion } from "../generated/api.js";
import * as is from "./checks.js";

type Triple<T> = readonly [T, T, T];

export interface BodyOptions {
    /** A kinematic body goes where its transform is put, and pushes what is in the way. */
    type?: Motion;
    /** In kg. By default it follows from the colliders and their density. Scale changes none of these four. */
    mass?: number;
    centerOfMass?: Triple<number>;
    /** Principal moments, in kg·m². */
    diagonalInertia?: Triple<number>;
    /** Their axes in the body's frame, as a quaternion. */
    principalAxes?: readonly [number, number, number, number];
    canSleep?: boolean;
    /** No body tunnels through static ones. This one does not pass through moving ones either. */
    continuous?: boolean;
    /** Along and about the world's X, Y and Z. */
    lockTranslation?: Triple<boolean>;
    lockRotation?: Triple<boolean>;
}

export const bodyRules: Record<keyof BodyOptions, is.Rule> = {
    type: is.oneOf("dynamic", "static", "kinematic"),
    mass: is.positiveOrInfinite,
    centerOfMass: is.listOf(3, is.finite),
    diagonalInertia: is.listOf(3, is.positiveOrInfinite),
    principalAxes: is.listOf(4, is.finite),
    canSleep: is.truth,
    continuous: is.truth,
    lockTranslation: is.listOf(3, is.truth),
    lockRotation: is.listOf(3, is.truth),
};

export const bodyDefaults = { type: "dynamic", canSleep: true, continuous: false } as const;

export function describeBody(options: BodyOptions): BodyDesc {
    const axes = (locks?: Triple<boolean>): BodyDesc["lockRotation"] =>
        locks && { x: locks[0], y: locks[1], z: locks[2] };
    return {
        motion: options.type,
        mass: options.mass,
        centerOfMass: options.centerOfMass,
        inertia: options.diagonalInertia,
        inertiaRotation: options.principalAxes,
        maySleep: options.canSleep,
        continuous: options.continuous,
        lockTranslation: axes(options.lockTranslation),
        lockRotation: axes(options.lockRotation),
    };
}

/** In the world's axes: m/s at the centre of mass, and rad/s. */
export interface BodyVelocity {
    linear: Vector3;
    angular: Vector3;
}

export function checkLive(object: Object3D & { disposed: boolean }): void {
    if (object.disposed) throw new CairnError("destroyed", `${is.nameOf(object)} has been disposed of`);
}
