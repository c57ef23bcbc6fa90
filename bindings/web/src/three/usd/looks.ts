/** An object for each prim. three.js's composer makes the meshes, materials, lights and cameras of the composed stage. */
import {
    type BufferGeometry,
    CapsuleGeometry,
    CylinderGeometry,
    type Group,
    type Mesh,
    type Object3D,
    PlaneGeometry,
    Vector3,
} from "three";
import { USDComposer } from "three/addons/loaders/usd/USDComposer.js";
import type { Specs } from "three/addons/loaders/usd/USDCParser.js";

import { messageOf } from "../../errors.js";
import { faultOf } from "../transforms.js";
import type { Files } from "./files.js";
import { boundMaterial, type Prim, type Stage } from "./prim.js";
import { animationsOf, ignoresParent, localMatrix } from "./xform.js";

const specTypes = { attribute: 1, prim: 6, relationship: 8 };

/** The shapes that the composer lacks, along Y. It makes a cube for each, and so its material. */
const moreShapes: Record<string, ((prim: Prim) => BufferGeometry) | undefined> = {
    Plane: (prim) =>
        new PlaneGeometry(prim.number("width", 2), prim.number("length", 2)).rotateX(-Math.PI / 2),
    Cylinder_1: (prim) =>
        new CylinderGeometry(
            prim.number("radiusTop", 1),
            prim.number("radiusBottom", 1),
            prim.number("height", 2),
        ),
    Capsule_1(prim) {
        const geometry = new CapsuleGeometry(1, 2, 8, 32);
        const { position } = geometry.attributes;
        for (let i = 0; i < position.count; i++) {
            const end = Math.sign(position.getY(i));
            const radius = prim.number(end > 0 ? "radiusTop" : "radiusBottom", 0.5);
            const y = radius * (position.getY(i) - end) + (end * prim.number("height", 1)) / 2;
            position.setXYZ(i, radius * position.getX(i), y, radius * position.getZ(i));
        }
        return geometry;
    },
};

/** A collider that is not meant to be seen gets no mesh. */
function isGuide(prim: Prim): boolean {
    return prim.has("PhysicsCollisionAPI") && prim.text("purpose", "") === "guide";
}

class LookComposer extends USDComposer {
    readonly objects = new Map<Prim, Object3D>();
    readonly #geometries = new Map<
        unknown,
        { attributes: Record<string, unknown>; geometry: BufferGeometry }
    >();

    /** Prims that refer to one mesh have the very same lists, and share a geometry. */
    protected override _buildGeometry(
        path: string,
        attributes: Record<string, unknown>,
        isSkinned: boolean,
    ): BufferGeometry {
        const known = this.#geometries.get(attributes.points);
        const shaping = Object.keys({ ...known?.attributes, ...attributes }).filter(
            (name) => !/^(xformOp|physics|physx|visibility|purpose)/.test(name),
        );
        if (known && shaping.every((name) => known.attributes[name] === attributes[name]))
            return known.geometry;
        const geometry = super._buildGeometry(path, attributes, isSkinned);
        this.#geometries.set(attributes.points, { attributes, geometry });
        return geometry;
    }

    /** It is called for each object, with the fields of its spec. */
    override applyTransform(object: Object3D, { prim }: Record<string, unknown>): void {
        if (prim) this.objects.set(prim as Prim, object);
    }
}

function specsOf(stage: Stage): Specs {
    const specs: Specs = {
        "/": { specType: specTypes.prim, fields: { ...stage.metadata, metersPerUnit: stage.meters } },
    };
    for (const prim of stage.prims.values()) {
        // With no binding, the composer would search the whole stage for a material.
        const binding = boundMaterial(prim, "preview") || "/.none";
        const typeName = isGuide(prim) ? "Xform" : Object.hasOwn(moreShapes, prim.type) ? "Cube" : prim.type;
        specs[prim.path] = {
            specType: specTypes.prim,
            fields: { prim, typeName, "material:binding": binding },
        };
        for (const [name, { type, value, samples, targets, metadata }] of prim.properties) {
            const paths = targets.length > 0 ? targets : undefined;
            const timeSamples = prim.type === "SkelAnimation" ? samples : undefined;
            specs[`${prim.path}.${name}`] =
                type === "rel"
                    ? { specType: specTypes.relationship, fields: { ...metadata, targetPaths: paths } }
                    : {
                          specType: specTypes.attribute,
                          fields: {
                              ...metadata,
                              typeName: type,
                              default: value ?? undefined,
                              timeSamples,
                              connectionPaths: paths,
                          },
                      };
        }
    }
    return specs;
}

/** They are read here, by the same rules as layers, so that the composer fetches nothing. */
async function readTextures(stage: Stage, files: Files): Promise<Record<string, Uint8Array>> {
    const textures: Record<string, Uint8Array> = {};
    for (const prim of stage.prims.values()) {
        for (const [name, property] of prim.properties) {
            const { type, value: asset, layer } = property;
            if (type !== "asset" || !name.startsWith("inputs:") || typeof asset !== "string" || !asset)
                continue;
            property.value = undefined;
            try {
                if (typeof document === "undefined") throw new Error("only a page can decode it");
                const key = `${encodeURIComponent(layer.url.href)}${encodeURIComponent(asset)}`;
                textures[key] ??= await files.bytes(asset, layer);
                property.value = key;
            } catch (error) {
                prim.note("unsupported", `the texture "${asset}" is left out: ${messageOf(error)}`);
            }
        }
    }
    return textures;
}

function finish(prim: Prim, object: Object3D, root: Group): void {
    const geometry = !isGuide(prim) && Object.hasOwn(moreShapes, prim.type) && moreShapes[prim.type]?.(prim);
    const axis = geometry && prim.text("axis", "Z");
    if (geometry)
        (object as Mesh).geometry =
            axis === "X"
                ? geometry.rotateZ(-Math.PI / 2)
                : axis === "Z"
                  ? geometry.rotateX(Math.PI / 2)
                  : geometry;

    object.name = prim.name;
    object.userData.usdPath = prim.path;
    object.visible =
        prim.text("visibility", "") !== "invisible" && !["guide", "proxy"].includes(prim.text("purpose", ""));
    if (ignoresParent(prim)) root.add(object);
    const matrix = localMatrix(prim);
    object.matrix.copy(matrix).decompose(object.position, object.quaternion, object.scale);
    object.matrixAutoUpdate = !isSheared(object);
}

function isSheared({ matrix }: Object3D): boolean {
    return /sheared/.test(
        faultOf(matrix.determinant() < 0 ? matrix.clone().scale(new Vector3(-1, 1, 1)) : matrix) ?? "",
    );
}

/** The root is scaled to metres and turned so that Y is up, and has the animations. */
export async function buildLooks(
    stage: Stage,
    files: Files,
): Promise<{ root: Group; objects: Map<Prim, Object3D> }> {
    const textures = await readTextures(stage, files);
    const composer = new LookComposer();
    const root = composer.compose({ specsByPath: specsOf(stage) }, textures);
    for (const [prim, object] of composer.objects) finish(prim, object, root);
    root.animations.push(...animationsOf(stage, composer.objects));
    await Promise.allSettled(composer.texturePromises);
    return { root, objects: composer.objects };
}
