/** Between a deformable's geometry and the engine's vertices. */
import { BufferAttribute, BufferGeometry, type Matrix4, Vector3 } from "three";

import type { DeformableSurface } from "../generated/api.js";
import type { Vec3Like } from "../values.js";
import * as is from "./checks.js";
import { positionsOf } from "./cookery.js";

/** @internal */
export interface Skin {
    /** What it was made from. */
    readonly rest: unknown;
    /** For the engine, in the object's own frame. */
    readonly points: Float32Array;
    readonly triangles: Uint32Array;
    readonly geometry: BufferGeometry;
    show(surface: DeformableSurface, worldToLocal: Matrix4): void;
}

function markChanged(geometry: BufferGeometry): void {
    for (const each of [geometry.attributes.position, geometry.attributes.normal, geometry.index])
        if (each) each.needsUpdate = true;
    // Raycasts work them out again.
    geometry.boundingBox = geometry.boundingSphere = null;
}

/** Numbers the keys in the order in which they first come, and gives each item that of its own. */
function numberByKey(count: number, keyOf: (item: number) => string): Uint32Array {
    const numbers = new Map<string, number>();
    return new Uint32Array(count).map((_, item) => {
        const key = keyOf(item);
        if (!numbers.has(key)) numbers.set(key, numbers.size);
        return numbers.get(key) as number;
    });
}

/** @internal Vertices that a seam of normals or textures parts are one to the engine. */
export class WeldedSkin implements Skin {
    readonly points: Float32Array;
    readonly triangles: Uint32Array;
    readonly geometry: BufferGeometry;
    /** For each of the geometry's vertices: the engine's, and the set of those that share its normal. */
    readonly #pointOf: Uint32Array;
    readonly #groupOf: Uint32Array;
    readonly #corners: Uint32Array;
    /** For each of the engine's triangles, its place in `#corners`. */
    readonly #places: number[] = [];

    constructor(
        subject: string,
        readonly rest: BufferGeometry,
    ) {
        is.check(subject, "geometry", rest, ["a BufferGeometry", (value) => value instanceof BufferGeometry]);
        const positions = positionsOf(rest);
        const count = positions.length / 3;
        const grain = 1e-6 * positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
        const rounded = (vector: Vector3, step: number): string =>
            vector.divideScalar(step).round().toArray().join();
        const vector = new Vector3();
        const { normal } = rest.attributes;
        const pointOf = (this.#pointOf = numberByKey(count, (i) =>
            rounded(vector.fromArray(positions, 3 * i), grain),
        ));
        this.#groupOf = normal
            ? numberByKey(
                  count,
                  (i) => `${pointOf[i]} ${rounded(vector.fromBufferAttribute(normal, i), 0.01)}`,
              )
            : pointOf;

        const points: number[] = [];
        pointOf.forEach((point, i) => vector.fromArray(positions, 3 * i).toArray(points, 3 * point));
        this.points = Float32Array.from(points);

        this.#corners = rest.index ? Uint32Array.from(rest.index.array) : pointOf.map((_, i) => i);
        const triangles: number[] = [];
        for (let place = 0; place < this.#corners.length; place += 3) {
            const corners = this.#corners.subarray(place, place + 3).map((corner) => pointOf[corner]);
            // As at the tip of a cone: it has no area, and is never seen.
            if (new Set(corners).size < 3) continue;
            triangles.push(...corners);
            this.#places.push(place);
        }
        this.triangles = Uint32Array.from(triangles);

        this.geometry = new BufferGeometry()
            .copy(rest)
            .setAttribute("position", new BufferAttribute(positions, 3))
            .setAttribute("normal", new BufferAttribute(new Float32Array(positions.length), 3))
            .setIndex(new BufferAttribute(this.#corners.slice(), 1));
        this.#shade();
    }

    show({ positions, indices }: DeformableSurface, worldToLocal: Matrix4): void {
        const drawn = this.geometry.attributes.position.array;
        const vector = new Vector3();
        this.#pointOf.forEach((point, i) =>
            vector
                .fromArray(positions, 3 * point)
                .applyMatrix4(worldToLocal)
                .toArray(drawn, 3 * i),
        );
        const index = (this.geometry.index as BufferAttribute).array;
        this.#places.forEach((place, triangle) => {
            const isTorn = indices[3 * triangle] === indices[3 * triangle + 1];
            for (let k = 0; k < 3; k++) index[place + k] = this.#corners[isTorn ? place : place + k];
        });
        this.#shade();
        markChanged(this.geometry);
    }

    /** Unlike `computeVertexNormals`, this leaves no crease at the seam of a texture. */
    #shade(): void {
        const { position, normal } = this.geometry.attributes;
        const index = (this.geometry.index as BufferAttribute).array;
        const sums = new Float32Array(normal.array.length);
        const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
        for (const place of this.#places) {
            a.fromArray(position.array, 3 * index[place]);
            b.fromArray(position.array, 3 * index[place + 1]).sub(a);
            b.cross(c.fromArray(position.array, 3 * index[place + 2]).sub(a));
            for (let k = 0; k < 3; k++) {
                const at = 3 * this.#groupOf[index[place + k]];
                a.fromArray(sums, at).add(b).toArray(sums, at);
            }
        }
        this.#groupOf.forEach((group, i) =>
            a
                .fromArray(sums, 3 * group)
                .normalize()
                .toArray(normal.array, 3 * i),
        );
    }
}

/** @internal A rope's, which is the engine's own surface. */
export class TubeSkin implements Skin {
    readonly rest: readonly Vector3[];
    readonly points: Float32Array;
    readonly triangles = new Uint32Array();
    readonly geometry = new BufferGeometry();

    constructor(subject: string, points: readonly Vec3Like[]) {
        is.check(subject, "points", points, ["a list", Array.isArray]);
        this.rest = points.map((point, i) => is.vectorOf(subject, `points[${i}]`, point));
        this.points = Float32Array.from(this.rest.flatMap((point) => point.toArray()));
    }

    show({ positions, normals, indices }: DeformableSurface, worldToLocal: Matrix4): void {
        const { geometry } = this;
        if (!geometry.index) {
            geometry.setIndex(new BufferAttribute(indices.slice(), 1));
            for (const name of ["position", "normal"])
                geometry.setAttribute(name, new BufferAttribute(positions.slice(), 3));
        }
        geometry.attributes.position.array.set(positions);
        geometry.attributes.normal.array.set(normals);
        geometry.index?.array.set(indices);
        markChanged(geometry.applyMatrix4(worldToLocal));
    }
}
