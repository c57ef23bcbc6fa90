/** Shapes, which belong to the nearest `RigidBody` or `Trigger` above them. */
import { BufferGeometry, Object3D, Vector3 } from "three";

import type { HeightFieldDesc, MeshOptions, Shape, VoxelGridDesc } from "../generated/api.js";
import type { Vec3Like } from "../values.js";
import * as is from "./checks.js";
import type { Cookery } from "./cookery.js";
import { checkedGroups, checkedMaterial, type CollisionGroups, type PhysicsMaterial } from "./surfaces.js";
import { isNear, isUniform } from "./transforms.js";

export abstract class Collider<Options extends object = object> extends Object3D {
    /** With their defaults. To change them, make another collider. */
    declare readonly options: Readonly<Options>;
    /** @internal Changes with every setting. */
    revision = 0;

    #material: PhysicsMaterial | undefined;
    #groups: CollisionGroups | undefined;
    #surfaceVelocity = new Vector3();

    protected constructor(type: string, options: Readonly<Options>) {
        super();
        Object.assign(this, { type, options });
    }

    /** @internal Why the shape cannot take this scale. */
    faultOfScale(scale: Vector3): string | undefined {
        return void scale;
    }

    /** @internal */
    abstract shapeFor(scale: Vector3, cookery: Cookery): Shape;

    getMaterial(): Readonly<PhysicsMaterial> | undefined {
        return this.#material;
    }

    /** Its fields take the place of those of the body's material. */
    setMaterial(material: PhysicsMaterial | undefined): this {
        this.#material = checkedMaterial(this, material);
        return this.edited();
    }

    getCollisionGroups(): Readonly<CollisionGroups> | undefined {
        return this.#groups;
    }

    /** They take the place of the body's or the trigger's. */
    setCollisionGroups(groups: CollisionGroups | undefined): this {
        this.#groups = checkedGroups(this, groups);
        return this.edited();
    }

    getSurfaceVelocity(): Vector3 {
        return this.#surfaceVelocity.clone();
    }

    /** Friction carries things along at this velocity, in the collider's axes, as a conveyor belt does. */
    setSurfaceVelocity(velocity: Vec3Like): this {
        this.#surfaceVelocity = is.vectorOf(this, "velocity", velocity);
        return this.edited();
    }

    override clone(recursive?: boolean): this {
        return new (this.constructor as new (options: Options) => this)(this.options).copy(this, recursive);
    }

    override copy(source: Object3D, recursive?: boolean): this {
        is.checkCopy(this, source, ["geometry"]);
        const other = source as Collider;
        this.#material = other.#material;
        this.#groups = other.#groups;
        this.#surfaceVelocity = other.#surfaceVelocity;
        return super.copy(source, recursive).edited();
    }

    /** @internal */
    protected edited(): this {
        this.revision++;
        return this;
    }
}

function needsUniform(scale: Vector3): string | undefined {
    return isUniform(scale) ? undefined : "it needs the same scale on all axes";
}

export interface BoxColliderOptions {
    /** Its whole width, height and depth. */
    size?: readonly [number, number, number];
}

export class BoxCollider extends Collider<Required<BoxColliderOptions>> {
    constructor(options: BoxColliderOptions = {}) {
        const type = "BoxCollider";
        super(
            type,
            is.resolveOptions(type, options, { size: is.listOf(3, is.positive) }, { size: [1, 1, 1] }),
        );
    }

    /** @internal */
    shapeFor(scale: Vector3): Shape {
        return {
            kind: "box",
            halfExtents: new Vector3(...this.options.size).multiply(scale).divideScalar(2),
        };
    }
}

export class SphereCollider extends Collider<{ radius: number }> {
    constructor(options: { radius?: number } = {}) {
        const type = "SphereCollider";
        super(type, is.resolveOptions(type, options, { radius: is.positive }, { radius: 0.5 }));
    }

    /** @internal */
    override faultOfScale = needsUniform;

    /** @internal */
    shapeFor(scale: Vector3): Shape {
        return { kind: "sphere", radius: this.options.radius * scale.x };
    }
}

export interface RoundColliderOptions {
    radius?: number;
    /** Along Y. A capsule's is between the centres of its two spheres. */
    height?: number;
    /** Tapers it; `radius` is then the bottom's. A cylinder with one radius of 0 is a cone. */
    topRadius?: number;
}

abstract class RoundCollider extends Collider<RoundColliderOptions & { radius: number; height: number }> {
    protected constructor(
        type: string,
        private readonly kind: "capsule" | "cylinder",
        options: RoundColliderOptions,
    ) {
        const height = kind === "capsule" ? is.notNegative : is.positive;
        const radius = options?.topRadius ? is.notNegative : is.positive;
        const rules = { radius, height, topRadius: is.notNegative };
        super(type, is.resolveOptions(type, options, rules, { radius: 0.5, height: 1 }));
    }

    /** @internal */
    shapeFor({ x, y }: Vector3): Shape {
        const { radius, height, topRadius } = this.options;
        return {
            kind: this.kind,
            radius: radius * x,
            height: height * y,
            topRadius: topRadius && topRadius * x,
        };
    }
}

export class CapsuleCollider extends RoundCollider {
    constructor(options: RoundColliderOptions = {}) {
        super("CapsuleCollider", "capsule", options);
    }

    /** @internal */
    override faultOfScale = needsUniform;
}

export class CylinderCollider extends RoundCollider {
    constructor(options: RoundColliderOptions = {}) {
        super("CylinderCollider", "cylinder", options);
    }

    /** @internal */
    override faultOfScale({ x, z }: Vector3): string | undefined {
        return isNear(x, z) ? undefined : "it needs the same scale on X and Z";
    }
}

export interface PlaneColliderOptions {
    /** Along X and Z. By default it has no end, and is solid all the way down. */
    size?: readonly [number, number];
    twoSided?: boolean;
}

/** The plane y = 0, facing +Y. */
export class PlaneCollider extends Collider<Required<PlaneColliderOptions>> {
    constructor(options: PlaneColliderOptions = {}) {
        const type = "PlaneCollider";
        const rules = { size: is.listOf(2, is.positiveOrInfinite), twoSided: is.truth };
        super(type, is.resolveOptions(type, options, rules, { size: [Infinity, Infinity], twoSided: false }));
    }

    /** @internal */
    shapeFor({ x, z }: Vector3): Shape {
        const { size, twoSided } = this.options;
        return { kind: "plane", halfX: (size[0] * x) / 2, halfZ: (size[1] * z) / 2, twoSided };
    }
}

export interface MeshColliderOptions extends MeshOptions {
    geometry: BufferGeometry;
    /** By default a hull, unless `sdfResolution` asks for triangles with a signed distance field. */
    approximation?: "convexHull" | "trimesh";
    /** Of a hull, from 4 to 255. */
    maxVertices?: number;
}

const aGeometry: is.Rule = ["a BufferGeometry", (value) => value instanceof BufferGeometry];

export class MeshCollider extends Collider<MeshColliderOptions> {
    #geometry: BufferGeometry;

    constructor(options: MeshColliderOptions) {
        const type = "MeshCollider";
        const rules = {
            geometry: aGeometry,
            approximation: is.oneOf("convexHull", "trimesh"),
            maxVertices: is.positive,
            materials: is.anything,
            triangleMaterials: is.anything,
            sdfResolution: is.notNegative,
        };
        const approximation = options?.sdfResolution ? "trimesh" : "convexHull";
        super(type, is.resolveOptions(type, options, rules, { approximation, maxVertices: 64 }));
        if (options.sdfResolution && options.approximation === "convexHull")
            is.refuse(type, "a convex hull has no sdfResolution");
        this.#geometry = is.check(type, "geometry", options.geometry, aGeometry);
    }

    getGeometry(): BufferGeometry {
        return this.#geometry;
    }

    setGeometry(geometry: BufferGeometry): this {
        this.#geometry = is.check(this, "geometry", geometry, aGeometry);
        return this.edited();
    }

    /** @internal */
    shapeFor(scale: Vector3, cookery: Cookery): Shape {
        const { approximation, maxVertices, materials, triangleMaterials, sdfResolution } = this.options;
        if (approximation === "trimesh")
            return {
                kind: "mesh",
                mesh: cookery.mesh(this.#geometry, { materials, triangleMaterials, sdfResolution }),
                scale,
            };
        return { kind: "convex", hull: cookery.hull(this.#geometry, maxVertices), scale };
    }

    override copy(source: Object3D, recursive?: boolean): this {
        super.copy(source, recursive);
        return this.setGeometry((source as MeshCollider).#geometry);
    }
}

/** Centred on its origin in X and Z, with samples one unit apart: its scale sets their spacing. */
export class HeightFieldCollider extends Collider<HeightFieldDesc> {
    constructor(options: HeightFieldDesc) {
        const type = "HeightFieldCollider";
        const { anything, positive, notNegative } = is;
        const lists = { heights: anything, materials: anything, cells: anything };
        const rules = { columns: positive, rows: positive, thickness: notNegative, ...lists };
        super(type, is.resolveOptions(type, options, rules, {}));
    }

    /** @internal */
    shapeFor(scale: Vector3, cookery: Cookery): Shape {
        return { kind: "terrain", field: cookery.field(this.options), scale };
    }
}

/** Its first corner is at its origin, and its scale is a voxel's size. */
export class VoxelCollider extends Collider<VoxelGridDesc> {
    constructor(options: VoxelGridDesc) {
        const type = "VoxelCollider";
        const rules = { size: is.anything, voxels: is.anything, materials: is.anything };
        super(type, is.resolveOptions(type, options, rules, {}));
    }

    /** @internal */
    shapeFor(scale: Vector3, cookery: Cookery): Shape {
        return { kind: "voxels", grid: cookery.grid(this.options), scale };
    }
}
