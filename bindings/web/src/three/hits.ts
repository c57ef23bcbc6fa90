/** Queries in terms of objects. */
import { type Mesh, Vector3 } from "three";

import type { Hit, QueryFilter } from "../generated/api.js";
import type { Body } from "../handles.js";
import * as is from "./checks.js";
import type { Collider } from "./colliders.js";
import type { BodyReference } from "./events.js";
import { InstancedBodies } from "./instanced-bodies.js";
import type { Links } from "./links/links.js";
import { RigidBody } from "./rigid-body.js";
import type { CollisionGroups } from "./surfaces.js";
import type { Trigger } from "./trigger.js";

export interface QueryOptions {
    /** It sees only what a collider with these would collide with. */
    collisionGroups?: CollisionGroups;
    /** The triggers that they carry can still be hit. */
    excludeBodies?: readonly (RigidBody | InstancedBodies)[];
    includeTriggers?: boolean;
}

interface Where {
    /** Along a ray or cast. For an overlap or a point, the gap, which is negative by the depth. */
    distance: number;
    point: Vector3;
    normal: Vector3;
    /** The collider, or the mesh that it was made for. */
    source: Collider | Mesh;
}

export type ObjectHit = Where & (({ kind: "body" } & BodyReference) | { kind: "trigger"; trigger: Trigger });

const bodies: is.Rule = [
    "a list of RigidBody and InstancedBodies",
    (value) =>
        Array.isArray(value) &&
        value.every((each) => each instanceof RigidBody || each instanceof InstancedBodies),
];

/** @internal */
export class Selection {
    readonly filter: QueryFilter;
    /** The engine would hide an excluded body's triggers too, so with triggers its hits are sifted here. */
    readonly #sifted: ReadonlySet<object>;

    constructor(
        private readonly links: Links,
        options: QueryOptions,
    ) {
        const rules = { collisionGroups: is.anything, excludeBodies: bodies, includeTriggers: is.truth };
        const given = is.resolveOptions("PhysicsWorld", options, rules, {
            excludeBodies: [],
            includeTriggers: false,
        });
        const handlesOf = (object: RigidBody | InstancedBodies): readonly Body[] =>
            (object instanceof RigidBody ? links.bodies.get(object) : links.instances.get(object))?.bodies ??
            [];
        const exclude = given.includeTriggers ? [] : given.excludeBodies.flatMap(handlesOf);
        this.filter = { collidesLike: given.collisionGroups, triggers: given.includeTriggers, exclude };
        this.#sifted = new Set(given.includeTriggers ? given.excludeBodies : []);
    }

    get sifts(): boolean {
        return this.#sifted.size > 0;
    }

    /** None for a body that was added to the engine's world directly. */
    objectHitsOf(hits: readonly Hit[]): ObjectHit[] {
        return hits.flatMap((hit): ObjectHit[] => {
            const owner = this.links.context.owners.get(hit.body);
            const part = this.links.context.parts.get(hit.collider);
            if (!owner) return [];
            const source = part?.source ?? (owner.object as Mesh);
            const where = {
                distance: hit.distance,
                point: new Vector3(...hit.point),
                normal: new Vector3(...hit.normal),
                source,
            };
            if (part?.trigger) return [{ ...where, kind: "trigger", trigger: part.trigger }];
            const reference = { body: owner.object, instanceId: owner.instanceId } as BodyReference;
            return this.#sifted.has(owner.object) ? [] : [{ ...where, kind: "body", ...reference }];
        });
    }
}
