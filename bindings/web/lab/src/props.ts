/** Meshes, bodies and colours that several scenes use. */
import { BoxCollider, PlaneCollider, RigidBody, type RigidBodyOptions } from "cairn-physics/three";
import { BoxGeometry, type BufferGeometry, CircleGeometry, Mesh, MeshStandardMaterial } from "three/webgpu";
import type { ColorRepresentation, Object3D } from "three/webgpu";

export type Triple = [number, number, number];

export const palette = [0xe8743b, 0xf2b84b, 0x3f9d8f, 0x3b6fb0, 0xeee4d2, 0xc4504a];
export const slate = 0x5b6b7c;

export function colorAt(index: number): number {
    return palette[index % palette.length];
}

export function paint(color: ColorRepresentation, roughness = 0.55, metalness = 0): MeshStandardMaterial {
    return new MeshStandardMaterial({ color, roughness, metalness });
}

export function at<T extends Object3D>(position: Triple, object: T): T {
    object.position.fromArray(position);
    return object;
}

export function mesh(geometry: BufferGeometry, material: MeshStandardMaterial): Mesh {
    return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

export function block(
    size: Triple,
    position: Triple,
    color: ColorRepresentation,
    options?: RigidBodyOptions,
): RigidBody {
    return at(position, new RigidBody(options).add(mesh(new BoxGeometry(...size), paint(color))));
}

export function fixture(size: Triple, position: Triple, color: ColorRepresentation = slate): RigidBody {
    return block(size, position, color, { type: "static" });
}

export function backdrop(color: ColorRepresentation = 0xb4bec8): Mesh {
    const disc = new Mesh(new CircleGeometry(2000, 16).rotateX(-Math.PI / 2), paint(color, 0.9));
    return Object.assign(disc, { receiveShadow: true });
}

export function ground(): RigidBody {
    return new RigidBody({ type: "static" }).add(new PlaneCollider(), backdrop());
}

/** Four low walls around a square, which go on unseen for a long way up. */
export function pen(half: number): RigidBody[] {
    return [0, 1, 2, 3].map((side) => {
        const wall = new RigidBody({ type: "static" });
        wall.rotation.y = (side * Math.PI) / 2;
        return wall.add(
            at([0, 0.5, half + 0.25], mesh(new BoxGeometry(2 * half + 1, 1, 0.5), paint(slate))),
            at([0, 100, half + 1], new BoxCollider({ size: [2 * half + 4, 200, 2] })),
        );
    });
}
