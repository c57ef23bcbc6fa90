import { RigidBody, SphereCollider, Trigger } from "cairn-physics/three";
import { CylinderGeometry, type Object3D, SphereGeometry, Vector3 } from "three/webgpu";

import { circle, type Exhibit, runObjects } from "../exhibit.js";
import { at, colorAt, fixture, ground, mesh, paint } from "../props.js";

const radius = 0.0286;
const [halfLength, halfWidth, bed, mouth] = [1.12, 0.56, 0.3, 0.075];
const spot = new Vector3(-0.56, bed + radius, 0.004);

function table(): Object3D[] {
    const [felt, wood] = [0x1f7f6c, 0x6b4630];
    const parts = [fixture([2 * halfLength + 0.2, bed, 2 * halfWidth + 0.2], [0, bed / 2, 0], felt)];
    for (const side of [-1, 1]) {
        const cushions = [
            fixture([0.06, 0.08, 2 * (halfWidth - mouth)], [side * (halfLength + 0.03), bed, 0], felt),
            ...[-1, 1].map((end) =>
                fixture(
                    [halfLength - 2 * mouth, 0.08, 0.06],
                    [(end * halfLength) / 2, bed, side * (halfWidth + 0.03)],
                    felt,
                ),
            ),
        ];
        parts.push(
            ...cushions.map((cushion) =>
                cushion.setMaterial({ restitution: 0.8, restitutionCombine: "minimum" }),
            ),
            fixture(
                [0.08, bed + 0.045, 2 * halfWidth + 0.28],
                [side * (halfLength + 0.1), bed / 2 + 0.0225, 0],
                wood,
            ),
            fixture(
                [2 * halfLength + 0.12, bed + 0.045, 0.08],
                [0, bed / 2 + 0.0225, side * (halfWidth + 0.1)],
                wood,
            ),
        );
    }
    parts[0].setMaterial({
        friction: 0.3,
        restitution: 0,
        restitutionCombine: "minimum",
        rollingResistance: 0.012,
    });
    return parts;
}

function ball(color: number, position: Vector3): RigidBody {
    const body = new RigidBody({ mass: 0.17, continuous: true }).setMaterial({
        restitution: 0.95,
        friction: 0.08,
    });
    const dot = mesh(new CylinderGeometry(radius / 3, radius / 3, 1.99 * radius), paint(0xffffff, 0.2));
    body.add(
        new SphereCollider({ radius }),
        mesh(new SphereGeometry(radius, 32, 20), paint(color, 0.15)),
        dot,
    );
    body.position.copy(position);
    return body.setAngularDamping(0.3);
}

export const pool: Exhibit = {
    id: "pool",
    title: "Pool",
    summary: "Balls of 57 mm that slide, roll and slow down. The pockets are triggers.",
    icon: [
        [8, 16],
        [28, 16],
        [34, 12],
        [34, 20],
        [40, 8],
        [40, 16],
        [40, 24],
    ]
        .map(([x, y]) => circle(x, y, 3.3))
        .join(""),
    keys: { Space: "Space: shoot at the nearest ball" },
    async start(setting) {
        const { root, keys, say } = setting;
        const cue = ball(0xf7f4ec, spot).setVelocity({ linear: [7, 0, 0] });
        const rack = new Set<RigidBody>();
        for (let row = 0; row < 5; row++) {
            for (let i = 0; i <= row; i++) {
                const place = new Vector3(0.5 + row * 1.735 * radius, spot.y, (2 * i - row) * 1.002 * radius);
                rack.add(ball(rack.size === 4 ? 0x15181d : colorAt(rack.size % 4), place));
            }
        }
        root.add(ground(), ...table(), cue, ...rack);

        for (const x of [-halfLength, 0, halfLength]) {
            for (const z of [-halfWidth, halfWidth]) {
                const hole = mesh(new CylinderGeometry(0.058, 0.058, 0.002), paint(0x07090b, 1));
                const pocket = at([1.005 * x, bed, z * (x === 0 ? 1.04 : 1.01)], new Trigger());
                root.add(pocket.add(hole, new SphereCollider({ radius: 0.035 })));
                pocket.addEventListener("enter", ({ body }) => {
                    if (body === cue)
                        cue.teleport({ position: spot }).setVelocity({
                            linear: [0, 0, 0],
                            angular: [0, 0, 0],
                        });
                    else if (rack.delete(body as RigidBody)) body.removeFromParent();
                    say(`${15 - rack.size} of 15 potted`);
                });
            }
        }

        const settings = { lengthScale: 0.1, substeps: 8 };
        const run = await runObjects(
            setting,
            { eye: [-1.1, 2.5, 2.6], target: [0, 0.25, 0.05] },
            { settings },
        );
        run.physics.onBeforeStep(() => {
            if (!keys.wasStruck("Space") || rack.size === 0) return;
            const ways = [...rack].map(({ position }) => position.clone().sub(cue.position).setY(0));
            cue.setVelocity({ linear: ways.sort((a, b) => a.length() - b.length())[0].setLength(4) });
        });
        return run;
    },
};
