import { Group, type Object3D } from "three";

import { checkLive } from "./body-options.js";
import { refuse } from "./checks.js";
import type { TriggerEventMap } from "./events.js";
import type { InstancedBodies } from "./instanced-bodies.js";
import type { RigidBody } from "./rigid-body.js";
import { checkedGroups, type CollisionGroups } from "./surfaces.js";

/**
 * A region, made of the colliders beneath it, that senses bodies and pushes nothing. Beneath a `RigidBody` it
 * follows that body, which it does not sense.
 */
export class Trigger extends Group<TriggerEventMap> {
    override readonly type: string = "Trigger";
    /** @internal The bodies inside, with their instances. A `RigidBody` has one, numbered 0. */
    readonly inside = new Map<RigidBody | InstancedBodies, Set<number>>();
    #groups: CollisionGroups | undefined;
    #isDisposed = false;

    get disposed(): boolean {
        return this.#isDisposed;
    }

    getCollisionGroups(): Readonly<CollisionGroups> | undefined {
        return this.#groups;
    }

    /** It does not take those of the body that carries it. */
    setCollisionGroups(groups: CollisionGroups | undefined): this {
        checkLive(this);
        this.#groups = checkedGroups(this, groups);
        return this;
    }

    /** As the last step found when it began. Without an `instanceId`, any instance counts. */
    overlaps(body: RigidBody | InstancedBodies, instanceId?: number): boolean {
        const instances = this.inside.get(body);
        return instances !== undefined && (instanceId === undefined || instances.has(instanceId));
    }

    getOverlappingBodies(): (RigidBody | InstancedBodies)[] {
        return [...this.inside.keys()];
    }

    getOverlappingInstances(bodies: InstancedBodies): number[] {
        return [...(this.inside.get(bodies) ?? [])];
    }

    override dispose(): void {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        this.inside.clear();
        super.dispose();
    }

    override copy(source: Object3D, recursive?: boolean): this {
        if (!(source instanceof Trigger)) refuse(this, "it can copy only another Trigger");
        this.#groups = source.#groups;
        return super.copy(source, recursive);
    }
}
