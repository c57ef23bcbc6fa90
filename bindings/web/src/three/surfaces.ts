/** What a collider is made of, and what it collides with. */
import type { Object3D } from "three";

import type { Filter, Material } from "../generated/api.js";
import { either, notNegative, oneOf, resolveOptions, type Rule } from "./checks.js";

export interface PhysicsMaterial extends Material {
    /** kg/m³, by default 1000. */
    density?: number;
}

/** Two colliders collide if each one's `membership` shares a bit with the other's `mask`. There are 64 bits. */
export type CollisionGroups = Filter;

const combine = oneOf("average", "minimum", "maximum", "multiply", "any");
const materialRules: Record<keyof PhysicsMaterial, Rule> = {
    density: notNegative,
    friction: notNegative,
    staticFriction: either(notNegative, oneOf(null)),
    restitution: ["a number from 0 to 1", (value) => notNegative[1](value) && Number(value) <= 1],
    rollingResistance: notNegative,
    frictionCombine: combine,
    restitutionCombine: combine,
};

const bits: Rule = [
    "a whole number or a bigint",
    (value) => typeof value === "bigint" || Number.isSafeInteger(value),
];

export function checkedMaterial(
    object: Object3D,
    material?: PhysicsMaterial,
): Readonly<PhysicsMaterial> | undefined {
    return material === undefined ? material : resolveOptions(object, material, materialRules, {});
}

export function checkedGroups(
    object: Object3D,
    groups?: CollisionGroups,
): Readonly<CollisionGroups> | undefined {
    return groups === undefined
        ? groups
        : resolveOptions(object, groups, { membership: bits, mask: bits }, {});
}
