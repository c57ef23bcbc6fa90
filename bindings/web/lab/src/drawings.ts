/** Meshes for the colliders, the fragments and the deformables of a built-in scene. */
import type { BuiltInScene, Cairn, DeformableSurface, Fragment, Shape } from "cairn-physics";
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    DoubleSide,
    InstancedMesh,
    type Material,
    Mesh,
    Quaternion,
} from "three/webgpu";

import { paint } from "./props.js";

export type ColorOf = (body: number, collider: number) => number;

function surface(positions: Float32Array, normals: Float32Array, indices: Uint32Array): BufferGeometry {
    return new BufferGeometry()
        .setAttribute("position", new BufferAttribute(positions, 3))
        .setAttribute("normal", new BufferAttribute(normals, 3))
        .setIndex(new BufferAttribute(indices, 1));
}

export async function geometryOf(cairn: Cairn, shape: Shape): Promise<BufferGeometry> {
    const { positions, normals, indices } = await cairn.tessellate(shape, 20);
    return surface(positions, normals, indices);
}

/** One mesh for each different collider, with the places of the bodies that have it. */
export async function meshesOf(
    cairn: Cairn,
    scene: BuiltInScene,
    colorOf: ColorOf,
): Promise<[InstancedMesh, number[]][]> {
    const groups = new Map<string, { geometry: BufferGeometry; bodies: number[]; colors: number[] }>();
    for (const [body, { colliders }] of scene.bodies.entries()) {
        for (const [i, { shape, position, rotation }] of colliders.entries()) {
            // Each description has handles of its own, so only the triangles tell hulls and meshes apart.
            const cooked = "scale" in shape ? await geometryOf(cairn, shape) : undefined;
            const key = [JSON.stringify(shape), position, rotation, cooked?.attributes.position.array].join();
            let group = groups.get(key);
            if (!group) {
                const geometry = (cooked ?? (await geometryOf(cairn, shape)))
                    .applyQuaternion(new Quaternion(...rotation))
                    .translate(...position);
                groups.set(key, (group = { geometry, bodies: [], colors: [] }));
            }
            group.bodies.push(body);
            group.colors.push(colorOf(body, i));
        }
    }
    return [...groups.values()].map(({ geometry, bodies, colors }) => {
        const mesh = new InstancedMesh(geometry, paint(0xffffff), bodies.length);
        colors.forEach((color, i) => mesh.setColorAt(i, new Color(color)));
        return [Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false }), bodies];
    });
}

export function fragmentMesh(fragment: Fragment, outside: Material, inside: Material): Mesh {
    const { positions, normals, outerIndices, innerIndices } = fragment;
    const geometry = surface(positions, normals, Uint32Array.of(...outerIndices, ...innerIndices));
    geometry.addGroup(0, outerIndices.length, 0);
    geometry.addGroup(outerIndices.length, innerIndices.length, 1);
    return Object.assign(new Mesh(geometry, [outside, inside]), { castShadow: true, receiveShadow: true });
}

export function surfaceMesh({ positions, normals, indices }: DeformableSurface, material: Material): Mesh {
    const mesh = new Mesh(
        surface(positions, normals, indices),
        Object.assign(material, { side: DoubleSide }),
    );
    return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
}
