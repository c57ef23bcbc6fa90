import type { BufferGeometry, InterleavedBufferAttribute } from "three";

import type { Cairn } from "../cairn.js";
import { CairnError } from "../errors.js";
import type {
    HeightField,
    HeightFieldDesc,
    Hull,
    MeshOptions,
    TriangleMesh,
    VoxelGrid,
    VoxelGridDesc,
} from "../generated/api.js";

/** Changes when the triangles do, provided that `needsUpdate` says so. */
export function stampOf(geometry: BufferGeometry): readonly unknown[] {
    const positions = geometry.getAttribute("position") as InterleavedBufferAttribute | undefined;
    const version = ((positions?.data ?? positions) as { version: number } | undefined)?.version;
    const { index, drawRange } = geometry;
    return [positions, version, index, index?.version, drawRange.start, drawRange.count];
}

/** Values that are worked out from a geometry, and last while that stays the same. */
export class GeometryCache<Value> {
    readonly #entries = new WeakMap<
        BufferGeometry,
        { stamp: readonly unknown[]; values: Map<unknown, Value> }
    >();

    get(geometry: BufferGeometry, key: unknown, make: () => Value): Value {
        const stamp = stampOf(geometry);
        let entry = this.#entries.get(geometry);
        if (!entry?.stamp.every((each, i) => each === stamp[i]))
            this.#entries.set(geometry, (entry = { stamp, values: new Map() }));
        if (!entry.values.has(key)) entry.values.set(key, make());
        return entry.values.get(key) as Value;
    }
}

export function positionsOf(geometry: BufferGeometry): Float32Array {
    const attribute = geometry.getAttribute("position");
    if (!attribute) throw new CairnError("invalidArgument", "its geometry has no positions");
    const { start, count } = geometry.drawRange;
    if (start !== 0 || count < (geometry.index ?? attribute).count)
        throw new CairnError("invalidArgument", "its geometry draws only a part of itself");
    const positions = new Float32Array(3 * attribute.count);
    for (let i = 0; i < attribute.count; i++) {
        positions[3 * i] = attribute.getX(i);
        positions[3 * i + 1] = attribute.getY(i);
        positions[3 * i + 2] = attribute.getZ(i);
    }
    return positions;
}

/** Makes the engine's hulls, meshes, height fields and grids, once for all the colliders that share one. */
export class Cookery {
    readonly #hulls = new GeometryCache<Hull>();
    readonly #meshes = new GeometryCache<TriangleMesh>();
    readonly #fields = new WeakMap<HeightFieldDesc, HeightField>();
    readonly #grids = new WeakMap<VoxelGridDesc, VoxelGrid>();

    constructor(readonly cairn: Cairn) {}

    hull(geometry: BufferGeometry, maxVertices?: number): Hull {
        return this.#hulls.get(geometry, maxVertices, () =>
            this.cairn.createHull(positionsOf(geometry), { maxVertices }),
        );
    }

    mesh(geometry: BufferGeometry, options: MeshOptions): TriangleMesh {
        const key = options.materials ?? options.triangleMaterials ?? options.sdfResolution;
        return this.#meshes.get(geometry, key, () => {
            const positions = positionsOf(geometry);
            const indices = geometry.index?.array ?? new Uint32Array(positions.length / 3).map((_, i) => i);
            return this.cairn.createTriangleMesh(positions, Uint32Array.from(indices), options);
        });
    }

    field(desc: HeightFieldDesc): HeightField {
        if (!this.#fields.has(desc)) this.#fields.set(desc, this.cairn.createHeightField(desc));
        return this.#fields.get(desc) as HeightField;
    }

    grid(desc: VoxelGridDesc): VoxelGrid {
        if (!this.#grids.has(desc)) this.#grids.set(desc, this.cairn.createVoxelGrid(desc));
        return this.#grids.get(desc) as VoxelGrid;
    }
}
