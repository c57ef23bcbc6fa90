import { clone, type Joint, RevoluteJoint, RigidBody, SphericalJoint } from "cairn-physics/three";
import { type BufferGeometry, CapsuleGeometry, Group, Mesh, SphereGeometry } from "three/webgpu";

import { circle, type Exhibit, runObjects } from "../exhibit.js";
import { at, colorAt, fixture, ground, mesh, paint, type Triple } from "../props.js";

function ragdoll(): Group {
    const doll = new Group();
    const skin = paint(0xffffff);
    const part = (geometry: BufferGeometry, position: Triple): RigidBody => {
        const body = new RigidBody().add(mesh(geometry, skin)).setAngularDamping(0.8);
        doll.add(at(position, body));
        return body;
    };
    const limb = (radius: number, height: number, position: Triple): RigidBody =>
        part(new CapsuleGeometry(radius, height, 6, 16), position);
    const join = (position: Triple, joint: Joint): Group => doll.add(at(position, joint));
    const socket = (body0: RigidBody, body1: RigidBody, cone: number): Joint =>
        new SphericalJoint({ body0, body1, cone, twist: [-0.5, 0.5] });

    const hips = limb(0.15, 0.06, [0, 1.02, 0]);
    const chest = limb(0.17, 0.14, [0, 1.36, 0]);
    join([0, 1.17, 0], socket(hips, chest, 0.5));
    join([0, 1.6, 0], socket(chest, part(new SphereGeometry(0.125), [0, 1.73, 0]), 0.7));
    for (const side of [-1, 1]) {
        const [thigh, shin] = [
            limb(0.08, 0.3, [0.1 * side, 0.7, 0]),
            limb(0.065, 0.33, [0.1 * side, 0.26, 0]),
        ];
        join([0.1 * side, 0.92, 0], socket(hips, thigh, 1.1));
        join(
            [0.1 * side, 0.48, 0],
            new RevoluteJoint({ body0: thigh, body1: shin, axis: "X", limits: [0, 2.3] }),
        );
        const [arm, forearm] = [
            limb(0.058, 0.22, [0.24 * side, 1.35, 0]),
            limb(0.05, 0.24, [0.24 * side, 1.03, 0]),
        ];
        join([0.24 * side, 1.5, 0], socket(chest, arm, 2));
        join(
            [0.24 * side, 1.19, 0],
            new RevoluteJoint({ body0: arm, body1: forearm, axis: "X", limits: [-2.3, 0] }),
        );
    }
    return doll;
}

export const ragdolls: Exhibit = {
    id: "ragdolls",
    title: "Ragdolls",
    summary: "Eleven bodies and ten joints with limits, cloned ten times. Pick one up.",
    icon: `${circle(27, 5, 3.5)}M26 9l-4 10M25 11l8 3 5-4M25 11l-8-1-4 4M22 19l7 4 1 7M22 19l-6 4-6-1`,
    async start(setting) {
        const { root } = setting;
        root.add(ground());
        for (let i = 0; i < 9; i++)
            root.add(
                fixture([6, 0.3 * (i + 1), 0.4], [0, 0.15 * (i + 1), -0.4 * i], i % 2 ? 0x66778a : 0x5b6b7c),
            );
        const model = ragdoll();
        for (let i = 0; i < 10; i++) {
            const doll = at([1.1 * (i % 5) - 2.2, 2.9 + 1.9 * Math.floor(i / 5), -3.1], clone(model));
            doll.rotation.set(0.3, 0.7 * i, 0, "XYZ");
            const skin = paint(colorAt(i));
            doll.traverse((object) => {
                if (object instanceof Mesh) object.material = skin;
                if (object instanceof RigidBody) object.setVelocity({ linear: [0, 0, 1.6 + 0.12 * i] });
            });
            root.add(doll);
        }
        return runObjects(setting, { eye: [6, 5, 9], target: [0, 1.9, -0.8] }, { settings: { substeps: 8 } });
    },
};
