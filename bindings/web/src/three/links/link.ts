/** A link keeps an object and its part of the engine's world in step. */
import type { Object3D } from "three";

import type { World } from "../../generated/api.js";
import type { Body, Collider } from "../../handles.js";
import type { Cookery } from "../cookery.js";
import type { InstancedBodies } from "../instanced-bodies.js";
import type { Carrier, Part } from "../parts.js";

export interface Link {
    readonly object: Object3D;
    /** Sends the object's changes. If it throws, the next call tries them again. */
    send(): void;
    /** Takes it out of the engine's world. */
    remove(): void;
    /** Frees the object for another world, once this one has no more use for it. */
    release(): void;
    /** Gives the object the state in which it was first linked. */
    goHome(): void;
}

export interface Owner {
    object: Carrier | InstancedBodies;
    instanceId?: number;
}

/** What the links of one world share. */
export class Context {
    readonly owners = new Map<Body, Owner>();
    /** Of the bodies that are no instances. */
    readonly parts = new Map<Collider, Part>();
    /** The next step's events may still name these. */
    #retired: (Body | Collider)[] = [];

    constructor(
        readonly world: World,
        readonly cookery: Cookery,
    ) {}

    retire(handles: readonly (Body | Collider)[]): void {
        for (const handle of handles) this.#retired.push(handle);
    }

    /** Returns what to call when the events of a step from now on have been read. */
    closeRetirements(): () => void {
        const retired = this.#retired;
        if (retired.length > 0) this.#retired = [];
        const count = retired.length;
        return () => {
            for (let i = 0; i < count; i++) {
                this.owners.delete(retired[i] as Body);
                this.parts.delete(retired[i] as Collider);
            }
        };
    }
}
