import { Matrix4 } from "three";

import type { BodyDesc, Visual } from "../../generated/api.js";
import type { Body } from "../../handles.js";
import { blame, refuse } from "../checks.js";
import { hasListeners } from "../events.js";
import { describeInstance, describeInstanceCollider } from "../instance-parts.js";
import type { InstancedBodies, InstanceEdit } from "../instanced-bodies.js";
import { Frame } from "../transforms.js";
import type { Context, Link } from "./link.js";

export class InstanceLink implements Link {
    readonly bodies: Body[] = [];
    /** One for each body, with its scale. */
    readonly visuals: Visual[] = [];
    /** Whether those have changed since the world was given them. */
    hasNewVisuals = true;
    hasEvents = false;

    readonly #home: { count: number; matrices: Float32Array; edits: [number, InstanceEdit][] };

    constructor(
        private readonly context: Context,
        readonly object: InstancedBodies,
    ) {
        const matrices = Float32Array.from(object.instanceMatrix.array);
        this.#home = { count: object.count, matrices, edits: [...object.edits] };
    }

    send(): void {
        const { object, bodies } = this;
        const { world } = this.context;
        const room = object.instanceMatrix.count;
        if (!(Number.isInteger(object.count) && object.count >= 0 && object.count <= room))
            refuse(object, `count must be a whole number from 0 to ${room}, not ${object.count}`);
        if (object.count < bodies.length) this.#keep(object.count);

        const wantsEvents = hasListeners(object, "contactbegin") || hasListeners(object, "contactend");
        if (wantsEvents !== this.hasEvents)
            for (const body of bodies) world.setReports(world.colliders(body)[0], { touch: wantsEvents });
        this.hasEvents = wantsEvents;
        if (object.count > bodies.length) this.#addBodies();
        object.bodies = bodies;

        for (const [index, { pose, velocity }] of object.edits) {
            object.edits.delete(index);
            if (index >= bodies.length) continue;
            if (pose) blame(object, () => world.setPose(bodies[index], pose));
            if (velocity) blame(object, () => world.setVelocity(bodies[index], velocity));
        }
        object.pushes.sendImpulses(world, bodies);
    }

    remove(): void {
        this.#keep(0);
    }

    release(): void {
        if (this.object.bodies === this.bodies) this.object.bodies = [];
    }

    goHome(): void {
        const { object } = this;
        object.count = this.#home.count;
        object.instanceMatrix.copyArray(this.#home.matrices).needsUpdate = true;
        object.pushes.clear();
        object.edits.clear();
        for (const [index, edit] of this.#home.edits) object.edits.set(index, { ...edit });
    }

    #keep(count: number): void {
        const removed = this.bodies.slice(count);
        this.context.world.removeBodies(removed);
        this.context.retire(removed);
        this.bodies.length = this.visuals.length = count;
        this.hasNewVisuals = true;
    }

    #addBodies(): void {
        const { object, bodies, context } = this;
        const common = describeInstance(object);

        const matrix = new Matrix4();
        const inBody = new Frame();
        const scales: number[][] = [];
        const descs: BodyDesc[] = [];
        let colliders: BodyDesc["colliders"];
        for (let index = bodies.length; index < object.count; index++) {
            object.getMatrixAt(index, matrix);
            const pose = Frame.of(object, matrix.premultiply(object.matrixWorld));
            // Most instances have the scale of the one before, but for rounding.
            if (!colliders || pose.scale.distanceTo(inBody.scale) > 1e-6 * pose.scale.length()) {
                inBody.scale.copy(pose.scale);
                const desc = describeInstanceCollider(object, pose.scale, context.cookery);
                colliders = [{ ...desc, reports: { touch: this.hasEvents } }];
                scales.push(new Matrix4().scale(pose.scale).elements);
            } else {
                scales.push(scales[scales.length - 1]);
            }
            descs.push({ ...common, position: pose.position, rotation: pose.rotation, colliders });
        }
        blame(object, () => context.world.addBodies(descs)).forEach((body, i) => {
            context.owners.set(body, { object, instanceId: bodies.length });
            this.visuals.push({ body, local: scales[i] });
            bodies.push(body);
        });
        this.hasNewVisuals = true;
    }
}
