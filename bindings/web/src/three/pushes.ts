import type { Object3D, Vector3 } from "three";

import type { Motion, World } from "../generated/api.js";
import type { Body } from "../handles.js";
import type { Vec3Like } from "../values.js";
import { refuse, vectorOf } from "./checks.js";

type Kind = "impulse" | "angularImpulse" | "force" | "torque";

interface Push {
    kind: Kind;
    instance: number;
    vector: Vector3;
    point: Vector3 | undefined;
    /** For how long a force has yet to act. Unknown until an update says how much time has passed. */
    seconds?: number;
}

/**
 * The impulses and forces that wait for a step.
 *
 * Frames and steps do not line up: one frame may have no step, and the next two. So a force is owed for its frame's
 * time, and paid in the steps that follow. Applied in every frame, it then has the same effect at any frame rate.
 */
export class Pushes {
    #waiting: Push[] = [];

    add(
        object: Object3D & { options: { type?: Motion } },
        kind: Kind,
        instance: number,
        vector: Vec3Like,
        point?: Vec3Like,
    ): void {
        if (object.options.type !== "dynamic") refuse(object, "only a dynamic body can be pushed");
        const at = point === undefined ? point : vectorOf(object, "point", point);
        this.#waiting.push({ kind, instance, vector: vectorOf(object, kind, vector), point: at });
    }

    /** A velocity that is set replaces what earlier impulses would have done. */
    dropImpulses(linear: boolean, angular: boolean, instance = 0): void {
        this.#waiting = this.#waiting.filter(
            (push) =>
                push.instance !== instance ||
                !(push.kind === "impulse" ? linear : push.kind === "angularImpulse" && angular),
        );
    }

    clear(): void {
        this.#waiting.length = 0;
    }

    /** Gives the new forces their time. */
    last(seconds: number): void {
        if (seconds > 0) for (const push of this.#waiting) push.seconds ??= seconds;
    }

    sendImpulses(world: World, bodies: readonly Body[]): void {
        if (this.#waiting.length === 0) return;
        const impulses = this.#waiting.filter(({ kind }) => kind === "impulse" || kind === "angularImpulse");
        this.#waiting = this.#waiting.filter(({ kind }) => kind === "force" || kind === "torque");
        for (const { kind, instance, vector, point } of impulses) {
            if (instance >= bodies.length) continue;
            if (kind === "impulse") world.applyImpulse(bodies[instance], vector, point);
            else world.applyAngularImpulse(bodies[instance], vector);
        }
    }

    /** For the first of so many steps. A force that has no time yet is for that step alone. */
    sendForces(world: World, bodies: readonly Body[], dt: number, stepsLeft: number): void {
        if (this.#waiting.length === 0) return;
        const forces = this.#waiting;
        this.#waiting = forces.filter((push) => push.seconds !== undefined && stepsLeft > 1);
        for (const push of forces) {
            const seconds = push.seconds === undefined ? dt : push.seconds / stepsLeft;
            if (push.seconds !== undefined) push.seconds -= seconds;
            if (push.instance >= bodies.length) continue;
            const vector = push.vector.clone().multiplyScalar(seconds / dt);
            if (push.kind === "force") world.applyForce(bodies[push.instance], vector, push.point);
            else world.applyTorque(bodies[push.instance], vector);
        }
    }
}
