/** Small values come out as arrays. They go in as those, as typed arrays, or as three.js has them. */

export type Vec3 = [x: number, y: number, z: number];
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

/** A place in a space too large for floats. */
export type Vec3d = Vec3;
export type Vec3dLike = Vec3Like;

/** A rotation. Any finite length above zero is accepted, and normalised. */
export type Quat = [x: number, y: number, z: number, w: number];
export type QuatLike =
    | ArrayLike<number>
    | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** Linear, and not premultiplied. */
export type Color = [r: number, g: number, b: number, a: number];
export type ColorLike =
    | ArrayLike<number>
    | { readonly r: number; readonly g: number; readonly b: number; readonly a: number };

/** An affine map, as 16 numbers by columns. */
export type Mat4 = number[];
export type Mat4Like = ArrayLike<number> | { readonly elements: ArrayLike<number> };

/** The bits of a published pose's flags. All are clear in a row that has no body. */
export const poseFlags = Object.freeze({ exists: 1, enabled: 2, dynamic: 4, kinematic: 8, asleep: 16 });

/** In `visualBodies`, a slot whose body is null or was removed. */
export const noBody = 0xffffffff;

/** In a height field's `cells`. */
export const hole = 255;
