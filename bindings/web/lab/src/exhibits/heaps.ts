/** Thousands of instanced bodies. */
import { InstancedBodies, type PhysicsMaterial, RigidBody } from "cairn-physics/three";
import {
    BoxGeometry,
    type BufferGeometry,
    CapsuleGeometry,
    Color,
    Matrix4,
    SphereGeometry,
    Vector3,
} from "three/webgpu";

import { circle, type Exhibit, runObjects, type View } from "../exhibit.js";
import { at, colorAt, ground, mesh, paint, pen } from "../props.js";

interface Member {
    position: Vector3;
    color: number;
}

function crowd(geometry: BufferGeometry, members: Member[], material?: PhysicsMaterial): InstancedBodies {
    const bodies = new InstancedBodies(geometry, paint(0xffffff, 0.45), members.length, { material });
    members.forEach(({ position, color }, i) => {
        bodies.setMatrixAt(i, new Matrix4().setPosition(position));
        bodies.setColorAt(i, new Color(color));
    });
    return Object.assign(bodies, { castShadow: true, receiveShadow: true });
}

/** Layers of side × side places, each shifted a little against the last. */
function lattice(count: number, side: number, spacing: number): Vector3[] {
    return Array.from({ length: count }, (_, i) => {
        const layer = Math.floor(i / side ** 2);
        const [x, z] = [i % side, Math.floor(i / side) % side].map(
            (cell) => spacing * (cell - (side - 1) / 2),
        );
        return new Vector3(
            x + 0.2 * Math.sin(2.4 * layer),
            2 + spacing * layer,
            z + 0.2 * Math.cos(2.4 * layer),
        );
    });
}

function viewOf(half: number): View {
    return { eye: [2.3 * half + 3, 1.9 * half + 3, 2.8 * half + 4], target: [0, 0.1 * half, 0] };
}

export const sphereField: Exhibit = {
    id: "spheres",
    title: "Sphere field",
    summary: "A kinematic paddle ploughs through instanced spheres.",
    icon: [0, 1, 2]
        .flatMap((row) => [0, 1, 2, 3].map((i) => circle(9 + 9 * i + 4 * (row % 2), 8 + 8 * row, 3.2)))
        .join(""),
    hasSizes: true,
    async start(setting) {
        const side = Math.ceil(Math.sqrt(setting.count / 3));
        const half = 0.62 * side + 1;
        const members = lattice(setting.count, side, 1.15).map((position) => {
            const ring = Math.floor((6 * Math.hypot(position.x, position.z)) / half);
            return { position: position.setY(position.y + 1), color: colorAt(ring) };
        });
        const paddle = new RigidBody({ type: "kinematic" }).add(
            mesh(new BoxGeometry(1.5 * half, 2.2, 0.6), paint(0x2c3642)),
        );
        at([0, 1.1, 0], paddle).setVelocity({ angular: [0, 9 / half, 0] });
        setting.root.add(
            ground(),
            ...pen(half),
            paddle,
            crowd(new SphereGeometry(0.5, 16, 10), members, { friction: 0.2 }),
        );
        return runObjects(setting, viewOf(half));
    },
};

export const pile: Exhibit = {
    id: "pile",
    title: "Pile",
    summary: "Cubes, spheres and capsules fall, settle and sleep. Drag any of them.",
    icon: `M3 30h42M8 30V20h10v10M30 30l-3-9 9-3 3 9z${circle(23, 25, 4.5)}${circle(19, 13, 4.5)}M27 6l8 4a3 3 0 0 1-3 6l-7-4a3 3 0 0 1 2-6`,
    hasSizes: true,
    async start(setting) {
        const side = Math.ceil(Math.cbrt(setting.count) * 0.9);
        const half = 1.15 * side + 1;
        const members = lattice(setting.count, side, 1.5).map((position) => ({
            position,
            color: colorAt(Math.floor((position.y - 2) / 3)),
        }));
        const shapes = [
            new BoxGeometry(),
            new SphereGeometry(0.5, 16, 10),
            new CapsuleGeometry(0.35, 0.6, 4, 12),
        ];
        const kindOf = (i: number): number =>
            ((i % side) + Math.floor(i / side) + Math.floor(i / side ** 2)) % 3;
        setting.root.add(ground(), ...pen(half));
        shapes.forEach((shape, kind) => {
            setting.root.add(
                crowd(
                    shape,
                    members.filter((_, i) => kindOf(i) === kind),
                    { rollingResistance: 0.02 },
                ),
            );
        });
        return runObjects(setting, viewOf(half));
    },
};
