/** A stage's bodies and colliders as a description, which the engine resolves as it does any other. */
import { MathUtils, type Object3D, Vector3 } from "three";

import type { Cairn } from "../../cairn.js";
import { CairnError } from "../../errors.js";
import type {
    ColliderGeometry,
    Combine,
    Filter,
    FullColliderDesc,
    Material,
    NodeBody,
    NodeCollider,
    NodeDesc,
    ResolvedScene,
    Shape,
    SharedMesh,
} from "../../generated/api.js";
import { boundMaterial, type Prim, type Stage } from "./prim.js";
import { approximationOf, fitOf, implicitShapeOf, type Triangles, trianglesOf } from "./shapes.js";

const usualDensity = 1000;
/** In metres. What has mass but no volume turns like such a ball, as in OpenUSD. */
const standInRadius = 0.1;
/** Half of PhysX's, which would take seconds to cook. */
const usualSdfResolution = 128;
const meetsNothing: Filter = { membership: 0n, mask: 0n };
/** By PhysX's names. Its average gives way to any other mode. */
const combines = new Map<string, Combine>([
    ["min", "minimum"],
    ["max", "maximum"],
    ["multiply", "multiply"],
]);

export function isBody(prim: Prim): boolean {
    return prim.has("PhysicsRigidBodyAPI");
}

export function isDynamic(prim: Prim | undefined): boolean {
    return prim !== undefined && isBody(prim) && motionOf(prim) === "dynamic";
}

export function isCollider(prim: Prim): boolean {
    return prim.has("PhysicsCollisionAPI") && prim.flag("physics:collisionEnabled", true);
}

function bodyAbove(prim: Prim): Prim | undefined {
    return [...prim.lineage()].find(isBody);
}

/** Zero means that it is not set. */
function massValue(prim: Prim, name: string): number | undefined {
    const value = prim.has("PhysicsMassAPI") ? prim.number(name, 0) : 0;
    if (value > 0 && value < Infinity) return value;
    if (value !== 0) prim.note("assumed", `${name} is impossible, and is ignored`);
    return undefined;
}

function massOf(prim: Prim): NonNullable<NodeBody["mass"]> {
    if (!prim.has("PhysicsMassAPI")) return {};
    const { meters, kilograms } = prim.stage;
    const mass = massValue(prim, "physics:mass");
    const center = prim.tuple("physics:centerOfMass", [-Infinity, 0, 0]);
    const inertia = prim.tuple("physics:diagonalInertia", [0, 0, 0]);
    const axes = prim.tuple("physics:principalAxes", [0, 0, 0, 0]);
    const hasInertia = inertia.every((moment) => moment > 0);
    if (!hasInertia && inertia.some(Boolean))
        prim.note("assumed", "a moment of its inertia is not above zero, so all follow from its colliders");
    if (hasInertia && 2 * Math.max(...inertia) > 1.001 * (inertia[0] + inertia[1] + inertia[2]))
        prim.note(
            "assumed",
            "no solid has its inertia, as one moment exceeds the sum of the others; it is kept",
        );
    return {
        mass: mass && mass * kilograms,
        centerOfMass: center.every(Number.isFinite) ? center : undefined,
        inertia: hasInertia ? new Vector3(...inertia).multiplyScalar(kilograms * meters ** 2) : undefined,
        inertiaRotation: axes.some(Boolean) ? axes : undefined,
    };
}

function massWithoutVolume(prim: Prim): NodeBody["mass"] {
    const given = massOf(prim);
    if (!given.mass) prim.note("assumed", "the body has neither a mass nor a volume, so it weighs one unit");
    const mass = given.mass ?? prim.stage.kilograms;
    if (given.inertia) return { ...given, mass };
    prim.note("assumed", "it has neither an inertia nor a volume, so it turns like a ball 20 cm wide");
    return { ...given, mass, inertia: new Vector3().setScalar(0.4 * mass * standInRadius ** 2) };
}

function motionOf(prim: Prim): NodeBody["motion"] {
    if (!prim.flag("physics:rigidBodyEnabled", true)) return "static";
    return prim.flag("physics:kinematicEnabled", false) ? "kinematic" : "dynamic";
}

function bodyOf(prim: Prim, hasVolume: boolean): NodeBody {
    const motion = motionOf(prim);
    if (motion === "static") return { motion };
    const linearVelocity = new Vector3(...prim.tuple("physics:velocity", [0, 0, 0])).multiplyScalar(
        prim.stage.meters,
    );
    const angularVelocity = new Vector3(...prim.tuple("physics:angularVelocity", [0, 0, 0])).multiplyScalar(
        MathUtils.DEG2RAD,
    );
    const asleep =
        prim.flag("physics:startsAsleep", false) && linearVelocity.length() + angularVelocity.length() === 0;
    return {
        motion,
        linearVelocity,
        angularVelocity,
        asleep,
        mass: hasVolume || motion !== "dynamic" ? massOf(prim) : massWithoutVolume(prim),
        linearDamping: prim.number("physxRigidBody:linearDamping", 0),
        angularDamping: prim.number("physxRigidBody:angularDamping", 0),
        gravityScale: prim.flag("physxRigidBody:disableGravity", false) ? 0 : 1,
        continuous: prim.flag("physxRigidBody:enableCCD", false),
    };
}

function materialPrimOf(prim: Prim): Prim | undefined {
    const path = boundMaterial(prim, "physics");
    const material = prim.stage.prims.get(path);
    if (path && !material) prim.note("assumed", `its material ${path} is not there`);
    return material?.has("PhysicsMaterialAPI") ? material : undefined;
}

function materialOf(prim: Prim | undefined): Material {
    if (!prim) return {};
    const combine = (name: string): Combine | undefined =>
        combines.get(prim.text(`physxMaterial:${name}CombineMode`, ""));
    return {
        friction: prim.number("physics:dynamicFriction", 0),
        staticFriction: prim.number("physics:staticFriction", 0),
        restitution: prim.number("physics:restitution", 0),
        frictionCombine: combine("friction"),
        restitutionCombine: combine("restitution"),
    };
}

interface Lists {
    shapes: Shape[];
    materials: Material[];
    filters: Filter[];
    meshes: SharedMesh[];
}

export class BodyReader {
    /** With their prims, but for the first, which is the stage's root. */
    readonly nodes: { prim?: Prim; object: Object3D }[];
    readonly #colliders = new Map<Prim, NodeCollider>();
    readonly #lists: Lists = { shapes: [], materials: [], filters: [], meshes: [] };
    readonly #users = new Map<string, Prim>();
    readonly #made: { destroy(): void }[] = [];

    constructor(
        private readonly cairn: Cairn,
        private readonly stage: Stage,
        root: Object3D,
        objects: ReadonlyMap<Prim, Object3D>,
    ) {
        this.nodes = [{ object: root }, ...Array.from(objects, ([prim, object]) => ({ prim, object }))];
    }

    async resolve(filters: ReadonlyMap<Prim, Filter>): Promise<ResolvedScene> {
        try {
            for (const { prim } of this.nodes) {
                if (!prim?.has("PhysicsCollisionAPI")) continue;
                // One that is not enabled keeps its mass.
                if (isCollider(prim)) await this.#addCollider(prim, filters.get(prim));
                else if (isDynamic(bodyAbove(prim))) await this.#addCollider(prim, meetsNothing);
            }
            const desc = await this.cairn.createSceneDesc({ ...this.#lists, nodes: this.#describeNodes() });
            this.#made.push(desc);
            const resolved = desc.resolve();
            for (const notice of resolved.notices)
                this.stage.note(notice.kind, this.#withPaths(notice.subject), notice.message);
            this.#weighParts(resolved);
            return resolved;
        } catch (cause) {
            if (!(cause instanceof CairnError) || cause.code !== "invalidArgument") throw cause;
            throw new CairnError("invalidFile", this.#withPaths(cause.message), {}, { cause });
        } finally {
            for (const each of this.#made) each.destroy();
        }
    }

    /** The engine names things by their places in lists. */
    #withPaths(text: string): string {
        return text.replace(
            /\/(nodes|materials|shapes|meshes)\/(\d+)/g,
            (pointer, list, place) =>
                (list === "nodes" ? this.nodes[place].prim : this.#users.get(pointer))?.path ?? pointer,
        );
    }

    #describeNodes(): NodeDesc[] {
        const places = new Map(this.nodes.map(({ object }, place) => [object, place]));
        const furnished = new Set(
            [...this.#colliders].map(([prim, { trigger }]) => !trigger && bodyAbove(prim)),
        );
        const aboveColliders = new Set([...this.#colliders.keys()].flatMap((prim) => [...prim.lineage()]));
        return this.nodes.map(({ prim, object }): NodeDesc => {
            const collider = prim && this.#colliders.get(prim);
            if (prim && !object.matrixAutoUpdate && aboveColliders.has(prim))
                prim.note("approximated", "its transform shears, which its colliders do not follow");
            return {
                parent: object.parent && places.get(object.parent),
                transform: { translation: object.position, rotation: object.quaternion, scale: object.scale },
                body: prim && isBody(prim) ? bodyOf(prim, furnished.has(prim)) : undefined,
                colliders: collider ? [collider] : [],
            };
        });
    }

    async #addCollider(prim: Prim, filter: Filter | undefined): Promise<void> {
        const implicit = implicitShapeOf(prim);
        const mesh =
            prim.type === "Mesh"
                ? trianglesOf(prim)
                : `a ${prim.type || "prim with no type"} has no shape to collide with`;
        if (!implicit && typeof mesh === "string")
            return prim.note("unsupported", `${mesh}, so it is no collider`);

        const material = materialPrimOf(prim);
        const density =
            [...prim.lineage()].map((each) => massValue(each, "physics:density")).find(Boolean) ??
            material?.number("physics:density", 0);
        this.#colliders.set(prim, {
            geometry: implicit
                ? this.#share(implicit.shape, prim)
                : await this.#meshGeometry(prim, mesh as Triangles, material, isDynamic(bodyAbove(prim))),
            pose: { rotation: implicit?.rotation },
            material: this.#add("materials", materialOf(material), material ?? prim),
            filter: filter && this.#add("filters", filter, prim),
            density: density ? (density * this.stage.kilograms) / this.stage.meters ** 3 : usualDensity,
            trigger: prim.has("PhysxTriggerAPI"),
        });
    }

    #add<Name extends keyof Lists>(name: Name, item: Lists[Name][number], user: Prim): number {
        const place = (this.#lists[name] as unknown[]).push(item) - 1;
        this.#users.set(`/${name}/${place}`, user);
        return place;
    }

    #share(shape: Shape, user: Prim): ColliderGeometry {
        return { kind: "sharedShape", shape: this.#add("shapes", shape, user) };
    }

    /** PhysX's own approximation. A mesh that cannot have one gets a notice. */
    async #distanceField(
        prim: Prim,
        positions: number[],
        indices: number[],
    ): Promise<ColliderGeometry | undefined> {
        await this.cairn.loadGameplay();
        try {
            const sdfResolution = prim.number("physxSDFMeshCollision:sdfResolution", usualSdfResolution);
            const mesh = this.cairn.createTriangleMesh(positions, indices, { sdfResolution });
            this.#made.push(mesh);
            return this.#share({ kind: "mesh", mesh }, prim);
        } catch (error) {
            if (!(error instanceof CairnError)) throw error;
            prim.note("approximated", `in place of sdf, it collides as its triangles: ${error.message}`);
            return undefined;
        }
    }

    async #meshGeometry(
        prim: Prim,
        { positions, indices, faces }: Triangles,
        material: Prim | undefined,
        moves: boolean,
    ): Promise<ColliderGeometry> {
        const fit = fitOf(prim, moves);
        const subsets = prim.children.filter(
            (child) => child.type === "GeomSubset" && (materialPrimOf(child) ?? material) !== material,
        );
        if (fit === "triangles" && subsets.length > 0) {
            if (approximationOf(prim) === "sdf")
                prim.note(
                    "approximated",
                    "in place of sdf, it collides as its triangles, which keep their materials",
                );
            const places = new Map(
                subsets.flatMap((subset, i) => subset.list("indices").map((face) => [face, i + 1])),
            );
            const materials = [material, ...subsets.map(materialPrimOf)].map(materialOf);
            const mesh = this.cairn.createTriangleMesh(positions, indices, {
                materials,
                triangleMaterials: faces.map((face) => places.get(face) ?? 0),
            });
            this.#made.push(mesh);
            return this.#share({ kind: "mesh", mesh }, prim);
        }
        if (subsets.length > 0)
            prim.note(
                "unsupported",
                "the materials of its subsets count only where it collides as triangles",
            );
        const field =
            approximationOf(prim) === "sdf" && (await this.#distanceField(prim, positions, indices));
        if (field) return field;
        const mesh = await this.cairn.shareMesh({ primitives: [{ positions, indices }] });
        this.#made.push(mesh);
        return { kind: "fromMesh", mesh: this.#add("meshes", mesh, prim), fit };
    }

    /** A part that has a mass gets the densities that give it that. A body's own mass then still comes first. */
    #weighParts({ bodies, colliderNodes }: ResolvedScene): void {
        const parts = new Map<Prim, FullColliderDesc[]>();
        bodies.forEach(({ motion, colliders }, i) =>
            colliders.forEach((collider, k) => {
                if (motion !== "dynamic" || collider.trigger) return;
                for (const part of (this.nodes[colliderNodes[i][k]].prim as Prim).lineage()) {
                    if (isBody(part)) break;
                    if (!parts.has(part)) parts.set(part, []);
                    parts.get(part)?.push(collider);
                }
            }),
        );
        let scales: ReturnType<Cairn["createWorld"]> | undefined;
        // The lowest come first, since those above scale them again.
        for (const [part, colliders] of [...parts].sort(([a], [b]) => b.path.length - a.path.length)) {
            const { mass, centerOfMass, inertia } = massOf(part);
            if (centerOfMass || inertia)
                part.note("unsupported", "a collider's own centre of mass and inertia are not read");
            if (!mass) continue;
            if (!scales)
                this.#made.push((scales = this.cairn.createWorld({ device: { kind: "cpu", threads: 1 } })));
            const factor = mass / scales.massProperties(scales.addBody({ colliders })).mass;
            for (const collider of colliders) collider.density *= factor;
        }
    }
}
