import { type BufferGeometry, InstancedMesh, type Material, type Object3D, type Vector3 } from "three";

import type { Body } from "../handles.js";
import type { Vec3Like } from "../values.js";
import { bodyDefaults, type BodyOptions, bodyRules, checkLive } from "./body-options.js";
import * as is from "./checks.js";
import type { InstancedBodiesEventMap } from "./events.js";
import { Pushes } from "./pushes.js";
import { checkedGroups, checkedMaterial, type CollisionGroups, type PhysicsMaterial } from "./surfaces.js";
import { Frame, type Placement } from "./transforms.js";

export interface InstancedBodiesOptions extends BodyOptions {
    material?: PhysicsMaterial;
    collisionGroups?: CollisionGroups;
    linearDamping?: number;
    angularDamping?: number;
    gravityScale?: number;
}

/** @internal What waits for the next update. */
export interface InstanceEdit {
    pose?: Frame;
    velocity?: { linear: Vector3; angular: Vector3 };
}

/**
 * A body for each of the first `count` instances, with the collider that its geometry would get automatically.
 * Each starts at its matrix, scale included. From then on physics draws it, and no pose passes through JavaScript
 * objects. Under `WebGPURenderer` none leaves the GPU, and `getMatrixAt` still gives the start.
 */
export class InstancedBodies extends InstancedMesh<
    BufferGeometry,
    Material | Material[],
    InstancedBodiesEventMap
> {
    override readonly type: string = "InstancedBodies";
    readonly options: Readonly<InstancedBodiesOptions & Required<Pick<BodyOptions, "type">>>;
    /** @internal */
    readonly edits = new Map<number, InstanceEdit>();
    /** @internal */
    readonly pushes = new Pushes();
    /** @internal */
    bodies: readonly Body[] = [];
    #isDisposed = false;

    constructor(
        geometry: BufferGeometry,
        material: Material | Material[],
        count: number,
        options: InstancedBodiesOptions = {},
    ) {
        super(geometry, material, count);
        const { anything, notNegative, finite } = is;
        const motion = { linearDamping: notNegative, angularDamping: notNegative, gravityScale: finite };
        const rules = { ...bodyRules, ...motion, material: anything, collisionGroups: anything };
        this.options = is.resolveOptions(this, options, rules, bodyDefaults);
        checkedMaterial(this, this.options.material);
        checkedGroups(this, this.options.collisionGroups);
        // Its bounds would be those of its start.
        this.frustumCulled = false;
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /** One for each instance, for the calls of `PhysicsWorld.world`, such as `readStates`. */
    get handles(): readonly Body[] {
        return this.bodies;
    }

    /** In world space. What the placement leaves out is zero, or unrotated. */
    teleportAt(index: number, placement: Placement): this {
        const pose = new Frame().placed(this, placement);
        this.#editAt(index).pose = pose;
        return this;
    }

    /** What is left out is zero. */
    setVelocityAt(index: number, velocity: { linear?: Vec3Like; angular?: Vec3Like }): this {
        if (this.options.type === "static") is.refuse(this, "a static body has no velocity");
        const given = is.resolveOptions(this, velocity, { linear: is.anything, angular: is.anything }, {});
        const linear = is.vectorOf(this, "linear", given.linear ?? [0, 0, 0]);
        const angular = is.vectorOf(this, "angular", given.angular ?? [0, 0, 0]);
        this.#editAt(index).velocity = { linear, angular };
        this.pushes.dropImpulses(true, true, index);
        return this;
    }

    /** These two are as in `RigidBody`. */
    applyImpulseAt(index: number, impulse: Vec3Like, point?: Vec3Like): this {
        this.pushes.add(this, "impulse", this.#checked(index), impulse, point);
        return this;
    }

    applyForceAt(index: number, force: Vec3Like, point?: Vec3Like): this {
        this.pushes.add(this, "force", this.#checked(index), force, point);
        return this;
    }

    /** Also ends its physics, for good. */
    override dispose(): void {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        super.dispose();
    }

    override clone(recursive?: boolean): this {
        const Same = this.constructor as new (
            ...values: ConstructorParameters<typeof InstancedBodies>
        ) => this;
        return new Same(this.geometry, this.material, this.instanceMatrix.count, this.options).copy(
            this,
            recursive,
        );
    }

    override copy(source: Object3D, recursive?: boolean): this {
        is.checkCopy(this, source);
        for (const [index, edit] of (source as InstancedBodies).edits) this.edits.set(index, { ...edit });
        return super.copy(source as InstancedBodies, recursive);
    }

    #checked(index: number): number {
        checkLive(this);
        if (Number.isInteger(index) && index >= 0 && index < this.count) return index;
        return is.refuse(this, `there is no instance ${index} among ${this.count}`);
    }

    #editAt(index: number): InstanceEdit {
        const edit = this.edits.get(this.#checked(index)) ?? {};
        this.edits.set(index, edit);
        return edit;
    }
}
