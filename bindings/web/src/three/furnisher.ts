/** Puts a file's physics, as the engine has resolved it, into the objects that three.js made of the file. */
import {
    type AnimationClip,
    type KeyframeTrack,
    Matrix4,
    type Object3D,
    PropertyBinding,
    Vector3,
} from "three";

import type { FullBodyDesc, FullNotice, Pose, ResolvedScene } from "../generated/api.js";
import { ColliderMaker } from "./collider-maker.js";
import { RigidBody } from "./rigid-body.js";
import { faultOf, Frame, isUniform } from "./transforms.js";
import { Trigger } from "./trigger.js";

const moves = new Set(["position", "quaternion"]);

export function matrixOf({ position, rotation }: Pose): Matrix4 {
    const frame = new Frame();
    frame.position.fromArray(position);
    frame.rotation.fromArray(rotation);
    return frame.rigid();
}

export class Furnisher {
    /** In the order of the resolved ones. */
    readonly bodies: RigidBody[];
    readonly notices: FullNotice[];
    readonly #triggers = new Map<number, Trigger>();
    readonly #colliders = new ColliderMaker();
    readonly #tracks = new Map<unknown, KeyframeTrack[]>();
    readonly #animated = new Set<unknown>();
    #anchor: RigidBody | undefined;

    /** `nodes` has the objects beneath `scene` by their nodes' indices. */
    constructor(
        readonly scene: Object3D,
        private readonly nodes: ReadonlyMap<number, Object3D>,
        animations: readonly AnimationClip[],
        { bodies, bodyNodes, colliderNodes, notices }: ResolvedScene,
    ) {
        this.notices = notices;
        for (const track of animations.flatMap((clip) => clip.tracks)) {
            const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
            const node = PropertyBinding.findNode(scene, nodeName);
            this.#tracks.set(node, [...(this.#tracks.get(node) ?? []), track]);
            if (moves.has(propertyName)) this.#animated.add(node);
        }
        this.bodies = bodies.map((desc, i) => this.#addBody(desc, bodyNodes[i]));
        bodies.forEach((desc, i) => this.#addColliders(this.bodies[i], desc, colliderNodes[i]));
    }

    get triggers(): Trigger[] {
        return [...this.#triggers.values()];
    }

    /** Stands for the file's world, so that its joints go along when the scene is moved or cloned. */
    get anchor(): RigidBody {
        if (!this.#anchor)
            this.scene.add((this.#anchor = new RigidBody({ type: "static", colliders: false })));
        return this.#anchor;
    }

    note(subject: string, message: string): void {
        this.notices.push({ kind: "unsupported", subject, message });
    }

    /** Where it is in the file's scene. */
    placeOf(object: Object3D): Matrix4 {
        if (object === this.scene) return new Matrix4();
        if (object.matrixAutoUpdate) object.updateMatrix();
        return this.placeOf(object.parent as Object3D).multiply(object.matrix);
    }

    /** A joint's frame in a body's local space, from one in metres. */
    frameIn(body: RigidBody, frame: Matrix4): Matrix4 {
        const scale = new Vector3().setFromMatrixScale(this.placeOf(body));
        return frame.clone().setPosition(new Vector3().setFromMatrixPosition(frame).divide(scale));
    }

    #put(object: Object3D, parent: Object3D, place: Matrix4): void {
        const above = this.placeOf(parent);
        const local = above.clone().invert().multiply(place);
        parent.add(object);
        object.matrix.copy(local).decompose(object.position, object.quaternion, object.scale);
        // A stretched parent would magnify even the least shear that is rounded away.
        if (faultOf(local) || !isUniform(new Vector3().setFromMatrixScale(above)))
            object.matrixAutoUpdate = false;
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
        const node = this.nodes.get(index);
        const body = this.#makeBody(desc, this.#isAnimated(node));
        const above = node?.parent ? this.placeOf(node.parent) : undefined;
        const scale = above && !faultOf(above) ? new Vector3().setFromMatrixScale(above) : undefined;
        // Beneath a stretched or mirrored parent it could not turn, so it leaves that.
        const stays = scale !== undefined && isUniform(scale);
        const place = stays ? matrixOf(desc).scale(scale) : matrixOf(desc);
        this.#put(body, stays ? (node?.parent as Object3D) : this.scene, place);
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
        for (const track of this.#tracks.get(node) ?? []) {
            const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
            const target = moves.has(propertyName) ? body : node;
            track.name =
                (nodeName === node.uuid ? target.uuid : target.name) + track.name.slice(nodeName.length);
        }
        if (this.#animated.has(node)) this.#animated.add(body);
        this.#put(node, body, this.placeOf(node));
        return body;
    }

    /** Each hangs beneath its own node, so that it follows that node's animation. */
    #addColliders(body: RigidBody, desc: FullBodyDesc, nodes: Uint32Array): void {
        const within = (index: number): Object3D => {
            const node = this.nodes.get(index);
            let above = node?.parent;
            while (above && !(above instanceof RigidBody)) above = above.parent;
            return node && above === body ? node : body;
        };
        desc.colliders.forEach((each, i) => {
            const collider = this.#colliders.make(each);
            collider.name = `${this.nodes.get(nodes[i])?.name ?? body.name}_collider`;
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
}
