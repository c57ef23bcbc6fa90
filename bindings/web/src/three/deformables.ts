/** Meshes that physics bends: soft bodies, cloth and rope. */
import { type BufferGeometry, type Material, Mesh, type Object3D, Vector3 } from "three";

import type { Cairn } from "../cairn.js";
import type {
    Cloth,
    DeformableDesc,
    DeformableForm,
    Rope,
    SoftMaterial,
    SoftPreset,
} from "../generated/api.js";
import type { Deformable } from "../handles.js";
import type { Vec3Like } from "../values.js";
import * as is from "./checks.js";
import { RigidBody } from "./rigid-body.js";
import { type Skin, TubeSkin, WeldedSkin } from "./skins.js";
import { checkedGroups, type CollisionGroups } from "./surfaces.js";

/** These mean what they do in the engine's `DeformableDesc`. */
export interface DeformableOptions extends Omit<DeformableDesc, "form" | "filter" | "wind"> {
    collisionGroups?: CollisionGroups;
}
export interface SoftBodyOptions extends DeformableOptions {
    material?: SoftPreset | SoftMaterial;
    /** Its tetrahedra come from a lattice of so many cells along its longest side, by default 8. */
    resolution?: number;
    thickness?: number;
}
export interface ClothOptions extends DeformableOptions, Omit<Cloth, "mesh"> {}
export interface RopeOptions extends DeformableOptions, Omit<Rope, "mesh"> {}

/** A test of where each of the engine's vertices lies at rest, in the object's own frame. */
export type VertexChoice = (position: Vector3) => boolean;

type Materials = Material | Material[];

const everyForm = [
    "friction",
    "selfCollision",
    "penetrationFree",
    "substeps",
    "gravityScale",
    "linearDamping",
    "airDensity",
    "maySleep",
] as const;
const aTest: is.Rule = ["a function of a position", (value) => typeof value === "function"];
const aHolder: is.Rule = ["a RigidBody or null", (value) => value === null || value instanceof RigidBody];

/** @internal A body, null for the world, or undefined to let go. */
export type Hold = readonly [VertexChoice, RigidBody | null | undefined];

/**
 * It starts where it stands, at its scale. From then on physics puts its vertices in the world, whatever its
 * transform, and each update writes them into a `geometry` of its own.
 */
export abstract class DeformableObject<Options extends DeformableOptions = DeformableOptions> extends Mesh {
    readonly options: Readonly<Options>;
    /** @internal Those that it starts with, and then any that wait for an update. A later one overrules. */
    readonly holds: Hold[] = [];
    /** @internal A change replaces it. */
    wind = new Vector3();
    /** @internal */
    deformable: Deformable | undefined;
    #isDisposed = false;

    /** @internal */
    protected constructor(
        override readonly type: string,
        /** @internal */
        readonly skin: Skin,
        material: Materials,
        options: Options,
        ownOptions: readonly string[],
    ) {
        super(skin.geometry, material);
        const names = [...ownOptions, ...everyForm, "collisionGroups"];
        const rules = Object.fromEntries(names.map((name) => [name, is.anything]));
        this.options = is.resolveOptions(
            this,
            options,
            rules as Record<keyof Options, is.Rule>,
            {} as Options,
        );
        checkedGroups(this, this.options.collisionGroups);
        // Its bounds would be those of its start.
        this.frustumCulled = false;
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /** For the calls of `PhysicsWorld.world`, while it is simulated. */
    get handle(): Deformable | undefined {
        return this.deformable;
    }

    /** From the next update the body holds these vertices where they then are. Null pins them to the world. */
    hold(vertices: VertexChoice, body: RigidBody | null = null): this {
        this.holds.push([is.check(this, "vertices", vertices, aTest), is.check(this, "body", body, aHolder)]);
        return this;
    }

    /** By default all. */
    letGo(vertices: VertexChoice = () => true): this {
        this.holds.push([is.check(this, "vertices", vertices, aTest), undefined]);
        return this;
    }

    /** The velocity of the air about a cloth or a rope, on top of the world's wind. */
    setWind(velocity: Vec3Like): this {
        this.wind = is.vectorOf(this, "wind", velocity);
        return this;
    }

    /** Ends its physics for good, and frees its own geometry. */
    override dispose(): void {
        this.#isDisposed = true;
        this.geometry.dispose();
        super.dispose();
    }

    /** The copy starts at rest. */
    override clone(recursive?: boolean): this {
        const Same = this.constructor as new (rest: unknown, material: Materials, options: Options) => this;
        return new Same(this.skin.rest, this.material, this.options).copy(this, recursive);
    }

    override copy(source: Object3D, recursive?: boolean): this {
        is.checkCopy(this, source);
        const other = source as this;
        super.copy(other, recursive);
        this.geometry = this.skin.geometry;
        this.holds.push(...other.holds);
        return this.setWind(other.wind);
    }

    /** @internal */
    describe(cairn: Cairn, scale: Vector3): DeformableDesc {
        const { collisionGroups: filter, ...own } = this.options as DeformableOptions;
        const desc: DeformableDesc = { filter, wind: this.wind };
        for (const name of everyForm) {
            Object.assign(desc, { [name]: own[name] });
            Reflect.deleteProperty(own, name);
        }
        const { points, triangles } = this.skin;
        const scaled = points.map((value, i) => value * scale.getComponent(i % 3));
        return { ...desc, form: this.formOf(cairn, scaled, triangles, own as Options) };
    }

    /** @internal */
    protected abstract formOf(
        cairn: Cairn,
        points: Float32Array,
        triangles: Uint32Array,
        own: Options,
    ): DeformableForm;
}

/** An elastic solid within a closed geometry. What it holds by are the vertices of its tetrahedra. */
export class SoftBodyMesh extends DeformableObject<SoftBodyOptions> {
    constructor(geometry: BufferGeometry, material: Materials, options: SoftBodyOptions = {}) {
        super("SoftBodyMesh", new WeldedSkin("SoftBodyMesh", geometry), material, options, [
            "material",
            "resolution",
            "thickness",
        ]);
    }

    /** @internal */
    protected formOf(
        cairn: Cairn,
        points: Float32Array,
        triangles: Uint32Array,
        { material, resolution, thickness }: SoftBodyOptions,
    ): DeformableForm {
        return {
            kind: "softBody",
            mesh: cairn.createFilledMesh(points, triangles, resolution),
            material: typeof material === "string" ? cairn.softMaterial(material) : material,
            thickness,
        };
    }
}

/** Its threads run along the geometry's x, and across that. Give it a material that is `DoubleSide`. */
export class ClothMesh extends DeformableObject<ClothOptions> {
    constructor(geometry: BufferGeometry, material: Materials, options: ClothOptions = {}) {
        super("ClothMesh", new WeldedSkin("ClothMesh", geometry), material, options, [
            "density",
            "stretch",
            "shear",
            "bending",
            "damping",
            "strength",
            "thickness",
            "drag",
            "lift",
            "fibers",
        ]);
    }

    /** @internal */
    protected formOf(
        cairn: Cairn,
        points: Float32Array,
        triangles: Uint32Array,
        own: ClothOptions,
    ): DeformableForm {
        return { ...own, kind: "cloth", mesh: cairn.createClothMesh(points, triangles) };
    }
}

/** A segment joins each point to the next. It has its tube from the first update on. */
export class RopeMesh extends DeformableObject<RopeOptions> {
    constructor(points: readonly Vec3Like[], material: Materials, options: RopeOptions = {}) {
        super("RopeMesh", new TubeSkin("RopeMesh", points), material, options, [
            "radius",
            "density",
            "stretch",
            "bending",
            "twist",
            "damping",
            "strength",
            "keepsShape",
            "drag",
            "fibers",
        ]);
    }

    /** @internal */
    protected formOf(cairn: Cairn, points: Float32Array, _: Uint32Array, own: RopeOptions): DeformableForm {
        return { ...own, kind: "rope", mesh: cairn.createRopeMesh(points) };
    }
}
