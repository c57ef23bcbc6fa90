import { Matrix4, Object3D, Quaternion, Vector3 } from "three";

import type { Coordinate, JointState, JointType, Passive } from "../generated/api.js";
import type { Joint as JointHandle } from "../handles.js";
import { checkLive } from "./body-options.js";
import * as is from "./checks.js";
import type { JointEventMap } from "./events.js";
import { JointDrive } from "./joint-drive.js";
import { RigidBody } from "./rigid-body.js";
import { currentFrame, Frame } from "./transforms.js";

export interface JointOptions {
    /** The base, or null for the world. */
    body0: RigidBody | null;
    body1: RigidBody | null;
    /** Each in its body's local space. Give both, or neither: the joint's own place then sets them. */
    frame0?: Matrix4;
    frame1?: Matrix4;
    /** In N and N·m. */
    breakForce?: number;
    breakTorque?: number;
    /** Its own armature, damping, friction and spring, which act while it is in an articulation. */
    passive?: Passive;
    /** No articulation takes it into its tree. */
    closesLoop?: boolean;
}

/** @internal Frame 1 as frame 0 sees it. */
export interface Relative {
    translation: Vector3;
    rotation: Quaternion;
    linear: Vector3;
    angular: Vector3;
}

const aBody: is.Rule = ["a RigidBody or null", (value) => value === null || value instanceof RigidBody];
const aMatrix: is.Rule = ["a Matrix4", (value) => value instanceof Matrix4];
const jointRules: Record<keyof JointOptions, is.Rule> = {
    body0: aBody,
    body1: aBody,
    frame0: aMatrix,
    frame1: aMatrix,
    breakForce: is.positiveOrInfinite,
    breakTorque: is.positiveOrInfinite,
    passive: is.anything,
    closesLoop: is.truth,
};
const passiveRules: Record<keyof Passive, is.Rule> = {
    armature: is.notNegative,
    damping: is.notNegative,
    friction: is.notNegative,
    stiffness: is.notNegative,
    rest: is.finite,
};

/** It acts while it and its bodies are beneath a `PhysicsWorld`'s root. */
export abstract class Joint<Options extends JointOptions = JointOptions> extends Object3D<JointEventMap> {
    /** With their defaults. To change them, make another joint. */
    declare readonly options: Readonly<Options>;
    /** @internal By the engine's coordinate. */
    readonly drives = new Map<Coordinate, JointDrive>();
    /** @internal From the last update, while it is in a world. */
    reading: JointState | undefined;
    /** @internal */
    link: { handle: JointHandle } | undefined;
    /** @internal */
    isBroken = false;
    /** @internal Counts the calls of `setEnabled`, each of which may mend it. */
    switchings = 0;

    /** In the bodies' local spaces. */
    #frames: readonly [Matrix4, Matrix4] | undefined;
    #isEnabled = true;
    #collideConnected = false;
    #isDisposed = false;

    /** @internal */
    protected constructor(
        type: string,
        options: Options,
        rules: Record<Exclude<keyof Options, keyof JointOptions>, is.Rule>,
        defaults: Partial<Options> = {},
    ) {
        super();
        const all = { ...jointRules, ...rules } as Record<keyof Options, is.Rule>;
        const resolved = is.resolveOptions(type, options, all, defaults);
        const { body0, body1, frame0, frame1 } = resolved;
        if (body0 === undefined || body1 === undefined)
            is.refuse(type, "it needs body0 and body1; null is the world");
        if (resolved.passive !== undefined)
            is.resolveOptions(`${type}'s passive`, resolved.passive as Passive, passiveRules, {});
        if (body0 === body1) is.refuse(type, "body0 and body1 must differ");
        if (!frame0 !== !frame1) is.refuse(type, "give both frame0 and frame1, or neither");
        Object.assign(this, { type, options: resolved });
        if (frame0 && frame1) {
            this.#frames = [Frame.of(this, frame0).rigid(), Frame.of(this, frame1).rigid()];
            const copies = { frame0: frame0.clone(), frame1: frame1.clone() };
            Object.assign(this, { options: Object.freeze({ ...resolved, ...copies }) });
        }
        for (const body of [body0, body1]) if (body) checkLive(body);
        this.#attach(true);
    }

    /** @internal In the engine's terms, with the turn from the engine's frames to this joint's. */
    abstract describe(): { type: JointType; turn?: Quaternion };

    get body0(): RigidBody | null {
        return this.options.body0;
    }

    get body1(): RigidBody | null {
        return this.options.body1;
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /** For the calls of `PhysicsWorld.world`. It has one from its first update on. */
    get handle(): JointHandle | undefined {
        return this.link?.handle;
    }

    get broken(): boolean {
        return this.isBroken;
    }

    get enabled(): boolean {
        return this.#isEnabled;
    }

    /** Enabling also mends it. */
    setEnabled(enabled: boolean): this {
        checkLive(this);
        is.check(this, "enabled", enabled, is.truth);
        if (enabled !== this.#isEnabled || (enabled && this.isBroken)) this.switchings++;
        this.#isEnabled = enabled;
        this.isBroken &&= !enabled;
        return this;
    }

    get collideConnected(): boolean {
        return this.#collideConnected;
    }

    /** By default its two bodies pass through each other. */
    setCollideConnected(collide: boolean): this {
        checkLive(this);
        this.#collideConnected = is.check(this, "collide", collide, is.truth);
        return this;
    }

    connects(body: RigidBody): boolean {
        return body === this.body0 || body === this.body1;
    }

    /** Where it holds a body, in that body's frame and in metres. For the world, in world space. */
    getFrame(index: 0 | 1, target = new Matrix4()): Matrix4 {
        const body = is.check(this, "index", index, is.oneOf(0, 1)) === 0 ? this.body0 : this.body1;
        const frame = Frame.of(this, (this.#frames ?? this.#framesFromPlace())[index]);
        if (body) frame.position.multiply(currentFrame(body).scale);
        return frame.rigid(target);
    }

    /** On `body1`, in the world's axes, at the end of the last step that solved it. */
    getLoad(): { force: Vector3; torque: Vector3 } {
        const { force = [0, 0, 0], torque = [0, 0, 0] } = this.reading ?? {};
        return { force: new Vector3(...force), torque: new Vector3(...torque) };
    }

    override dispose(): void {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        this.#attach(false);
        for (const coordinate of [...this.drives.keys()]) this.#replaceDrive(coordinate, undefined);
        super.dispose();
    }

    /** It joins the same bodies. The function `clone` copies a whole assembly. */
    override clone(recursive?: boolean): this {
        return new (this.constructor as new (options: Options) => this)(this.options).copy(this, recursive);
    }

    override copy(source: Object3D, recursive?: boolean): this {
        is.checkCopy(this, source, ["body0", "body1"]);
        const other = source as Joint;
        this.rebind(other.body0, other.body1);
        this.#frames = other.#frames;
        this.setEnabled(other.#isEnabled).setCollideConnected(other.#collideConnected);
        for (const coordinate of new Set([...this.drives.keys(), ...other.drives.keys()]))
            this.#replaceDrive(coordinate, other.drives.get(coordinate)?.clone());
        return super.copy(source, recursive);
    }

    /** @internal */
    rebind(body0: RigidBody | null, body1: RigidBody | null): void {
        this.#attach(false);
        Object.assign(this, { options: Object.freeze({ ...this.options, body0, body1 }) });
        this.#attach(true);
    }

    /** @internal Before its bodies first move. Its own place then no longer matters. */
    fixFrames(): void {
        this.#frames ??= this.#framesFromPlace();
    }

    /** @internal */
    protected attachDrive(coordinate: Coordinate, drive: JointDrive | undefined): this {
        checkLive(this);
        if (drive !== undefined && !(drive instanceof JointDrive))
            is.refuse(this, "drive must be a JointDrive");
        if (drive?.owner && drive !== this.drives.get(coordinate)) is.refuse(this, "that drive is in use");
        this.#replaceDrive(coordinate, drive);
        return this;
    }

    /** @internal From the objects as they stand. */
    protected relative(): Relative {
        const [a, b] = ([0, 1] as const).map((index) => {
            const body = index === 0 ? this.body0 : this.body1;
            const pose = body ? currentFrame(body).rigid() : new Matrix4();
            const center = new Vector3(...(body?.options.centerOfMass ?? [])).applyMatrix4(pose);
            const velocity = body?.getVelocity() ?? { linear: new Vector3(), angular: new Vector3() };
            return { frame: Frame.of(this, pose.multiply(this.getFrame(index))), center, ...velocity };
        });
        const velocityAtB = (side: typeof a): Vector3 =>
            side.angular.clone().cross(b.frame.position.clone().sub(side.center)).add(side.linear);
        const back = a.frame.rotation.clone().invert();
        return {
            translation: b.frame.position.clone().sub(a.frame.position).applyQuaternion(back),
            rotation: back.clone().multiply(b.frame.rotation),
            linear: velocityAtB(b).sub(velocityAtB(a)).applyQuaternion(back),
            angular: b.angular.clone().sub(a.angular).applyQuaternion(back),
        };
    }

    #framesFromPlace(): [Matrix4, Matrix4] {
        const place = currentFrame(this).rigid();
        const inBody = (body: RigidBody | null): Matrix4 => {
            if (!body) return place.clone();
            const own = currentFrame(body);
            const frame = Frame.of(this, own.rigid().invert().multiply(place));
            frame.position.divide(own.scale);
            return frame.rigid();
        };
        return [inBody(this.body0), inBody(this.body1)];
    }

    #attach(isAttached: boolean): void {
        for (const body of [this.body0, this.body1]) body?.state.joints[isAttached ? "add" : "delete"](this);
    }

    #replaceDrive(coordinate: Coordinate, drive: JointDrive | undefined): void {
        const old = this.drives.get(coordinate);
        if (old) old.owner = undefined;
        this.drives.delete(coordinate);
        if (!drive) return;
        this.drives.set(coordinate, drive);
        drive.owner = this;
    }
}
