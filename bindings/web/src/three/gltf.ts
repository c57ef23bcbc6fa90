/** Gives the scene of a `GLTFLoader` the physics of its file. The engine's own reader says what that is. */
import { Matrix4, type Object3D, PropertyBinding, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { Cairn } from "../cairn.js";
import type { FullBodyDesc, FullIndexedJoint, FullNotice, Pose, ResolvedScene } from "../generated/api.js";
import { refuse } from "./checks.js";
import { ColliderMaker } from "./gltf-colliders.js";
import { fileOf } from "./gltf-source.js";
import { GenericJoint } from "./joints.js";
import { RigidBody } from "./rigid-body.js";
import { faultOf, Frame, isUniform } from "./transforms.js";
import { Trigger } from "./trigger.js";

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

const moves = new Set(["position", "quaternion"]);

function matrixOf({ position, rotation }: Pose): Matrix4 {
    const frame = new Frame();
    frame.position.fromArray(position);
    frame.rotation.fromArray(rotation);
    return frame.rigid();
}

class Builder {
    readonly result: Omit<GltfPhysics, "gravity">;
    readonly #nodes = new Map<number, Object3D>();
    readonly #colliders = new ColliderMaker();
    readonly #triggers = new Map<number, Trigger>();
    readonly #animated = new Set<unknown>();

    constructor(
        private readonly gltf: GLTF,
        private readonly resolved: ResolvedScene,
    ) {
        this.result = { bodies: [], joints: [], triggers: [], notices: resolved.notices };
        gltf.scene.traverse((object) => {
            const index = gltf.parser.associations.get(object)?.nodes;
            if (index !== undefined) this.#nodes.set(index, object);
        });
        for (const track of gltf.animations.flatMap((clip) => clip.tracks)) {
            const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
            if (moves.has(propertyName)) this.#animated.add(PropertyBinding.findNode(gltf.scene, nodeName));
        }
    }

    build(): void {
        const { bodies, bodyNodes, colliderNodes, joints, jointNodes } = this.resolved;
        this.result.bodies = bodies.map((desc, i) => this.#addBody(desc, bodyNodes[i]));
        bodies.forEach((desc, i) => this.#addColliders(this.result.bodies[i], desc, colliderNodes[i]));
        this.result.joints = joints.map((joint, i) => this.#addJoint(joint, jointNodes[i]));
        this.result.triggers = [...this.#triggers.values()];
    }

    note(subject: string, message: string): void {
        this.result.notices.push({ kind: "unsupported", subject, message });
    }

    /** Where it is in the file's scene. */
    #placeOf(object: Object3D): Matrix4 {
        if (object === this.gltf.scene) return new Matrix4();
        if (object.matrixAutoUpdate) object.updateMatrix();
        return this.#placeOf(object.parent as Object3D).multiply(object.matrix);
    }

    #put(object: Object3D, parent: Object3D, place: Matrix4): void {
        const local = this.#placeOf(parent).invert().multiply(place);
        parent.add(object);
        object.matrix.copy(local).decompose(object.position, object.quaternion, object.scale);
        if (faultOf(local)) object.matrixAutoUpdate = false;
    }

    #isAnimated(object: Object3D | null | undefined): boolean {
        return object ? this.#animated.has(object) || this.#isAnimated(object.parent) : false;
    }

    #makeBody(desc: FullBodyDesc, isAnimated: boolean): RigidBody {
        const triple = ({ x, y, z }: FullBodyDesc["lockRotation"]): [boolean, boolean, boolean] => [x, y, z];
        const body = new RigidBody({
            type: desc.motion === "static" && isAnimated ? "kinematic" : desc.motion,
            colliders: false,
            mass: desc.mass ?? (desc.colliders.some((each) => !each.trigger) ? undefined : 1),
            centerOfMass: desc.centerOfMass ?? undefined,
            diagonalInertia: desc.inertia ?? undefined,
            principalAxes: desc.inertiaRotation,
            canSleep: desc.maySleep,
            continuous: desc.continuous,
            lockTranslation: triple(desc.lockTranslation),
            lockRotation: triple(desc.lockRotation),
        });
        body.setLinearDamping(desc.linearDamping).setAngularDamping(desc.angularDamping);
        body.setGravityScale(desc.gravityScale).setEnabled(desc.enabled);
        if (desc.motion !== "static")
            body.setVelocity({ linear: desc.linearVelocity, angular: desc.angularVelocity });
        return desc.asleep && desc.maySleep && desc.motion === "dynamic" ? body.sleep() : body;
    }

    /** The body takes its node's place, name and motion, and the node hangs beneath it. */
    #addBody(desc: FullBodyDesc, index: number): RigidBody {
        const node = this.#nodes.get(index);
        const body = this.#makeBody(desc, this.#isAnimated(node));
        const above = node?.parent ? this.#placeOf(node.parent) : undefined;
        const scale = above && !faultOf(above) ? new Vector3().setFromMatrixScale(above) : undefined;
        // Beneath a stretched or mirrored parent it could not turn, so it leaves that.
        const stays = scale !== undefined && isUniform(scale);
        const place = stays ? matrixOf(desc).scale(scale) : matrixOf(desc);
        this.#put(body, stays ? (node?.parent as Object3D) : this.gltf.scene, place);
        if (!node) {
            this.note(
                `/nodes/${index}`,
                "three.js has no object for this instance, so its mesh does not follow it",
            );
            return body;
        }
        if (!stays && this.#isAnimated(node))
            this.note(node.name, "its parent is stretched, so it is not animated");

        body.name = node.name;
        node.name = `${node.name || "node"}_visual`;
        for (const track of this.gltf.animations.flatMap((clip) => clip.tracks)) {
            const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
            if (nodeName !== body.name && nodeName !== node.uuid) continue;
            track.name =
                (moves.has(propertyName) ? body.name || body.uuid : node.name) +
                track.name.slice(nodeName.length);
        }
        if (this.#animated.has(node)) this.#animated.add(body);
        this.#put(node, body, this.#placeOf(node));
        return body;
    }

    /** Each hangs beneath its own node, so that it follows that node's animation. */
    #addColliders(body: RigidBody, desc: FullBodyDesc, nodes: Uint32Array): void {
        const within = (index: number): Object3D => {
            const node = this.#nodes.get(index);
            let above = node?.parent;
            while (above && !(above instanceof RigidBody)) above = above.parent;
            return node && above === body ? node : body;
        };
        desc.colliders.forEach((each, i) => {
            const collider = this.#colliders.make(each);
            collider.name = `${this.#nodes.get(nodes[i])?.name ?? body.name}_collider`;
            const parent = each.trigger
                ? this.#triggerFor(each.triggerGroup, within(each.triggerGroup))
                : within(nodes[i]);
            this.#put(collider, parent, matrixOf(desc).multiply(collider.matrix));
        });
    }

    #triggerFor(index: number, parent: Object3D): Trigger {
        const trigger = this.#triggers.get(index) ?? new Trigger();
        trigger.name = `${parent.name.replace(/_visual$/, "")}_trigger`;
        this.#triggers.set(index, trigger);
        parent.add(trigger);
        return trigger;
    }

    #addJoint({ a, b, desc }: FullIndexedJoint, index: number): GenericJoint {
        const side = (place: number | null, pose: Pose): [RigidBody, Matrix4] => {
            const body = place === null ? this.#anchor() : this.result.bodies[place];
            const scale = new Vector3().setFromMatrixScale(this.#placeOf(body));
            return [
                body,
                matrixOf({ ...pose, position: new Vector3(...pose.position).divide(scale).toArray() }),
            ];
        };
        const [[body0, frame0], [body1, frame1]] = [side(a, desc.frameA), side(b, desc.frameB)];
        const { type: engineType, breakForce, breakTorque } = desc;
        const joint = new GenericJoint({ body0, body1, frame0, frame1, engineType, breakForce, breakTorque });
        joint.name = `${this.#nodes.get(index)?.name.replace(/_visual$/, "") ?? ""}_joint`;
        this.gltf.scene.add(joint.setCollideConnected(desc.collideConnected).setEnabled(desc.enabled));
        return joint;
    }

    #fixed: RigidBody | undefined;

    /** Stands for the file's world, so that its joints go along when the scene is moved or cloned. */
    #anchor(): RigidBody {
        if (!this.#fixed)
            this.gltf.scene.add((this.#fixed = new RigidBody({ type: "static", colliders: false })));
        return this.#fixed;
    }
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
        const builder = new Builder(gltf, desc.resolve());
        const { settings, behaviors } = desc.contents();
        builder.build();
        if (behaviors.length > 0)
            builder.note("KHR_interactivity", "only the engine's own Scene runs behaviour graphs");
        return { ...builder.result, gravity: new Vector3(...settings.gravity) };
    } finally {
        desc.destroy();
    }
}
