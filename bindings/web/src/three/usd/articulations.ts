/** The roots of a stage's articulations. */
import { obstacleToRoot } from "../articulation.js";
import type { Joint } from "../joint.js";
import type { RigidBody } from "../rigid-body.js";
import type { Prim } from "./prim.js";

/** Adds the body to `taken`, and all the dynamic ones that can be in a tree with it. */
function takeTree(root: RigidBody, taken: Set<RigidBody>): void {
    const tree = new Set([root]);
    for (const body of tree) {
        taken.add(body);
        for (const { type, enabled, options, body0, body1 } of body.state.joints) {
            if (!enabled || options.closesLoop || type === "DistanceJoint") continue;
            for (const end of [body0, body1]) if (end?.options.type === "dynamic") tree.add(end);
        }
    }
}

/** A root on a joint stands for the body that the joint holds, and any other for the first of each tree at or below it. */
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
        const own = root.has("PhysicsRigidBodyAPI") ? bodies.get(root) : undefined;
        const askers = (joint ? [joint.body0, joint.body1] : below(root)).filter(
            (body): body is RigidBody =>
                !!body &&
                (body === own || body.options.type === "dynamic") &&
                body.state.joints.size > 0 &&
                !obstacleToRoot(body),
        );
        const selfCollision = root.flag("physxArticulation:enabledSelfCollisions", true);
        for (const body of askers)
            if (!taken.has(body)) takeTree(body.setArticulation({ selfCollision }), taken);
        if (askers.length === 0) root.note("assumed", "the articulation has no jointed bodies");
    }
}
