import type { Drive } from "../generated/api.js";
import * as is from "./checks.js";
import type { Joint } from "./joint.js";

export interface JointDriveOptions {
    stiffness?: number;
    /** `Infinity` makes a motor that holds its velocity as far as `maxForce` allows. */
    damping?: number;
    /** In N or N·m. By default there is no limit. */
    maxForce?: number;
    /** The speed at which it settles at full force, with no load. It needs `maxForce`. */
    maxVelocity?: number;
    /** `"acceleration"` multiplies stiffness and damping by the mass or inertia that it moves. */
    model?: "force" | "acceleration";
}

export interface DriveTarget {
    position?: number;
    velocity?: number;
    effort?: number;
}

const subject = "JointDrive";

/** Applies stiffness × (position − q) + damping × (velocity − q′) + effort to one coordinate q of a joint. */
export class JointDrive {
    readonly options: Readonly<Required<JointDriveOptions>>;
    /** @internal */
    owner: Joint | undefined;
    #target: Readonly<Required<DriveTarget>> | undefined;

    constructor(options: JointDriveOptions = {}) {
        const rules = {
            stiffness: is.notNegative,
            damping: is.notNegativeOrInfinite,
            maxForce: is.notNegativeOrInfinite,
            maxVelocity: is.positiveOrInfinite,
            model: is.oneOf("force", "acceleration"),
        };
        const defaults = {
            stiffness: 0,
            damping: 0,
            maxForce: Infinity,
            maxVelocity: Infinity,
            model: "force",
        } as const;
        this.options = is.resolveOptions(subject, options, rules, defaults);
        if (this.options.maxVelocity !== Infinity && this.options.maxForce === Infinity)
            is.refuse(subject, "maxVelocity needs a maxForce");
    }

    /** The one that it drives. */
    get joint(): Joint | undefined {
        return this.owner;
    }

    getTarget(): Readonly<Required<DriveTarget>> | undefined {
        return this.#target;
    }

    /** The terms that are left out are zero. Without a target it exerts no force. */
    setTarget(target: DriveTarget | undefined): this {
        const rules = { position: is.finite, velocity: is.finite, effort: is.finite };
        const zeros = { position: 0, velocity: 0, effort: 0 };
        const next = target === undefined ? target : is.resolveOptions(subject, target, rules, zeros);
        if (next?.position && !this.options.stiffness) is.refuse(subject, "a position needs a stiffness");
        if (next?.velocity && !this.options.damping) is.refuse(subject, "a velocity needs a damping");
        // The same target again must not wake the bodies.
        const old = this.#target;
        if (
            !next ||
            next.position !== old?.position ||
            next.velocity !== old.velocity ||
            next.effort !== old.effort
        )
            this.#target = next;
        return this;
    }

    /** For no joint yet. A subclass with more to it overrides this. */
    clone(): this {
        return new (this.constructor as new (options: JointDriveOptions) => this)(this.options).setTarget(
            this.#target,
        );
    }

    /** @internal */
    describe(): Drive {
        if (!this.#target) return {};
        const { stiffness, damping, maxForce, maxVelocity, model } = this.options;
        const perMass = model === "acceleration";
        return { ...this.#target, stiffness, damping, maxForce, ratedSpeed: maxVelocity, perMass };
    }
}
