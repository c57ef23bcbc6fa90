import { markRoots } from "../articulation.js";
import type { Joint } from "../joint.js";
import type { RigidBody } from "../rigid-body.js";
import type { Prim } from "./prim.js";

/** A root on a joint stands for the body that the joint holds, and any other for the bodies at or below it. */
export function markArticulations(
    prims: readonly Prim[],
    bodies: ReadonlyMap<Prim, RigidBody>,
    joints: ReadonlyMap<Prim, Joint>,
): void {
    const below = (prim: Prim): RigidBody[] =>
        [bodies.get(prim) ?? [], ...prim.children.flatMap(below)].flat();
    const taken = new Set<RigidBody>();
    for (const root of prims.filter((prim) => prim.has("PhysicsArticulationRootAPI"))) {
        const joint = joints.get(root);
        const named = joint ? [joint.body0 ?? [], joint.body1 ?? []].flat() : below(root);
        const candidates = named.filter(
            (body) => body === bodies.get(root) || body.options.type === "dynamic",
        );
        markRoots(
            candidates,
            { selfCollision: root.flag("physxArticulation:enabledSelfCollisions", true) },
            taken,
        );
        if (!candidates.some((body) => taken.has(body)))
            root.note("assumed", "the articulation has no jointed bodies");
    }
}
