/** A stage's joints, as the objects of the same names. */
import { MathUtils, Matrix3, Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import { CairnError } from "../../errors.js";
import type { Coordinate, Limit, Passive } from "../../generated/api.js";
import type { Furnisher } from "../furnisher.js";
import type { Joint, JointOptions } from "../joint.js";
import { JointDrive } from "../joint-drive.js";
import {
    type Axis,
    DistanceJoint,
    FixedJoint,
    GenericJoint,
    PrismaticJoint,
    type Range,
    RevoluteJoint,
    SphericalJoint,
} from "../joints.js";
import type { RigidBody } from "../rigid-body.js";
import { Frame } from "../transforms.js";
import { isBody } from "./bodies.js";
import type { Prim } from "./prim.js";

const dofs = ["transX", "transY", "transZ", "rotX", "rotY", "rotZ"] as const;
const twists: readonly Coordinate[] = ["aroundX", "aroundY", "aroundZ"];

/** In SI units, and below what a world refuses. */
const greatestGain = 1e14;

/** Files write the largest float, or just a large one, for what has no end. */
function unbounded(value: number, from = 1e9): number {
    return Math.abs(value) >= from ? value * Infinity : value;
}

function unitOf(prim: Prim, isAngle: boolean): number {
    return isAngle ? MathUtils.DEG2RAD : prim.stage.meters;
}

/** In N or N·m. */
function forceOf(prim: Prim, name: string, isTorque: boolean): number {
    const { meters, kilograms } = prim.stage;
    return unbounded(prim.number(name, Infinity) * kilograms * meters ** (isTorque ? 2 : 1), 1e15);
}

/** A low end above the high end locks it. */
function rangeOf(prim: Prim, low: string, high: string, isAngle: boolean): Range {
    const ends = [prim.number(low, -Infinity), prim.number(high, Infinity)].map(
        (end) => unbounded(end) * unitOf(prim, isAngle),
    );
    return ends[0] > ends[1] ? [0, 0] : [ends[0], ends[1]];
}

function driveOf(prim: Prim, name: string, isAngle: boolean): JointDrive | undefined {
    if (!prim.has(`PhysicsDriveAPI:${name}`)) return undefined;
    const { meters, kilograms } = prim.stage;
    const read = (field: string): number => prim.number(`drive:${name}:physics:${field}`, 0);
    const model = prim.text(`drive:${name}:physics:type`, "") === "acceleration" ? "acceleration" : "force";
    // Angular gains are per degree.
    const gain =
        (isAngle ? MathUtils.RAD2DEG : 1) * (model === "force" ? kilograms * meters ** (isAngle ? 2 : 0) : 1);
    // Files make a drive rigid with huge gains, of which only the ratio then matters.
    const gains = ["stiffness", "damping"].map((field) => Math.min(gain * read(field), Number.MAX_VALUE));
    const share = gains[0] > 0 ? Math.min(1, greatestGain / Math.max(...gains)) : 1;
    const [stiffness, damping] = gains.map((each) => unbounded(share * each, 1e15));
    const [position, velocity] = [read("targetPosition"), read("targetVelocity")];
    return new JointDrive({
        stiffness,
        damping,
        model,
        maxForce: forceOf(prim, `drive:${name}:physics:maxForce`, isAngle),
    }).setTarget({
        position: stiffness && position * unitOf(prim, isAngle),
        velocity: damping && velocity * unitOf(prim, isAngle),
    });
}

/** Cairn's own attributes are in SI units and radians, and PhysX's in the stage's. */
function passiveOf(prim: Prim): Passive {
    const { meters, kilograms } = prim.stage;
    const armature =
        prim.number("physxJoint:armature", 0) *
        kilograms *
        meters ** (prim.type === "PhysicsPrismaticJoint" ? 0 : 2);
    const [damping, friction, stiffness, rest] = ["damping", "friction", "stiffness", "rest"].map((name) =>
        prim.number(`cairn:${name}`, 0),
    );
    return { armature: prim.number("cairn:armature", armature), damping, friction, stiffness, rest };
}

function axisOf(prim: Prim): Axis {
    return prim.text("physics:axis", "X") as Axis;
}

function sphericalJoint(prim: Prim, options: JointOptions): Joint {
    const angles = [0, 1]
        .map((i) => prim.number(`physics:coneAngle${i}Limit`, -1))
        .map((angle) => (angle < 0 ? Infinity : angle));
    if (angles[0] !== angles[1])
        prim.note("approximated", "its cone is not round, so it takes the wider angle");
    return new SphericalJoint({
        ...options,
        axis: axisOf(prim),
        cone: Math.max(...angles) * MathUtils.DEG2RAD,
    });
}

function distanceJoint(prim: Prim, options: JointOptions): Joint {
    const [low, high] = ["min", "max"].map(
        (end) => unbounded(prim.number(`physics:${end}Distance`, -1)) * prim.stage.meters,
    );
    return new DistanceJoint({ ...options, limits: [Math.max(low, 0), high < 0 ? Infinity : high] }).setDrive(
        driveOf(prim, "distance", false),
    );
}

function generalJoint(prim: Prim, options: JointOptions): Joint {
    const limitOf = (name: string): Required<Pick<Limit, "low" | "high">> => {
        const [low, high] = prim.has(`PhysicsLimitAPI:${name}`)
            ? rangeOf(prim, `limit:${name}:physics:low`, `limit:${name}:physics:high`, name.startsWith("rot"))
            : [-Infinity, Infinity];
        return { low, high };
    };
    const freedoms = dofs.map((name) => ({ limit: limitOf(name) }));
    const drives = dofs.map((name) => driveOf(prim, name, name.startsWith("rot")));
    // Only the twist can turn without end, so it goes to the widest angle, and among equals to a driven one.
    const width = (i: number): number =>
        Math.min(freedoms[i].limit.high - freedoms[i].limit.low, Number.MAX_VALUE);
    const [twist] = [3, 4, 5].sort((a, b) => width(b) - width(a) || Number(!drives[a]) - Number(!drives[b]));
    const distance = { limit: limitOf("distance"), drive: driveOf(prim, "distance", false)?.describe() };
    if (distance.limit.high < 0) distance.limit.high = Infinity;
    const joint = new GenericJoint({
        ...options,
        engineType: {
            kind: "sixAxis",
            linear: freedoms.slice(0, 3),
            angular: freedoms.slice(3),
            distance,
            twist: twists[twist - 3],
        },
    });
    dofs.forEach((name, i) => joint.setDrive(name, drives[i]));
    return joint;
}

function axisJoint(prim: Prim, options: JointOptions): Joint {
    const turns = prim.type === "PhysicsRevoluteJoint";
    const limits = rangeOf(prim, "physics:lowerLimit", "physics:upperLimit", turns);
    const joint = new (turns ? RevoluteJoint : PrismaticJoint)({ ...options, axis: axisOf(prim), limits });
    return joint.setDrive(driveOf(prim, turns ? "angular" : "linear", turns));
}

const makers = new Map<string, (prim: Prim, options: JointOptions) => Joint>([
    ["PhysicsFixedJoint", (_, options) => new FixedJoint(options)],
    ["PhysicsRevoluteJoint", axisJoint],
    ["PhysicsPrismaticJoint", axisJoint],
    ["PhysicsSphericalJoint", sphericalJoint],
    ["PhysicsDistanceJoint", distanceJoint],
    ["PhysicsJoint", generalJoint],
]);

interface Side {
    /** None for the world. */
    owner: Prim | undefined;
    body: RigidBody;
    /** Of the joint's frame, in the scene. */
    place: Matrix4;
}

/**
 * To PhysX a fixed joint to the world only says that an articulation's base is fixed, so stages place a robot by its
 * Xform and leave that joint's frame at the origin.
 */
function holdBaseInPlace(joint: Prim, a: Side, b: Side): void {
    const [base, ground] = a.owner ? [a, b] : [b, a];
    const isRooted = [joint, ...(base.owner?.lineage() ?? [])].some((prim) =>
        prim.has("PhysicsArticulationRootAPI"),
    );
    if (joint.type !== "PhysicsFixedJoint" || ground.owner || !isRooted) return;
    if (base.place.elements.every((each, i) => Math.abs(each - ground.place.elements[i]) <= 1e-4)) return;
    ground.place = base.place;
    joint.note("assumed", "its frames are apart, so it holds the base where that stands");
}

export class JointReader {
    readonly joints = new Map<Prim, Joint>();

    /** `root` is the stage's, and `bodies` are those of prims. */
    constructor(
        private readonly furnisher: Furnisher,
        private readonly root: Object3D,
        private readonly objects: ReadonlyMap<Prim, Object3D>,
        private readonly bodies: ReadonlyMap<Prim, RigidBody>,
    ) {
        for (const [prim, object] of objects) {
            const make = makers.get(prim.type);
            try {
                if (make) this.#add(prim, object, make);
                else if (prim.type.endsWith("Joint"))
                    prim.note("unsupported", `USD Physics has no ${prim.type}, so it is left out`);
            } catch (cause) {
                if (!(cause instanceof CairnError)) throw cause;
                throw new CairnError("invalidFile", `${prim.path}: ${cause.message}`, {}, { cause });
            }
        }
    }

    /** The joint takes the place of the prim's empty object. */
    #add(prim: Prim, object: Object3D, make: (prim: Prim, options: JointOptions) => Joint): void {
        const [a, b] = [this.#side(prim, 0), this.#side(prim, 1)];
        if (!a || !b) return prim.note("unsupported", "it lacks a body, so it is left out");
        if (a.body === b.body || ![a, b].some(({ body }) => body.options.type === "dynamic"))
            return prim.note("assumed", "a joint needs two bodies, one of them dynamic, so it is left out");
        const closesLoop = prim.flag("physics:excludeFromArticulation", false);
        const breakForce = forceOf(prim, "physics:breakForce", false) || Number.MIN_VALUE;
        const breakTorque = forceOf(prim, "physics:breakTorque", true) || Number.MIN_VALUE;
        if (!closesLoop && Math.min(breakForce, breakTorque) === Infinity) holdBaseInPlace(prim, a, b);
        const joint = make(prim, {
            body0: a.body,
            body1: b.body,
            frame0: this.#frameOf(a),
            frame1: this.#frameOf(b),
            breakForce,
            breakTorque,
            passive: passiveOf(prim),
            closesLoop,
        });
        joint
            .setEnabled(prim.flag("physics:jointEnabled", true))
            .setCollideConnected(prim.flag("physics:collisionEnabled", false));
        Object.assign(joint, { name: object.name, userData: object.userData });
        object.parent?.add(joint);
        if (object.children.length === 0) object.removeFromParent();
        this.joints.set(prim, joint);
    }

    /** Its place takes the scale of the prim that it is on, and its rotation does not. */
    #side(joint: Prim, index: number): Side | undefined {
        const { furnisher } = this;
        const [target] = joint.targets(`physics:body${index}`);
        if (!target && joint.properties.get(`physics:body${index}`)?.targets.length) return undefined;
        const lineage = target ? [...target.lineage()] : [];
        const owner = lineage.find(isBody) ?? lineage.find((prim) => this.bodies.has(prim));
        const body = (owner && this.bodies.get(owner)) ?? furnisher.anchor;

        const above = furnisher.placeOf(this.objects.get(target) ?? this.root);
        const turn = new Quaternion(...joint.tuple(`physics:localRot${index}`, [0, 0, 0, 1])).normalize();
        const position = new Vector3(...joint.tuple(`physics:localPos${index}`, [0, 0, 0]));
        const place = new Matrix4()
            .makeRotationFromQuaternion(rotationOf(above).multiply(turn))
            .setPosition(position.applyMatrix4(above));
        return { owner, body, place };
    }

    #frameOf({ body, place }: Side): Matrix4 {
        const frame = new Frame();
        this.furnisher.placeOf(body).decompose(frame.position, frame.rotation, frame.scale);
        frame.rotation.normalize();
        return this.furnisher.frameIn(body, frame.rigid().invert().multiply(place));
    }
}

/** As OpenUSD has it: the nearest rotation, once a mirror has reversed all three axes. R ← (R + R⁻ᵀ) / 2 finds that. */
function rotationOf(matrix: Matrix4): Quaternion {
    const turn = new Matrix3().setFromMatrix4(matrix).multiplyScalar(matrix.determinant() < 0 ? -1 : 1);
    const other = new Matrix3();
    for (let round = 0; round < 32; round++) {
        other.copy(turn).invert().transpose();
        for (let i = 0; i < 9; i++) turn.elements[i] = (turn.elements[i] + other.elements[i]) / 2;
    }
    return new Quaternion().setFromRotationMatrix(new Matrix4().setFromMatrix3(turn)).normalize();
}
