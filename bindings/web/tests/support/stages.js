/** For the tests of loaded scenes. */
import { loadCairn } from "cairn-physics";
import { PhysicsWorld } from "cairn-physics/three";
import { Vector3 } from "three";

import { dt } from "./rigs.js";

export const cairn = await loadCairn({ variant: "simd" });

export async function simulate({ scene, gravity }, seconds, beforeStep) {
    const physics = await PhysicsWorld.create(scene, { cairn, gravity });
    for (let step = 0; step < Math.round(seconds / dt); step++) {
        beforeStep?.(dt);
        physics.updateSync(dt);
    }
    return physics;
}

export const placeOf = ({ scene }, name) => scene.getObjectByName(name).getWorldPosition(new Vector3());
export const massOf = (physics, body) => physics.world.massProperties(body.handle).mass;
export const textOf = ({ notices }) =>
    notices.map(({ subject, message }) => `${subject}: ${message}`).join("\n");
