/** What the engine is told of each instance of `InstancedBodies`. */
import type { Vector3 } from "three";

import type { BodyDesc, ColliderDesc } from "../generated/api.js";
import { automaticCollider } from "./automatic.js";
import { describeBody } from "./body-options.js";
import type { Cookery } from "./cookery.js";
import type { InstancedBodies } from "./instanced-bodies.js";
import { describeCollider } from "./parts.js";
import { Frame } from "./transforms.js";

/** All but its pose and its collider. */
export function describeInstance({ options }: InstancedBodies): BodyDesc {
    const { linearDamping, angularDamping, gravityScale } = options;
    return { ...describeBody(options), linearDamping, angularDamping, gravityScale };
}

export function describeInstanceCollider(
    object: InstancedBodies,
    scale: Vector3,
    cookery: Cookery,
): ColliderDesc {
    const { type, material = {}, collisionGroups } = object.options;
    const frame = new Frame();
    frame.scale.copy(scale);
    const collider = automaticCollider(object, frame.scale, type === "dynamic");
    return describeCollider(
        { source: object, collider, frame, trigger: undefined },
        cookery,
        material,
        collisionGroups,
    );
}
