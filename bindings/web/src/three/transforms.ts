/** Between three.js's matrices, which may scale, and the engine's poses, which do not. */
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import type { QuatLike, Vec3Like } from "../values.js";
import { check, finite, listOf, refuse, vectorOf } from "./checks.js";

/** In world space. What is left out stays as it is. A matrix's scale is ignored. */
export type Placement = Matrix4 | { position?: Vec3Like; quaternion?: QuatLike };

const tolerance = 1e-5;
const one = new Vector3(1, 1, 1);
const matrix = new Matrix4();
const inverse = new Matrix4();
const spare = new Vector3();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

export function isNear(a: number, b: number): boolean {
    return Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b));
}

export function isUniform({ x, y, z }: Vector3): boolean {
    return isNear(x, y) && isNear(x, z);
}

/** Why a matrix is no rotation of a scale above zero. */
export function faultOf(transform: Matrix4): string | undefined {
    if (!transform.elements.every(Number.isFinite)) return "its transform is not finite";
    if (transform.determinant() <= 0) return "its scale must be above 0 on every axis";
    transform.extractBasis(...axes);
    const [x, y, z] = axes.map((axis) => axis.normalize());
    if (Math.max(Math.abs(x.dot(y)), Math.abs(y.dot(z)), Math.abs(z.dot(x))) > 10 * tolerance)
        return "its transform is sheared, as by a rotation beneath a non-uniform scale";
    return undefined;
}

/** A pose and a scale, which the engine takes as a `Pose`. */
export class Frame {
    readonly position = new Vector3();
    readonly rotation = new Quaternion();
    declare readonly scale: Vector3;

    constructor() {
        Object.defineProperty(this, "scale", { value: new Vector3(1, 1, 1), enumerable: false });
    }

    /** Refuses what is sheared, mirrored or flat, in the name of the object. */
    static of(object: Object3D, transform: Matrix4 = object.matrixWorld): Frame {
        return new Frame().split(object, transform);
    }

    split(object: Object3D, transform: Matrix4): this {
        const fault = faultOf(transform);
        if (fault) refuse(object, fault);
        transform.decompose(this.position, this.rotation, this.scale);
        this.rotation.normalize();
        return this;
    }

    copy(other: Frame): this {
        this.position.copy(other.position);
        this.rotation.copy(other.rotation);
        this.scale.copy(other.scale);
        return this;
    }

    blend(from: Frame, to: Frame, share: number): this {
        this.position.lerpVectors(from.position, to.position, share);
        this.rotation.slerpQuaternions(from.rotation, to.rotation, share);
        return this;
    }

    /** Without the scale. */
    rigid(target = new Matrix4()): Matrix4 {
        return target.compose(this.position, this.rotation, one);
    }

    placed(object: Object3D, placement: Placement): this {
        if (placement instanceof Matrix4) return this.split(object, placement);
        const { position, quaternion, ...rest } = placement ?? { missing: true };
        if (Object.keys(rest).length > 0)
            refuse(object, "a placement is a Matrix4, or has a position or a quaternion");
        if (quaternion) {
            const q = quaternion;
            const numbers = "w" in q ? [q.x, q.y, q.z, q.w] : Array.from(q);
            this.rotation.fromArray(check(object, "quaternion", numbers, listOf(4, finite)));
            if (this.rotation.lengthSq() === 0) refuse(object, "quaternion must not be zero");
            this.rotation.normalize();
        }
        if (position) this.position.copy(vectorOf(object, "position", position));
        return this;
    }
}

export function currentFrame(object: Object3D): Frame {
    object.updateWorldMatrix(true, false);
    return Frame.of(object);
}

/** Gives the object that pose in world space. Its parent's `matrixWorld` is current, and its own scale stays. */
export function putAt(object: Object3D, pose: Frame): void {
    pose.rigid(matrix);
    if (object.parent) matrix.premultiply(inverse.copy(object.parent.matrixWorld).invert());
    if (!object.matrixAutoUpdate) object.matrix.decompose(object.position, object.quaternion, object.scale);
    matrix.decompose(object.position, object.quaternion, spare);
    object.updateMatrix();
    object.updateMatrixWorld(true);
}
