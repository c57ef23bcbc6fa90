/** three.js's meshes, materials and clips in the engine's terms. */
import {
    type AnimationClip,
    type BufferGeometry,
    DoubleSide,
    InterpolateDiscrete,
    type Material,
    type Mesh,
    type MeshStandardMaterial,
    type Object3D,
    PropertyBinding,
} from "three";

import type { Animation, Appearance, Primitive, SceneMesh, Track } from "../generated/api.js";
import { positionsOf } from "./cookery.js";

export type Note = (object: Object3D, message: string) => void;

const pointerEnds: Record<string, string | undefined> = {
    position: "translation",
    quaternion: "rotation",
    scale: "scale",
};

/** With so many numbers to a vertex, of which those that the attribute lacks are 1. */
function numbersOf(geometry: BufferGeometry, name: string, width: number): Float32Array | undefined {
    const attribute = geometry.getAttribute(name);
    if (!attribute) return undefined;
    return Float32Array.from({ length: width * attribute.count }, (_, i) =>
        i % width < attribute.itemSize ? attribute.getComponent(Math.floor(i / width), i % width) : 1,
    );
}

/** Those that share a geometry and its materials share a mesh. */
export class Looks {
    readonly meshes: SceneMesh[] = [];
    readonly appearances: Appearance[] = [];
    readonly #meshPlaces = new Map<string, number>();
    readonly #appearancePlaces = new Map<Material, number>();

    constructor(private readonly note: Note) {}

    placeOf(mesh: Mesh): number | undefined {
        const { geometry } = mesh;
        if (!geometry.hasAttribute("position")) return undefined;
        if ("isSkinnedMesh" in mesh || mesh.morphTargetInfluences?.length)
            this.note(mesh, "its skin and morph targets are left out");
        if ("instanceColor" in mesh && mesh.instanceColor)
            this.note(mesh, "the colours of its instances are left out");
        const key = [geometry, mesh.material]
            .flat()
            .map(({ uuid }) => uuid)
            .join();
        if (!this.#meshPlaces.has(key))
            this.#meshPlaces.set(
                key,
                this.meshes.push({ name: geometry.name, primitives: this.#primitivesOf(mesh) }) - 1,
            );
        return this.#meshPlaces.get(key);
    }

    #primitivesOf(mesh: Mesh): Primitive[] {
        const { geometry, material } = mesh;
        const positions = positionsOf(geometry);
        const indices = Uint32Array.from(
            geometry.index?.array ?? new Uint32Array(positions.length / 3).keys(),
        );
        const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: indices.length }];
        return groups.flatMap(({ start, count, materialIndex = 0 }) => {
            const own = [material].flat()[materialIndex];
            if (!own?.visible) return [];
            return {
                positions,
                indices: indices.subarray(start, start + count),
                normals: numbersOf(geometry, "normal", 3),
                colors: own.vertexColors ? numbersOf(geometry, "color", 4) : undefined,
                appearance: this.#appearanceOf(mesh, own),
            };
        });
    }

    #appearanceOf(mesh: Mesh, material: Material): number | undefined {
        const { name, color, opacity, transparent, metalness, roughness } = material as Material &
            Partial<MeshStandardMaterial>;
        if (Object.values(material).some((value) => value?.isTexture))
            this.note(mesh, "its textures are left out");
        if (!this.#appearancePlaces.has(material)) {
            const { r = 1, g = 1, b = 1 } = color ?? {};
            const appearance: Appearance = {
                name,
                color: [r, g, b, opacity],
                metallic: metalness,
                roughness,
                transparency: transparent ? "blend" : "opaque",
                doubleSided: material.side === DoubleSide,
            };
            this.#appearancePlaces.set(material, this.appearances.push(appearance) - 1);
        }
        return this.#appearancePlaces.get(material);
    }
}

/** The first plays by itself. */
export function describeClips(
    clips: readonly AnimationClip[],
    root: Object3D,
    places: ReadonlyMap<unknown, number>,
    note: Note,
): Animation[] {
    return clips.map((clip, i) => ({
        name: clip.name,
        autoplay: i === 0,
        tracks: clip.tracks.flatMap((track): Track | [] => {
            const { nodeName, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
            const [node, end] = [
                places.get(PropertyBinding.findNode(root, nodeName)),
                pointerEnds[propertyName],
            ];
            const isPlain =
                propertyIndex === undefined && track.getValueSize() === (end === "rotation" ? 4 : 3);
            if (node === undefined || !end || !isPlain) {
                note(root, `the track ${track.name} is left out`);
                return [];
            }
            const interpolation = track.getInterpolation() === InterpolateDiscrete ? "step" : "linear";
            return {
                pointer: `/nodes/${node}/${end}`,
                interpolation,
                times: track.times,
                values: track.values,
            };
        }),
    }));
}
