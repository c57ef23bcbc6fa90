import { Matrix4 } from "three";

import type { Coordinate, JointDesc } from "../../generated/api.js";
import type { Body, Joint as JointHandle } from "../../handles.js";
import { blame } from "../checks.js";
import { Fingerprint } from "../fingerprint.js";
import type { Joint } from "../joint.js";
import type { JointDrive } from "../joint-drive.js";
import { Frame } from "../transforms.js";
import type { Context, Link } from "./link.js";

export class JointLink implements Link {
    readonly handle: JointHandle;
    readonly #ends = new Fingerprint();
    readonly #drives = new Map<Coordinate, { drive: JointDrive; target: unknown }>();
    #switchings: number;
    #collideConnected: boolean;

    /** Its bodies must have their handles. */
    constructor(
        private readonly context: Context,
        readonly object: Joint,
    ) {
        object.fixFrames();
        const { type, turn } = object.describe();
        const frame = (index: 0 | 1): Frame => {
            const matrix = object.getFrame(index);
            return Frame.of(
                object,
                turn ? matrix.multiply(new Matrix4().makeRotationFromQuaternion(turn)) : matrix,
            );
        };
        const desc: JointDesc = {
            type,
            a: object.body0?.handle as Body,
            b: object.body1?.handle as Body,
            frameA: frame(0),
            frameB: frame(1),
            breakForce: object.options.breakForce,
            breakTorque: object.options.breakTorque,
            passive: object.options.passive,
            closesLoop: object.options.closesLoop,
            collideConnected: (this.#collideConnected = object.collideConnected),
            enabled: object.enabled && !object.broken,
        };
        this.handle = blame(object, () => context.world.addJoint(desc));
        this.#switchings = object.switchings;
        object.link = this;
        this.#markEnds().accept();
    }

    /** Whether its bodies are others now, or have a scale that moves its frames. It must then be made anew. */
    isOutdated(): boolean {
        return this.#markEnds().hasChanged();
    }

    send(): void {
        const { object, handle } = this;
        const { world } = this.context;
        if (this.#switchings !== object.switchings) world.setJointEnabled(handle, object.enabled);
        this.#switchings = object.switchings;
        if (this.#collideConnected !== object.collideConnected)
            world.setCollideConnected(handle, object.collideConnected);
        this.#collideConnected = object.collideConnected;

        for (const coordinate of this.#drives.keys()) {
            if (object.drives.has(coordinate)) continue;
            world.setDrive(handle, {}, coordinate);
            this.#drives.delete(coordinate);
        }
        for (const [coordinate, drive] of object.drives) {
            const sent = this.#drives.get(coordinate);
            if (sent?.drive === drive && sent.target === drive.getTarget()) continue;
            blame(object, () => world.setDrive(handle, drive.describe(), coordinate));
            this.#drives.set(coordinate, { drive, target: drive.getTarget() });
        }
    }

    /** It may have gone with one of its bodies. */
    remove(): void {
        if (this.context.world.hasJoint(this.handle)) this.context.world.removeJoint(this.handle);
    }

    release(): void {
        if (this.object.link === this) this.object.link = this.object.reading = undefined;
    }

    goHome(): void {
        this.object.isBroken = false;
    }

    #markEnds(): Fingerprint {
        const print = this.#ends.begin();
        for (const body of [this.object.body0, this.object.body1]) {
            print.mark(body?.handle);
            const e = body?.matrixWorld.elements;
            for (let i = 0; e && i < 12; i += 4)
                print.markNear(Math.sqrt(e[i] ** 2 + e[i + 1] ** 2 + e[i + 2] ** 2));
        }
        return print;
    }
}
