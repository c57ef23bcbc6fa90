/** Gives the scene of a `GLTFLoader` the physics of its file. The engine's own reader says what that is. */
import { type Object3D, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { Cairn } from "../cairn.js";
import type { FullIndexedJoint, FullNotice } from "../generated/api.js";
import { markRoots } from "./articulation.js";
import { refuse } from "./checks.js";
import { Furnisher, matrixOf } from "./furnisher.js";
import { fileOf } from "./gltf-source.js";
import { GenericJoint } from "./joints.js";
import { RigidBody } from "./rigid-body.js";
import type { Trigger } from "./trigger.js";

export interface GltfPhysics {
    bodies: RigidBody[];
    joints: GenericJoint[];
    triggers: Trigger[];
    /** What was approximated, left out or assumed. */
    notices: FullNotice[];
    /** The file's own, for the world. */
    gravity: Vector3;
}

export interface GltfPhysicsOptions {
    /** Gives bodies and colliders to the meshes that have none. Floors, and what is animated, are not dynamic. */
    inferBodies?: boolean;
}

function objectsByNode(gltf: GLTF): Map<number, Object3D> {
    const nodes = new Map<number, Object3D>();
    gltf.scene.traverse((object) => {
        const index = gltf.parser.associations.get(object)?.nodes;
        if (index !== undefined) nodes.set(index, object);
    });
    return nodes;
}

function addJoint(furnisher: Furnisher, { a, b, desc }: FullIndexedJoint, node?: Object3D): GenericJoint {
    const [body0, body1] = [a, b].map((place) =>
        place === null ? furnisher.anchor : furnisher.bodies[place],
    );
    const joint = new GenericJoint({
        body0,
        body1,
        frame0: furnisher.frameIn(body0, matrixOf(desc.frameA)),
        frame1: furnisher.frameIn(body1, matrixOf(desc.frameB)),
        engineType: desc.type,
        breakForce: desc.breakForce,
        breakTorque: desc.breakTorque,
        passive: desc.passive,
        closesLoop: desc.closesLoop,
    });
    joint.name = `${node?.name.replace(/_visual$/, "") ?? ""}_joint`;
    furnisher.scene.add(joint.setCollideConnected(desc.collideConnected).setEnabled(desc.enabled));
    return joint;
}

/**
 * Puts `RigidBody`, collider, `Trigger` and joint objects into `gltf.scene`, for any dialect that Cairn reads.
 * A body takes its node's name and animation. Call it once, before the scene is changed or cloned.
 */
export async function addGltfPhysics(
    cairn: Cairn,
    gltf: GLTF,
    options: GltfPhysicsOptions = {},
): Promise<GltfPhysics> {
    if (!gltf?.parser || !gltf.scene) refuse("addGltfPhysics", "gltf must be the result of a GLTFLoader");
    const scene = gltf.scenes.indexOf(gltf.scene);
    const desc = await cairn.parseGltf(await fileOf(gltf.parser), { scene: scene < 0 ? null : scene });
    try {
        gltf.scene.traverse((object) => {
            if (object instanceof RigidBody) refuse("addGltfPhysics", "the scene has bodies already");
        });
        if (options.inferBodies) desc.inferBodies();
        const [nodes, resolved] = [objectsByNode(gltf), desc.resolve()];
        const { settings, behaviors } = desc.contents();
        const furnisher = new Furnisher(gltf.scene, nodes, gltf.animations, resolved);
        const joints = resolved.joints.map((joint, i) =>
            addJoint(furnisher, joint, nodes.get(resolved.jointNodes[i])),
        );
        if (behaviors.length > 0)
            furnisher.note("KHR_interactivity", "only the engine's own Scene runs behaviour graphs");
        const { bodies, triggers, notices } = furnisher;
        const taken = new Set<RigidBody>();
        for (const { roots, selfCollision, ignoredPairs } of resolved.articulations) {
            const pairs = ignoredPairs.map(({ a, b }) => [bodies[a], bodies[b]] as const);
            markRoots(
                Array.from(roots, (root) => bodies[root]),
                { selfCollision, ignoredPairs: pairs },
                taken,
            );
        }
        return { bodies, joints, triggers, notices, gravity: new Vector3(...settings.gravity) };
    } finally {
        desc.destroy();
    }
}
