import { Matrix4, Vector3 } from "three";

import type { BodyDesc, ColliderDesc } from "../../generated/api.js";
import type { Body, Collider } from "../../handles.js";
import { describeBody } from "../body-options.js";
import { blame, refuse } from "../checks.js";
import { hasListeners } from "../events.js";
import { Fingerprint } from "../fingerprint.js";
import { type Carrier, describePart, markParts, type Part, partsOf } from "../parts.js";
import { BodyState, RigidBody } from "../rigid-body.js";
import { faultOf, Frame, isUniform, putAt } from "../transforms.js";
import type { Context, Link } from "./link.js";

/** The numbers that `World.readFrame` gives for each body. */
export const stateSize = 14;

const scratch = new Frame();
const parentScale = new Vector3();

/** Of a `RigidBody`, or of a `Trigger` that no body carries, which gets a static one. */
export class BodyLink implements Link {
    readonly bodies: Body[] = [];
    readonly state: BodyState;
    readonly #type: string;

    #parts: Part[] = [];
    #colliders: Collider[] = [];
    readonly #partsPrint = new Fingerprint();
    readonly #settingsPrint = new Fingerprint();

    /** Where the engine has it, and where it had it at the read before. */
    readonly #pose = new Frame();
    readonly #earlierPose = new Frame();
    /** Where a kinematic body is bound for. */
    #target: Frame | undefined;
    /** Whether a kinematic body moves by a velocity, and so leads its object. */
    #coasts = false;
    /** The transform that the object was left with. Any other is the application's doing. */
    readonly #shown = new Matrix4();
    readonly #home: { matrix: Matrix4; linear: Vector3; angular: Vector3 };

    constructor(
        private readonly context: Context,
        readonly object: Carrier,
    ) {
        this.state = object instanceof RigidBody ? object.state : new BodyState();
        this.#type = object instanceof RigidBody ? object.options.type : "static";
        const { linear, angular } = this.state;
        this.#home = { matrix: object.matrix.clone(), linear: linear.clone(), angular: angular.clone() };
    }

    /** Whether the engine says where it is. */
    get isLed(): boolean {
        return this.#type === "dynamic" || this.#coasts;
    }

    get hasEvents(): boolean {
        return this.#parts.some((part) => part.trigger) || this.#wantsContacts();
    }

    /** For `World.addBodies`, whose answer goes to `adopt`. */
    describe(): BodyDesc {
        const { object, state } = this;
        this.#pose.split(object, object.matrixWorld);
        this.#checkAncestors();
        this.#markParts();
        this.#parts = partsOf(object);
        return {
            ...describeBody(object instanceof RigidBody ? object.options : { type: "static" }),
            ...this.#pose,
            colliders: this.#describeColliders(this.#parts),
            linearVelocity: state.linear,
            angularVelocity: state.angular,
            linearDamping: state.linearDamping,
            angularDamping: state.angularDamping,
            gravityScale: state.gravityScale,
            enabled: state.enabled,
            asleep: state.rest === "sleep",
            reportSleep: this.#wantsSleep(),
        };
    }

    adopt(body: Body): void {
        const { context, state } = this;
        this.bodies.push((state.handle = body));
        context.owners.set(body, { object: this.object });
        this.#adoptColliders(context.world.colliders(body));
        this.#markSettings().accept();
        this.#coasts = this.#type === "kinematic" && this.#hasVelocity();
        state.isAsleep = state.rest === "sleep";
        state.hasNewVelocity = state.hasJumped = false;
        state.rest = undefined;
        this.#earlierPose.copy(this.#pose);
        this.#noteShown();
    }

    send(): void {
        const { world } = this.context;
        const { state } = this;
        const [body] = this.bodies;
        if (this.#markParts().hasChanged()) this.#replaceColliders();
        if (this.#markSettings().hasChanged()) {
            world.setDamping(body, state.linearDamping, state.angularDamping);
            world.setGravityScale(body, state.gravityScale);
            world.setReportSleep(body, this.#wantsSleep());
            world.setEnabled(body, state.enabled);
            this.#settingsPrint.accept();
        }
        if (state.hasJumped || this.#wasMoved()) this.#sendPose();
        if (state.hasNewVelocity) {
            state.hasNewVelocity = false;
            blame(this.object, () =>
                world.setVelocity(body, { linear: state.linear, angular: state.angular }),
            );
            this.#coasts = this.#type === "kinematic" && this.#hasVelocity();
            this.#noteShown();
        }
        state.pushes.sendImpulses(world, this.bodies);
        const rest = state.rest;
        state.rest = undefined;
        if (rest) blame(this.object, () => (rest === "sleep" ? world.putToSleep(body) : world.wake(body)));
    }

    /** Before each step. A kinematic body covers an equal share of its way in each that it has for that. */
    prepareStep(dt: number, stepsToTarget: number, stepsLeft: number): void {
        const { world } = this.context;
        this.state.pushes.sendForces(world, this.bodies, dt, stepsLeft);
        if (this.#type !== "kinematic" || this.#coasts) return;
        const from = scratch.copy(this.#pose);
        if (this.#target)
            world.moveTo(this.bodies[0], this.#pose.blend(from, this.#target, 1 / stepsToTarget));
        if (stepsToTarget === 1) this.#target = undefined;
        this.state.linear.subVectors(this.#pose.position, from.position).divideScalar(dt);
        const turn = from.rotation.invert().premultiply(this.#pose.rotation);
        const half = this.state.angular.set(turn.x, turn.y, turn.z).length();
        this.state.angular.setLength((2 * Math.atan2(half, Math.abs(turn.w)) * Math.sign(turn.w)) / dt);
    }

    /** What the application has changed while the read was on its way stays as it is. */
    receive(numbers: Float32Array, at: number, hasStepped: boolean): void {
        const { state } = this;
        if (hasStepped) this.#earlierPose.copy(this.#pose);
        this.#pose.position.fromArray(numbers, at);
        this.#pose.rotation.fromArray(numbers, at + 3);
        state.isAsleep = this.#type === "dynamic" && numbers[at + 13] === 0;
        if (!state.hasNewVelocity) {
            state.linear.fromArray(numbers, at + 7);
            state.angular.fromArray(numbers, at + 10);
        }
        this.show(1);
    }

    /** Puts the object between the last two poses that were read. */
    show(share: number): void {
        const { object } = this;
        if (object.matrixAutoUpdate) object.updateMatrix();
        if (this.state.hasJumped || this.#wasMoved()) return;
        putAt(object, share === 1 ? this.#pose : scratch.blend(this.#earlierPose, this.#pose, share));
        this.#noteShown();
    }

    remove(): void {
        this.context.world.removeBodies(this.bodies);
        this.context.retire([...this.bodies, ...this.#colliders]);
    }

    release(): void {
        if (this.state.handle === this.bodies[0]) this.state.handle = undefined;
        for (const { trigger } of this.#parts) trigger?.inside.clear();
    }

    goHome(): void {
        const { object, state } = this;
        object.matrix.copy(this.#home.matrix).decompose(object.position, object.quaternion, object.scale);
        state.linear.copy(this.#home.linear);
        state.angular.copy(this.#home.angular);
        state.rest = undefined;
        state.isAsleep = false;
        state.pushes.clear();
    }

    #wantsContacts(): boolean {
        return hasListeners(this.object, "contactbegin") || hasListeners(this.object, "contactend");
    }

    #wantsSleep(): boolean {
        return hasListeners(this.object, "sleep") || hasListeners(this.object, "wake");
    }

    #hasVelocity(): boolean {
        return this.state.linear.lengthSq() + this.state.angular.lengthSq() > 0;
    }

    #markParts(): Fingerprint {
        const print = this.#partsPrint.begin();
        markParts(print, this.object);
        return print
            .mark(this.state.material)
            .mark(this.object.getCollisionGroups())
            .mark(this.#wantsContacts());
    }

    #markSettings(): Fingerprint {
        const { linearDamping, angularDamping, gravityScale, enabled } = this.state;
        const print = this.#settingsPrint.begin().mark(linearDamping).mark(angularDamping);
        return print.mark(gravityScale).mark(enabled).mark(this.#wantsSleep());
    }

    #checkAncestors(): void {
        const above = this.object.parent?.matrixWorld;
        if (this.#type === "static" || !above) return;
        if (faultOf(above) || !isUniform(parentScale.setFromMatrixScale(above)))
            refuse(
                this.object,
                "a body that moves needs a uniform scale above it, or turning would shear it",
            );
    }

    #describeColliders(parts: Part[]): ColliderDesc[] {
        const { object } = this;
        if (object instanceof RigidBody && this.#type === "dynamic" && object.options.mass === undefined) {
            if (parts.every((part) => part.trigger))
                refuse(object, "a dynamic body needs a collider or a mass");
        }
        return parts.map((part) => {
            const { trigger } = part;
            const role = trigger
                ? { trigger: true, triggerGroup: trigger.id }
                : { reports: { touch: this.#wantsContacts() } };
            return { ...describePart(object, part, this.context.cookery), ...role };
        });
    }

    #adoptColliders(colliders: Collider[]): void {
        this.#colliders = colliders;
        colliders.forEach((collider, i) => this.context.parts.set(collider, this.#parts[i]));
        this.#partsPrint.accept();
    }

    #replaceColliders(): void {
        const { world } = this.context;
        this.#checkAncestors();
        const parts = partsOf(this.object);
        const added: Collider[] = [];
        try {
            this.#describeColliders(parts).forEach((desc, i) => {
                added.push(blame(parts[i].source, () => world.addCollider(this.bodies[0], desc)));
            });
        } catch (error) {
            for (const collider of added) world.removeCollider(collider);
            throw error;
        }
        for (const collider of this.#colliders) world.removeCollider(collider);
        this.context.retire(this.#colliders);
        for (const { trigger } of this.#parts) {
            if (trigger && !parts.some((part) => part.trigger === trigger)) trigger.inside.clear();
        }
        this.#parts = parts;
        this.#adoptColliders(added);
    }

    /** A body that the engine leads keeps its place in the world when its parent moves. The others go along. */
    #watched(): Matrix4 {
        return this.isLed ? this.object.matrix : this.object.matrixWorld;
    }

    #wasMoved(): boolean {
        return !this.#watched().equals(this.#shown);
    }

    #noteShown(): void {
        this.#shown.copy(this.#watched());
    }

    #sendPose(): void {
        const { object, state } = this;
        const pose = Frame.of(object);
        if (this.#type === "kinematic" && !state.hasJumped) {
            this.#target = pose;
            this.#coasts = false;
        } else {
            blame(object, () => this.context.world.setPose(this.bodies[0], pose));
            this.#earlierPose.copy(this.#pose.copy(pose));
            this.#target = undefined;
        }
        state.hasJumped = false;
        this.#noteShown();
    }
}
