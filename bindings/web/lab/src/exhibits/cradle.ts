import { RevoluteJoint, RigidBody, SphereCollider } from "cairn-physics/three";
import { CylinderGeometry, SphereGeometry, Vector3 } from "three/webgpu";

import { circle, type Exhibit, runObjects } from "../exhibit.js";
import { at, fixture, ground, mesh, paint } from "../props.js";

const radius = 0.5;
const [top, length, spread] = [4.2, 3, 1.1];

export const cradle: Exhibit = {
    id: "cradle",
    title: "Cradle",
    summary: "An impact passes through the row within one step. Drag one ball back, or two.",
    icon: `M8 3h34M20 3v19M28 3v19M36 3v19M12 3L6 19${circle(5, 23, 4)}${circle(20, 26, 4)}${circle(28, 26, 4)}${circle(36, 26, 4)}`,
    async start(setting) {
        const { root } = setting;
        root.add(ground(), fixture([7.4, 0.24, 3.2], [0, 0.12, 0], 0x2c3642));
        for (const z of [-spread, spread]) {
            root.add(fixture([6.7, 0.1, 0.1], [0, top, z], 0x2c3642));
            for (const x of [-3.3, 3.3]) root.add(fixture([0.1, top, 0.1], [x, top / 2, z], 0x2c3642));
        }

        const [steel, thread] = [paint(0xe6e9ee, 0.16, 1), paint(0x2c3642)];
        for (let i = 0; i < 5; i++) {
            const ball = new RigidBody({ canSleep: false }).setMaterial({ restitution: 1, friction: 0 });
            ball.add(new SphereCollider({ radius }), mesh(new SphereGeometry(radius, 48, 32), steel));
            for (const z of [-spread, spread]) {
                const cord = mesh(new CylinderGeometry(0.01, 0.01, Math.hypot(length, z), 6), thread);
                cord.rotation.x = Math.atan2(z, length);
                ball.add(at([0, length / 2, z / 2], cord));
            }
            const pivot = at(
                [(i - 2) * (2 * radius + 0.001), top, 0],
                new RevoluteJoint({ body0: null, body1: ball, axis: "Z" }),
            );
            ball.rotation.z = i === 0 ? -0.7 : 0;
            ball.position.copy(new Vector3(0, -length, 0).applyEuler(ball.rotation).add(pivot.position));
            root.add(ball, pivot);
        }
        return runObjects(
            setting,
            { eye: [3, 4, 12], target: [0, 2.2, 0] },
            { settings: { restitutionThreshold: 0.02 } },
        );
    },
};
