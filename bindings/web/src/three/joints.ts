/** The kinds of joints. Their readings are from the last update or, before one, from the objects. */
import { Quaternion, Vector3 } from "three";

import type { Coordinate, Freedom, JointType, Limit } from "../generated/api.js";
import * as is from "./checks.js";
import { Joint, type JointOptions, type Relative } from "./joint.js";
import type { JointDrive } from "./joint-drive.js";

/** In the joint's frames. */
export type Axis = "X" | "Y" | "Z" | readonly [number, number, number];
/** In metres or radians. */
export type Range = readonly [low: number, high: number];

export interface AxisState {
    position: number;
    velocity: number;
}

const anAxis = is.either(is.oneOf("X", "Y", "Z"), [
    "3 finite numbers that are not all 0",
    (value) => is.listOf(3, is.finite)[1](value) && (value as number[]).some((each) => each !== 0),
]);

function directionOf(axis: Axis = "Y"): Vector3 {
    return typeof axis === "string"
        ? new Vector3().setComponent("XYZ".indexOf(axis), 1)
        : new Vector3(...axis).normalize();
}

/** The engine's joints work along X. */
function turnTo(axis?: Axis): Quaternion {
    return new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), directionOf(axis));
}

function limitOf(range?: Range): Limit | undefined {
    return range && { low: range[0], high: range[1] };
}

function along({ translation, linear }: Relative, direction: Vector3): AxisState {
    return { position: translation.dot(direction), velocity: linear.dot(direction) };
}

function about({ rotation: { x, y, z, w }, angular }: Relative, direction: Vector3): AxisState {
    const position = 2 * Math.atan2((w < 0 ? -1 : 1) * direction.dot(new Vector3(x, y, z)), Math.abs(w));
    return { position, velocity: angular.dot(direction) };
}

function stateOf({ position, velocity }: AxisState): AxisState {
    return { position, velocity };
}

export class FixedJoint extends Joint {
    constructor(options: JointOptions) {
        super("FixedJoint", options, {});
    }

    /** @internal */
    describe(): ReturnType<Joint["describe"]> {
        return { type: { kind: "fixed" } };
    }
}

export interface AxisJointOptions extends JointOptions {
    /** By default Y. */
    axis?: Axis;
    limits?: Range;
}

abstract class AxisJoint extends Joint<AxisJointOptions> {
    protected constructor(
        type: string,
        private readonly coordinate: "x" | "aroundX",
        options: AxisJointOptions,
    ) {
        super(type, options, { axis: anAxis, limits: is.range }, { axis: "Y" });
    }

    getDrive(): JointDrive | undefined {
        return this.drives.get(this.coordinate);
    }

    setDrive(drive: JointDrive | undefined): this {
        return this.attachDrive(this.coordinate, drive);
    }

    /** An angle counts whole turns. */
    getState(): AxisState {
        if (this.reading) return stateOf(this.reading.main);
        return (this.coordinate === "x" ? along : about)(this.relative(), directionOf(this.options.axis));
    }

    /** @internal */
    describe(): ReturnType<Joint["describe"]> {
        const kind = this.coordinate === "x" ? "slider" : "hinge";
        return { type: { kind, limit: limitOf(this.options.limits) }, turn: turnTo(this.options.axis) };
    }
}

/** Turns about its axis. */
export class RevoluteJoint extends AxisJoint {
    constructor(options: AxisJointOptions) {
        super("RevoluteJoint", "aroundX", options);
    }
}

/** Slides along its axis. */
export class PrismaticJoint extends AxisJoint {
    constructor(options: AxisJointOptions) {
        super("PrismaticJoint", "x", options);
    }
}

export interface SphericalJointOptions extends JointOptions {
    /** For the two limits. By default Y. */
    axis?: Axis;
    /** How far the two frames' axes may part, in radians. */
    cone?: number;
    twist?: Range;
}

export class SphericalJoint extends Joint<SphericalJointOptions> {
    constructor(options: SphericalJointOptions) {
        const rules = { axis: anAxis, cone: is.notNegativeOrInfinite, twist: is.range };
        super("SphericalJoint", options, rules, { axis: "Y" });
    }

    /** Of frame 1, in frame 0. */
    getState(): { rotation: Quaternion; angularVelocity: Vector3 } {
        const { rotation, angular } = this.relative();
        return { rotation, angularVelocity: angular };
    }

    /** @internal */
    describe(): ReturnType<Joint["describe"]> {
        const { axis, cone, twist } = this.options;
        return { type: { kind: "ball", cone, twist: limitOf(twist) }, turn: turnTo(axis) };
    }
}

export interface DistanceJointOptions extends JointOptions {
    /** Between the frames' origins. The high one may be `Infinity`. */
    limits: Range;
}

export class DistanceJoint extends Joint<DistanceJointOptions> {
    constructor(options: DistanceJointOptions) {
        is.check("DistanceJoint", "limits", options?.limits, is.range);
        is.check("DistanceJoint", "the low limit", options.limits[0], is.notNegative);
        super("DistanceJoint", options, { limits: is.range });
    }

    getDrive(): JointDrive | undefined {
        return this.drives.get("distance");
    }

    setDrive(drive: JointDrive | undefined): this {
        return this.attachDrive("distance", drive);
    }

    getState(): { distance: number; velocity: number } {
        const apart = (relative: Relative): AxisState =>
            along(relative, relative.translation.clone().normalize());
        const { position, velocity } = this.reading?.main ?? apart(this.relative());
        return { distance: position, velocity };
    }

    /** @internal */
    describe(): ReturnType<Joint["describe"]> {
        return { type: { kind: "distance", limit: limitOf(this.options.limits) } };
    }
}

const freedoms = ["transX", "transY", "transZ", "rotX", "rotY", "rotZ"] as const;
const coordinates: readonly Coordinate[] = ["x", "y", "z", "aroundX", "aroundY", "aroundZ"];

export type DegreeOfFreedom = (typeof freedoms)[number];

export interface GenericJointOptions extends JointOptions {
    /** Those that are left out are locked. The freest rotation is a twist, and the other two are its swing. */
    dofs?: Partial<Record<DegreeOfFreedom, "locked" | "free" | Range>>;
    /** Instead, any joint of the engine's own, such as one with soft limits or a cone. */
    engineType?: JointType;
}

export class GenericJoint extends Joint<GenericJointOptions> {
    constructor(options: GenericJointOptions) {
        const rule = is.either(is.oneOf("locked", "free"), is.range);
        const rules = Object.fromEntries(freedoms.map((name) => [name, rule])) as Record<
            DegreeOfFreedom,
            is.Rule
        >;
        is.resolveOptions("GenericJoint's dofs", options?.dofs ?? {}, rules, {});
        if (options?.dofs && options.engineType)
            is.refuse("GenericJoint", "give dofs or engineType, not both");
        super("GenericJoint", options, { dofs: is.anything, engineType: is.anything });
    }

    getDrive(dof: DegreeOfFreedom): JointDrive | undefined {
        return this.drives.get(coordinates[this.#numberOf(dof)]);
    }

    setDrive(dof: DegreeOfFreedom, drive: JointDrive | undefined): this {
        return this.attachDrive(coordinates[this.#numberOf(dof)], drive);
    }

    getState(dof: DegreeOfFreedom): AxisState {
        const number = this.#numberOf(dof);
        if (this.reading) return stateOf(this.reading.coordinates[number]);
        return (number < 3 ? along : about)(this.relative(), new Vector3().setComponent(number % 3, 1));
    }

    /** @internal */
    describe(): ReturnType<Joint["describe"]> {
        const all = freedoms.map((name): Freedom => {
            const dof = this.options.dofs?.[name] ?? "locked";
            return dof === "free" ? {} : { limit: limitOf(dof === "locked" ? [0, 0] : dof) };
        });
        return {
            type: this.options.engineType ?? {
                kind: "sixAxis",
                linear: all.slice(0, 3),
                angular: all.slice(3),
            },
        };
    }

    #numberOf(dof: DegreeOfFreedom): number {
        return freedoms.indexOf(is.check(this, "dof", dof, is.oneOf(...freedoms)));
    }
}
