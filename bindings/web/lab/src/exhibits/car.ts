import { CylinderCollider, GenericJoint, JointDrive, RigidBody } from "cairn-physics/three";
import { BoxGeometry, CylinderGeometry, Matrix4, type Object3D, Vector3 } from "three/webgpu";

import { circle, type Exhibit, runObjects, type View } from "../exhibit.js";
import { arrows } from "../keys.js";
import { at, block, colorAt, fixture, ground, mesh, paint } from "../props.js";

const wheelRadius = 0.42;
const fullLock = 0.5;
const topSpeed = 16;

function course(): Object3D[] {
    const ramp = fixture([5, 0.4, 8], [0, 0.55, -22]);
    ramp.rotation.x = 0.2;
    const bumps = [0, 1, 2, 3, 4].map((i) =>
        fixture([2.5, 0.2, 0.5], [i % 2 ? 1.25 : -1.25, 0.02, -7 - 1.6 * i], colorAt(1)),
    );
    const wall = [0, 1, 2, 3].flatMap((row) =>
        Array.from({ length: 7 - row }, (_, i) =>
            block([1, 1, 1], [1.05 * (i - 3 + row / 2), 0.5 + row, -38], colorAt(row + 2), { mass: 12 }),
        ),
    );
    const posts = Array.from({ length: 24 }, (_, i) =>
        block(
            [0.4, 1.2, 0.4],
            [i % 2 ? 7 : -7, 0.6, 12 - 6 * Math.floor(i / 2)],
            colorAt(i % 4 < 2 ? 5 : 4),
            { mass: 6 },
        ),
    );
    return [ground(), ...posts, ramp, ...bumps, ...wall];
}

function wheel(): RigidBody {
    const axle = [
        new CylinderCollider({ radius: wheelRadius, height: 0.32 }),
        mesh(new CylinderGeometry(wheelRadius, wheelRadius, 0.32), paint(0x20262e, 0.9)),
        mesh(new BoxGeometry(0.5, 0.34, 0.12), paint(0xeee4d2)),
    ];
    for (const each of axle) each.rotation.z = Math.PI / 2;
    return new RigidBody({ mass: 45 })
        .add(...axle)
        .setMaterial({ friction: 1.3, frictionCombine: "maximum" });
}

export const car: Exhibit = {
    id: "car",
    title: "Car",
    summary:
        "Each wheel hangs on one six-axis joint, whose drives are its spring, its steering and its motor.",
    icon: `M8 24H4v-7l8-2 5-7h14l6 7 7 2v7h-4M18 24h12${circle(13, 24, 4.5)}${circle(35, 24, 4.5)}`,
    keys: { ...arrows, Space: "Space: set it upright" },
    async start(setting) {
        const { root, keys, say } = setting;
        const chassis = at([0, 0.85, 0], new RigidBody({ mass: 500, centerOfMass: [0, -0.35, 0] }));
        chassis.add(
            mesh(new BoxGeometry(1.6, 0.5, 3.6), paint(colorAt(0), 0.3)),
            at([0, 0.47, 0.25], mesh(new BoxGeometry(1.35, 0.45, 1.6), paint(0x2c3642, 0.15))),
        );
        root.add(...course(), chassis);

        const motors: JointDrive[] = [];
        const steering: JointDrive[] = [];
        for (const [x, z] of [
            [-1, -1.2],
            [1, -1.2],
            [-1, 1.2],
            [1, 1.2],
        ]) {
            const body1 = at([x, wheelRadius + 0.05, z], wheel());
            const rotY = z < 0 ? ([-fullLock, fullLock] as const) : "locked";
            const hub = new GenericJoint({
                body0: chassis,
                body1,
                dofs: { transY: [-0.2, 0.25], rotX: "free", rotY },
            });
            hub.position.copy(body1.position);
            hub.setDrive(
                "transY",
                new JointDrive({ stiffness: 18_000, damping: 1600 }).setTarget({ position: -0.06 }),
            );
            motors.push(new JointDrive({ damping: 60, maxForce: 380 }));
            hub.setDrive("rotX", motors.at(-1));
            if (z < 0) {
                steering.push(new JointDrive({ stiffness: 30_000, damping: 2000 }));
                hub.setDrive("rotY", steering.at(-1));
            }
            root.add(body1, hub);
        }

        const view: View = { eye: [5, 4.5, 10], target: [0, 1.2, 0], follow: chassis };
        const run = await runObjects(setting, view, { settings: { substeps: 8 } });
        run.physics.onBeforeStep(() => {
            const speed = chassis.getVelocity().linear.length();
            const lock = (fullLock * keys.axis("ArrowLeft", "ArrowRight")) / (1 + speed / 12);
            for (const drive of steering) drive.setTarget({ position: lock });
            for (const drive of motors)
                drive.setTarget({ velocity: (keys.axis("ArrowDown", "ArrowUp") * topSpeed) / wheelRadius });
            if (keys.wasStruck("Space")) {
                const ahead = chassis.getWorldDirection(new Vector3());
                const level = new Matrix4().makeRotationY(Math.atan2(ahead.x, ahead.z));
                chassis.teleport(
                    level.setPosition(chassis.position.x, chassis.position.y + 1.5, chassis.position.z),
                );
            }
            say(`${Math.round(3.6 * speed)} km/h`);
        });
        return run;
    },
};
