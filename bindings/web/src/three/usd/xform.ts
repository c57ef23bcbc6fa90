/** Prims' transforms, and their time samples as an animation. */
import {
    AnimationClip,
    BooleanKeyframeTrack,
    Euler,
    type EulerOrder,
    type KeyframeTrack,
    MathUtils,
    Matrix4,
    type Object3D,
    Quaternion,
    QuaternionKeyframeTrack,
    Vector3,
    VectorKeyframeTrack,
} from "three";

import { isDynamic } from "./bodies.js";
import { isList, type Prim, type Property, type Stage } from "./prim.js";

const reset = "!resetXformStack!";
/** Keys are blended along the shorter arc, so an angle that is animated gets one at least this often. */
const degreesPerKey = 30;

function numbersOf(value: unknown): number[] {
    return isList(value) ? Array.from(value) : typeof value === "number" ? [value] : [];
}

function valueAt({ value, samples }: Property, isRotation: boolean, time: number): number[] {
    if (!samples?.times.length) return numbersOf(value);
    const { times, values } = samples;
    let [low, high] = [0, times.length - 1];
    while (high - low > 1) {
        const middle = (low + high) >> 1;
        [low, high] = times[middle] <= time ? [middle, high] : [low, middle];
    }
    const share = MathUtils.clamp(MathUtils.inverseLerp(times[low], times[high], time), 0, 1);
    const [from, to] = [numbersOf(values[low]), numbersOf(values[high])];
    if (isRotation) return new Quaternion(...from).slerp(new Quaternion(...to), share).toArray();
    return from.map((each, i) => MathUtils.lerp(each, to[i] ?? each, share));
}

function matrixOfOperation(kind: string, numbers: number[]): Matrix4 | undefined {
    const [, verb, axes] = /^([a-z]*)([XYZ]*)$/.exec(kind) ?? [];
    const count = axes?.length || { translate: 3, scale: 3, orient: 4, transform: 16 }[verb];
    if (numbers.length !== count || !numbers.every(Number.isFinite)) return undefined;
    const vector = (rest: number): Vector3 =>
        axes.length === 1
            ? new Vector3().setScalar(rest).setComponent("XYZ".indexOf(axes), numbers[0])
            : new Vector3(...numbers);
    const matrix = new Matrix4();
    if (verb === "translate") return matrix.makeTranslation(vector(0));
    if (verb === "scale") return matrix.scale(vector(1));
    if (verb === "orient") return matrix.makeRotationFromQuaternion(new Quaternion(...numbers).normalize());
    if (verb === "transform") return matrix.fromArray(numbers);
    if (verb !== "rotate") return undefined;
    // USD names the axes in the order in which they act, and three.js in the other.
    const order = axes.length === 3 ? ([...axes].reverse().join("") as EulerOrder) : "XYZ";
    return matrix.makeRotationFromEuler(
        new Euler(...vector(0).multiplyScalar(MathUtils.DEG2RAD).toArray(), order),
    );
}

function operationsOf(prim: Prim): { name: string; kind: string; isInverse: boolean; property?: Property }[] {
    const order = prim.list<string>("xformOpOrder").map(String);
    return order.slice(order.lastIndexOf(reset) + 1).map((entry) => {
        const name = entry.replace("!invert!", "");
        return {
            name,
            kind: name.split(":")[1] ?? "",
            isInverse: name !== entry,
            property: prim.properties.get(name),
        };
    });
}

/** Whether its transform is from the stage, and not from its parent. */
export function ignoresParent(prim: Prim): boolean {
    return prim.list<string>("xformOpOrder").includes(reset);
}

export function localMatrix(prim: Prim, time = prim.stage.start): Matrix4 {
    const product = new Matrix4();
    for (const { name, kind, isInverse, property } of operationsOf(prim)) {
        const matrix = property && matrixOfOperation(kind, valueAt(property, kind === "orient", time));
        if (matrix) product.multiply(isInverse ? matrix.invert() : matrix);
        else if (time === prim.stage.start)
            prim.note("assumed", `${name} has no usable value, and is ignored`);
    }
    return product;
}

function keyTimes(prim: Prim): number[] {
    const keys = new Set<number>();
    for (const { kind, property } of operationsOf(prim)) {
        const { times = [], values = [] } = property?.samples ?? {};
        times.forEach((time, i) => {
            const before = numbersOf(values[i - 1]);
            const turns = kind.startsWith("rotate")
                ? numbersOf(values[i]).map((angle, k) => Math.abs(angle - (before[k] ?? angle)))
                : [];
            const pieces = Math.min(Math.ceil(Math.max(0, ...turns) / degreesPerKey), 10_000);
            for (let piece = 1; piece < pieces; piece++)
                keys.add(MathUtils.lerp(times[i - 1], time, piece / pieces));
            keys.add(time);
        });
    }
    return [...keys].sort((a, b) => a - b);
}

/** Tracks name their objects where they can, and so last through cloning. */
export function animationsOf(stage: Stage, objects: ReadonlyMap<Prim, Object3D>): AnimationClip[] {
    const { timeCodesPerSecond, framesPerSecond } = stage.metadata;
    const inSeconds = (code: number): number =>
        (code - stage.start) / Number(timeCodesPerSecond ?? framesPerSecond ?? 24);
    const uses = new Map<string, number>();
    for (const { name } of objects.values()) uses.set(name, (uses.get(name) ?? 0) + 1);

    const tracks: KeyframeTrack[] = [];
    for (const [prim, object] of objects) {
        const target = uses.get(object.name) === 1 && /^\w+$/.test(object.name) ? object.name : object.uuid;
        const shown = prim.properties.get("visibility")?.samples;
        if (shown?.times.length)
            tracks.push(
                new BooleanKeyframeTrack(
                    `${target}.visible`,
                    shown.times.map(inSeconds),
                    shown.values.map((each) => each !== "invisible"),
                ),
            );

        const codes = keyTimes(prim);
        if (codes.length === 0) continue;
        if (isDynamic(prim)) {
            prim.note("assumed", "physics moves a dynamic body, so its time samples are not played");
            continue;
        }
        const [positions, rotations, scales]: number[][] = [[], [], []];
        const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
        for (const code of codes) {
            localMatrix(prim, code).decompose(position, rotation, scale);
            positions.push(...position);
            rotations.push(...rotation);
            scales.push(...scale);
        }
        const times = codes.map(inSeconds);
        tracks.push(
            new VectorKeyframeTrack(`${target}.position`, times, positions),
            new QuaternionKeyframeTrack(`${target}.quaternion`, times, rotations),
        );
        if (
            scales.some(
                (each, i) => Math.abs(each - object.scale.getComponent(i % 3)) > 1e-6 * Math.abs(each),
            )
        )
            tracks.push(new VectorKeyframeTrack(`${target}.scale`, times, scales));
    }
    return tracks.length > 0 ? [new AnimationClip("stage", -1, tracks)] : [];
}
