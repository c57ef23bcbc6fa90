/** What a body that is the root of an articulation asks for. */
import * as is from "./checks.js";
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
export function obstacleToRoot({ options }: RigidBody): string | undefined {
    const { type, mass, diagonalInertia = [], lockTranslation = [], lockRotation = [] } = options;
    if (type !== "dynamic") return type === "static" ? undefined : "be kinematic";
    if ([...lockTranslation, ...lockRotation].includes(true)) return "have locked axes";
    return [mass, ...diagonalInertia].includes(Infinity) ? "have an infinite mass or inertia" : undefined;
}
