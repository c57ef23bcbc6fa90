/** Objects as the engine's description of a scene, which is what its exporters take. */
import { type AnimationClip, InstancedMesh, Matrix4, Mesh, Object3D, Quaternion, Vector3 } from "three";

import type { Cairn } from "../cairn.js";
import type {
    BodyDesc,
    ColliderDesc,
    JointType,
    NodeBody,
    NodeDesc,
    NodeJoint,
    Notice,
    SceneDesc,
    Settings,
} from "../generated/api.js";
import { describeBody } from "./body-options.js";
import * as is from "./checks.js";
import { Collider } from "./colliders.js";
import { Cookery } from "./cookery.js";
import { DeformableObject } from "./deformables.js";
import { describeClips, Looks } from "./describe-looks.js";
import { needsGameplay } from "./gameplay.js";
import { describeInstance, describeInstanceCollider } from "./instance-parts.js";
import { InstancedBodies } from "./instanced-bodies.js";
import { Joint } from "./joint.js";
import { ParticleCloud } from "./particle-cloud.js";
import { ParticleLayer } from "./particle-layer.js";
import { type Carrier, describePart, partsOf } from "./parts.js";
import { RigidBody } from "./rigid-body.js";
import { Frame } from "./transforms.js";
import { Trigger } from "./trigger.js";

export interface DescribeOptions {
    /** Such as the gravity, which also says which way is up. */
    settings?: Settings;
    /** Their tracks of positions, rotations and scales. The first plays by itself. */
    animations?: readonly AnimationClip[];
}

const dofs = ["x", "y", "z", "aroundX", "aroundY", "aroundZ"];

function transformOf(matrix: Matrix4): NodeDesc["transform"] {
    const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    matrix.decompose(translation, rotation, scale);
    return { translation, rotation, scale };
}

/** A node's scale moves its centre of mass, and its velocities are in its own axes. */
function nodeBodyOf(
    { mass, centerOfMass, inertia, inertiaRotation, ...rest }: BodyDesc,
    frame: Frame,
    velocity?: { linear: Vector3; angular: Vector3 },
): NodeBody {
    const back = frame.rotation.clone().invert();
    return {
        ...rest,
        mass: {
            mass,
            inertia,
            inertiaRotation,
            centerOfMass:
                centerOfMass && is.vectorOf("body", "centerOfMass", centerOfMass).divide(frame.scale),
        },
        linearVelocity: velocity?.linear.clone().applyQuaternion(back),
        angularVelocity: velocity?.angular.clone().applyQuaternion(back),
    };
}

class Describer {
    readonly nodes: NodeDesc[] = [];
    readonly jointRules: JointType[] = [];
    readonly notices: Notice[] = [];
    readonly places = new Map<Object3D, number>();
    /** With the nodes that they are for. */
    readonly colliders: [number, ColliderDesc][] = [];
    readonly note = (object: Object3D, message: string): void =>
        void this.notices.push({ kind: "unsupported", subject: is.nameOf(object), message });
    readonly looks = new Looks(this.note);
    readonly #joints: Joint[] = [];
    readonly #unscaledNodes = new Map<number, number>();

    constructor(
        root: Object3D,
        private readonly cookery: Cookery,
    ) {
        root.updateWorldMatrix(true, true);
        this.#visit(root, undefined, false);
        for (const joint of this.#joints) this.#addJoint(joint);
        for (const [object, place] of this.places)
            if (object instanceof RigidBody) this.#addArticulation(object, place);
    }

    #add(node: NodeDesc): number {
        return this.nodes.push(node) - 1;
    }

    #visit(object: Object3D, parent: number | undefined, isCarried: boolean): void {
        const isLive = !("disposed" in object && object.disposed);
        if (object instanceof Joint && isLive) this.#joints.push(object);
        if (object instanceof DeformableObject && isLive)
            this.note(object, "it is a plain mesh, in its present shape");
        if (object instanceof ParticleCloud) this.note(object, "its particles are left out");
        if (object instanceof ParticleLayer) return;
        if ((object instanceof Joint || object instanceof Collider) && object.children.length === 0) return;
        if (
            ["isLight", "isCamera", "isLine", "isPoints", "isSprite", "isBatchedMesh"].some(
                (kind) => kind in object,
            )
        )
            this.note(object, "only its place is described");

        const isPlainMesh =
            object instanceof Mesh && !("isInstancedMesh" in object || "isBatchedMesh" in object);
        const place = this.#add({
            name: object.name,
            parent,
            transform:
                parent !== undefined && object.matrixAutoUpdate
                    ? { translation: object.position, rotation: object.quaternion, scale: object.scale }
                    : transformOf(parent === undefined ? object.matrixWorld : object.matrix),
            visible: object.visible,
            mesh: isPlainMesh ? this.looks.placeOf(object) : undefined,
        });
        this.places.set(object, place);
        const carries = isLive && (object instanceof RigidBody || (object instanceof Trigger && !isCarried));
        if (carries) this.#addCarrier(object, place);
        if (object instanceof InstancedMesh) this.#addInstances(object, place, isLive);
        for (const child of object.children) this.#visit(child, place, isCarried || carries);
    }

    /** The node, or one beneath it that has none of its scale. Colliders and frames come in metres. */
    #unscaled(parent: number, { scale }: Frame): number {
        if (scale.distanceTo(new Vector3(1, 1, 1)) < 1e-6) return parent;
        const node =
            this.#unscaledNodes.get(parent) ??
            this.#add({ name: "unscaled", parent, transform: { scale: new Vector3(1, 1, 1).divide(scale) } });
        this.#unscaledNodes.set(parent, node);
        return node;
    }

    #addCarrier(object: Carrier, place: number): void {
        const frame = Frame.of(object);
        this.nodes[place].body = { motion: "static" };
        if (object instanceof RigidBody) {
            const { linearDamping, angularDamping, gravityScale, enabled } = object.state;
            const settings = {
                linearDamping,
                angularDamping,
                gravityScale,
                enabled,
                asleep: object.sleeping,
            };
            this.nodes[place].body = nodeBodyOf(
                { ...describeBody(object.options), ...settings },
                frame,
                object.sleeping ? undefined : object.state,
            );
        }
        // The triggers on one node report as one.
        const holders = new Map<Object3D, number>();
        for (const part of partsOf(object)) {
            const owner = part.trigger ?? part.source;
            const holder =
                holders.get(owner) ??
                this.#add({
                    name: owner instanceof Mesh ? "" : owner.name,
                    parent: this.#unscaled(place, frame),
                });
            holders.set(owner, holder);
            this.colliders.push([
                holder,
                { ...describePart(object, part, this.cookery), trigger: part.trigger !== undefined },
            ]);
        }
    }

    #addInstances(object: InstancedMesh, parent: number, isLive: boolean): void {
        const mesh = this.looks.placeOf(object);
        for (let index = 0; index < object.count; index++) {
            const matrix = new Matrix4();
            object.getMatrixAt(index, matrix);
            const place = this.#add({ parent, transform: transformOf(matrix), mesh });
            if (!(object instanceof InstancedBodies && isLive)) continue;
            const world = Frame.of(object, matrix.premultiply(object.matrixWorld));
            this.nodes[place].body = nodeBodyOf(
                describeInstance(object),
                world,
                object.edits.get(index)?.velocity,
            );
            this.colliders.push([
                this.#unscaled(place, world),
                describeInstanceCollider(object, world.scale, this.cookery),
            ]);
        }
        if (object instanceof InstancedBodies && object.handles.length > 0)
            this.note(object, "its instances are as `getMatrixAt` has them, and at rest");
    }

    #addJoint(joint: Joint): void {
        if ([joint.body0, joint.body1].some((body) => body && !this.places.has(body)))
            return this.note(joint, "a body of it is not beneath the root, so it is left out");
        const { type, turn = new Quaternion() } = joint.describe();
        const [a, connected] = ([0, 1] as const).map((index) => {
            const body = index === 0 ? joint.body0 : joint.body1;
            const parent = body && this.#unscaled(this.places.get(body) as number, Frame.of(body));
            const frame = joint.getFrame(index).multiply(new Matrix4().makeRotationFromQuaternion(turn));
            return this.#add({
                name: index === 0 ? joint.name : "",
                parent,
                transform: { ...transformOf(frame), scale: undefined },
            });
        });
        const { breakForce, breakTorque, passive, closesLoop } = joint.options;
        const rules = this.jointRules.push(this.#withDrives(type, joint)) - 1;
        const described: NodeJoint = {
            connected,
            rules,
            breakForce,
            breakTorque,
            passive,
            closesLoop,
            collideConnected: joint.collideConnected,
            enabled: joint.enabled && !joint.broken,
        };
        this.nodes[a].joints = [described];
    }

    #addArticulation(root: RigidBody, place: number): void {
        const options = root.getArticulation();
        if (!options || root.disposed) return;
        const pairs = (options.ignoredPairs ?? []).map(([a, b]) => ({
            a: this.places.get(a),
            b: this.places.get(b),
        }));
        const ignoredPairs = pairs.filter(({ a, b }) => a !== undefined && b !== undefined);
        this.nodes[place].articulation = { selfCollision: options.selfCollision, ignoredPairs };
    }

    #withDrives(type: JointType, joint: Joint): JointType {
        for (const [coordinate, source] of joint.drives) {
            const drive = source.describe();
            if (type.kind === "sixAxis") {
                const { linear, angular } = type;
                const all = dofs.map((name, i) => ({
                    ...(i < 3 ? linear : angular)?.[i % 3],
                    ...(name === coordinate && { drive }),
                }));
                type = { ...type, linear: all.slice(0, 3), angular: all.slice(3) };
            } else if (
                (type.kind === "hinge" && coordinate === "aroundX") ||
                (type.kind === "slider" && coordinate === "x") ||
                (type.kind === "distance" && coordinate === "distance")
            ) {
                type = { ...type, drive };
            } else {
                this.note(joint, `its drive of ${coordinate} is left out`);
            }
        }
        return type;
    }
}

/**
 * All at and beneath the root as it stands now, in world space, whether or not a world simulates it. The result has
 * `toUsda` and `toGlb`, and its `notices` say what was left out before those.
 */
export async function describeObjects(
    cairn: Cairn,
    root: Object3D,
    options: DescribeOptions = {},
): Promise<SceneDesc> {
    const subject = "describeObjects";
    is.check(subject, "root", root, ["an Object3D", (value) => value instanceof Object3D]);
    const { settings, animations: clips = [] } = is.resolveOptions(
        subject,
        options,
        { settings: is.anything, animations: ["a list of clips", Array.isArray] },
        {},
    );
    if (needsGameplay(root)) await cairn.loadGameplay();
    const { nodes, jointRules, notices, places, colliders, looks, note } = new Describer(
        root,
        new Cookery(cairn),
    );
    const animations = describeClips(clips, root, places, note);
    const meshes = await Promise.all(looks.meshes.map((mesh) => cairn.shareMesh(mesh)));
    try {
        const desc = await cairn.createSceneDesc({
            settings,
            nodes,
            jointRules,
            meshes,
            appearances: looks.appearances,
            animations,
            notices,
        });
        for (const [node, collider] of colliders) desc.addCollider(node, collider);
        return desc;
    } finally {
        for (const mesh of meshes) mesh.destroy();
    }
}
