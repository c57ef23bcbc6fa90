import { Group, Matrix4, type Object3D, Vector3 } from "three";

import type { Body } from "../handles.js";
import type { Vec3Like } from "../values.js";
import { type ArticulationOptions, checkedArticulation } from "./articulation.js";
import { bodyDefaults, type BodyOptions, bodyRules, type BodyVelocity, checkLive } from "./body-options.js";
import * as is from "./checks.js";
import type { Collider } from "./colliders.js";
import type { RigidBodyEventMap } from "./events.js";
import type { Joint } from "./joint.js";
import { partsOf } from "./parts.js";
import { Pushes } from "./pushes.js";
import { checkedGroups, checkedMaterial, type CollisionGroups, type PhysicsMaterial } from "./surfaces.js";
import { currentFrame, Frame, type Placement, putAt } from "./transforms.js";
import { Trigger } from "./trigger.js";

export interface RigidBodyOptions extends BodyOptions {
    /** With `"auto"`, each mesh beneath it gets a collider, unless there are explicit ones. */
    colliders?: "auto" | false;
}

/** @internal What the body has been told, and what the last update found. Its world reads and writes this. */
export class BodyState {
    material: PhysicsMaterial | undefined;
    groups: CollisionGroups | undefined;
    articulation: Readonly<ArticulationOptions> | undefined;
    linearDamping = 0;
    angularDamping = 0;
    gravityScale = 1;
    enabled = true;
    readonly linear = new Vector3();
    readonly angular = new Vector3();
    isAsleep = false;

    /** These wait for the next update. */
    hasNewVelocity = false;
    hasJumped = false;
    rest: "sleep" | "wake" | undefined;
    readonly pushes = new Pushes();

    readonly joints = new Set<Joint>();
    handle: Body | undefined;
}

/**
 * A body, which is simulated while it is beneath a `PhysicsWorld`'s root. Its methods work before that too, and
 * take effect in the next update.
 */
export class RigidBody extends Group<RigidBodyEventMap> {
    override readonly type: string = "RigidBody";
    /** With their defaults. To change them, make another body. */
    readonly options: Readonly<RigidBodyOptions & Required<Pick<RigidBodyOptions, "type" | "colliders">>>;
    /** @internal */
    readonly state = new BodyState();
    #isDisposed = false;

    constructor(options: RigidBodyOptions = {}) {
        super();
        const rules = { ...bodyRules, colliders: is.oneOf("auto", false) };
        this.options = is.resolveOptions(this, options, rules, { ...bodyDefaults, colliders: "auto" });
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /** For the calls of `PhysicsWorld.world`. It has one from its first update on. */
    get handle(): Body | undefined {
        return this.state.handle;
    }

    get sleeping(): boolean {
        return this.state.rest ? this.state.rest === "sleep" : this.state.isAsleep;
    }

    /** The explicit ones, or else new ones like those that its meshes get. Their `matrixWorld` is current. */
    getColliders(): Collider[] {
        this.updateWorldMatrix(true, true);
        const solids = partsOf(this).filter((part) => !part.trigger);
        return solids.map(({ collider, source }) => {
            if (collider === source) return collider;
            const copy = collider.clone();
            source.matrixWorld.decompose(copy.position, copy.quaternion, copy.scale);
            copy.updateMatrixWorld();
            return copy;
        });
    }

    /** The body's, or with a collider, that one's over it. */
    getMaterial(collider?: Collider): PhysicsMaterial {
        return { ...this.state.material, ...collider?.getMaterial() };
    }

    setMaterial(material: PhysicsMaterial | undefined): this {
        return this.#set("material", checkedMaterial(this, material));
    }

    getCollisionGroups(): Readonly<CollisionGroups> | undefined {
        return this.state.groups;
    }

    setCollisionGroups(groups: CollisionGroups | undefined): this {
        return this.#set("groups", checkedGroups(this, groups));
    }

    getArticulation(): Readonly<ArticulationOptions> | undefined {
        return this.state.articulation;
    }

    /**
     * Makes it the root of an articulation, of all that revolute, prismatic, spherical and fixed joints reach from it,
     * now or later. `{}` takes the defaults, and `undefined` ends it.
     */
    setArticulation(options: ArticulationOptions | undefined): this {
        return this.#set("articulation", checkedArticulation(this, options));
    }

    getLinearDamping(): number {
        return this.state.linearDamping;
    }

    /** A rate in 1/s, whatever the mass. */
    setLinearDamping(rate: number): this {
        return this.#set("linearDamping", is.check(this, "damping", rate, is.notNegative));
    }

    getAngularDamping(): number {
        return this.state.angularDamping;
    }

    setAngularDamping(rate: number): this {
        return this.#set("angularDamping", is.check(this, "damping", rate, is.notNegative));
    }

    getGravityScale(): number {
        return this.state.gravityScale;
    }

    setGravityScale(scale: number): this {
        return this.#set("gravityScale", is.check(this, "scale", scale, is.finite));
    }

    get enabled(): boolean {
        return this.state.enabled;
    }

    /** A disabled body neither moves nor collides. */
    setEnabled(enabled: boolean): this {
        return this.#set("enabled", is.check(this, "enabled", enabled, is.truth));
    }

    /** As it was last set, or after the last update. */
    getVelocity(): BodyVelocity {
        return { linear: this.state.linear.clone(), angular: this.state.angular.clone() };
    }

    /** What is left out stays. A kinematic body keeps its velocity until it is moved or given another. */
    setVelocity(velocity: { linear?: Vec3Like; angular?: Vec3Like }): this {
        if (this.options.type === "static") is.refuse(this, "a static body has no velocity");
        const given = is.resolveOptions(this, velocity, { linear: is.anything, angular: is.anything }, {});
        const linear = is.vectorOf(this, "linear", given.linear ?? this.state.linear);
        const angular = is.vectorOf(this, "angular", given.angular ?? this.state.angular);
        this.#set("hasNewVelocity", true);
        this.state.linear.copy(linear);
        this.state.angular.copy(angular);
        this.state.pushes.dropImpulses(given.linear !== undefined, given.angular !== undefined);
        return this;
    }

    /** In world space, and by default at the centre of mass. */
    applyImpulse(impulse: Vec3Like, point?: Vec3Like): this {
        return this.#push("impulse", impulse, point);
    }

    applyAngularImpulse(impulse: Vec3Like): this {
        return this.#push("angularImpulse", impulse);
    }

    /** It acts for the time of the next update or, if applied in `onBeforeStep`, of that step. */
    applyForce(force: Vec3Like, point?: Vec3Like): this {
        return this.#push("force", force, point);
    }

    applyTorque(torque: Vec3Like): this {
        return this.#push("torque", torque);
    }

    /** Moves it at once, with all the dynamic bodies that joints connect it to. It hits nothing on the way. */
    teleport(placement: Placement): this {
        checkLive(this);
        const from = currentFrame(this);
        const move = new Frame().copy(from).placed(this, placement).rigid().multiply(from.rigid().invert());

        const assembly = new Set<RigidBody>([this]);
        for (const body of assembly) {
            for (const joint of body.state.joints) {
                if (!joint.parent) continue;
                joint.fixFrames();
                if (!joint.enabled || joint.broken) continue;
                for (const end of [joint.body0, joint.body1])
                    if (end?.options.type === "dynamic") assembly.add(end);
            }
        }
        const targets = [...assembly].map((body) => {
            const target = new Matrix4().multiplyMatrices(move, currentFrame(body).rigid());
            let depth = 0;
            body.traverseAncestors(() => depth++);
            return { body, depth, pose: Frame.of(body, target) };
        });
        // A body that lies within another must find its parent in place.
        for (const { body, pose } of targets.sort((a, b) => a.depth - b.depth)) {
            putAt(body, pose);
            body.state.hasJumped = true;
        }
        return this;
    }

    /** The same as changing its transform: it travels there during the next update. */
    setKinematicTarget(placement: Placement): this {
        checkLive(this);
        if (this.options.type !== "kinematic") is.refuse(this, "only a kinematic body takes a target");
        putAt(this, currentFrame(this).placed(this, placement));
        return this;
    }

    /** Stops it. It sleeps if all that it touches is at rest too. */
    sleep(): this {
        if (this.options.type !== "dynamic" || !this.options.canSleep) is.refuse(this, "it cannot sleep");
        return this.#set("rest", "sleep");
    }

    wake(): this {
        return this.#set("rest", "wake");
    }

    /** Ends its physics for good, and that of its joints and triggers. Its meshes stay where they are. */
    override dispose(): void {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        for (const joint of [...this.state.joints]) joint.dispose();
        const visit = (object: Object3D): void => {
            if (object instanceof Trigger) object.dispose();
            else if (!(object instanceof RigidBody)) object.children.forEach(visit);
        };
        this.children.forEach(visit);
        super.dispose();
    }

    override clone(recursive?: boolean): this {
        return new (this.constructor as new (options: RigidBodyOptions) => this)(this.options).copy(
            this,
            recursive,
        );
    }

    override copy(source: Object3D, recursive?: boolean): this {
        is.checkCopy(this, source);
        const { material, groups, linearDamping, angularDamping, gravityScale, enabled, linear, angular } = (
            source as RigidBody
        ).state;
        Object.assign(this.state, { material, groups, linearDamping, angularDamping, gravityScale, enabled });
        this.state.articulation = (source as RigidBody).state.articulation;
        if (this.options.type !== "static") this.setVelocity({ linear, angular });
        return super.copy(source, recursive);
    }

    #set<Name extends keyof BodyState>(name: Name, value: BodyState[Name]): this {
        checkLive(this);
        this.state[name] = value;
        return this;
    }

    #push(kind: Parameters<Pushes["add"]>[1], vector: Vec3Like, point?: Vec3Like): this {
        checkLive(this);
        this.state.pushes.add(this, kind, 0, vector, point);
        return this;
    }
}
