/** What a body that is the root of an articulation asks for. */
import * as is from "./checks.js";
import type { Joint } from "./joint.js";
import { RigidBody } from "./rigid-body.js";

export interface ArticulationOptions {
    /** Whether its links collide with each other, as they do by default. Those that a joint connects never do. */
    selfCollision?: boolean;
    /** More links that do not collide. */
    ignoredPairs?: readonly (readonly [RigidBody, RigidBody])[];
}

const [, isPair] = is.listOf(2, ["a RigidBody", (value) => value instanceof RigidBody]);
const rules: Record<keyof ArticulationOptions, is.Rule> = {
    selfCollision: is.truth,
    ignoredPairs: ["a list of pairs of RigidBodies", (value) => Array.isArray(value) && value.every(isPair)],
};

export function checkedArticulation(
    root: RigidBody,
    options?: ArticulationOptions,
): Readonly<ArticulationOptions> | undefined {
    if (options === undefined) return options;
    const obstacle = obstacleToRoot(root);
    if (obstacle) is.refuse(root, `the root of an articulation cannot ${obstacle}`);
    return is.resolveOptions(root, options, rules, {});
}

/** What it cannot do as a root, if it does any such thing. */
function obstacleToRoot({ options }: RigidBody): string | undefined {
    const { type, mass, diagonalInertia = [], lockTranslation = [], lockRotation = [] } = options;
    if (type !== "dynamic") return type === "static" ? undefined : "be kinematic";
    if ([...lockTranslation, ...lockRotation].includes(true)) return "have locked axes";
    return [mass, ...diagonalInertia].includes(Infinity) ? "have an infinite mass or inertia" : undefined;
}

/** Makes a root of the first of the bodies in each tree. `taken` gathers the trees' bodies. */
export function markRoots(
    bodies: readonly RigidBody[],
    options: ArticulationOptions,
    taken: Set<RigidBody>,
): void {
    for (const root of bodies) {
        if (taken.has(root) || root.state.joints.size === 0 || obstacleToRoot(root)) continue;
        const tree = new Set([root.setArticulation(options)]);
        for (const body of tree) {
            taken.add(body);
            for (const joint of body.state.joints) {
                for (const end of [joint.body0, joint.body1])
                    if (end?.options.type === "dynamic" && canLink(joint)) tree.add(end);
            }
        }
    }
}

/** Whether it is a fixed joint, a hinge, a slider or a ball that stays so. */
function canLink(joint: Joint): boolean {
    const { closesLoop, breakForce = Infinity, breakTorque = Infinity } = joint.options;
    if (!joint.enabled || closesLoop || Math.min(breakForce, breakTorque) < Infinity) return false;
    const { type } = joint.describe();
    if (type.kind !== "sixAxis") return ["fixed", "hinge", "slider", "ball"].includes(type.kind);
    const [slides, turns] = [type.linear, type.angular].map(
        (all = []) => 3 - all.filter(({ limit }) => limit?.low === 0 && limit.high === 0).length,
    );
    return slides === 0 || slides + turns === 1;
}
