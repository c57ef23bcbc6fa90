/** The engine's own API, without the objects of cairn-physics/three. */
import type { BodyDesc, ColliderDesc } from "cairn-physics";
import { Box3, BoxGeometry, Color, InstancedMesh, Matrix4, SphereGeometry, Vector3 } from "three/webgpu";

import type { Exhibit } from "../exhibit.js";
import { backdrop, colorAt, paint } from "../props.js";

const [side, spacing, tile] = [7, 9, 8];
const count = side ** 2;
const dt = 1 / 60;
const episode = 6 * count;

const offsets = Array.from({ length: count }, (_, i) =>
    new Vector3((i % side) - (side - 1) / 2, 0, Math.floor(i / side) - (side - 1) / 2).multiplyScalar(
        spacing,
    ),
);

function contents(): { floor: BodyDesc; ball: BodyDesc; cubes: BodyDesc[] } {
    const cubes = [0, 1, 2, 3].flatMap((row) =>
        Array.from(
            { length: 4 - row },
            (_, i): BodyDesc => ({
                position: [i - 1.5 + row / 2, 0.45 + 0.9 * row, -1],
                colliders: [{ shape: { kind: "box", halfExtents: [0.45, 0.45, 0.45] }, density: 150 }],
            }),
        ),
    );
    const slab = (position: number[], halfExtents: number[]): ColliderDesc => ({
        position,
        shape: { kind: "box", halfExtents },
    });
    const fence = [-1, 1].flatMap((s) => [
        slab([(s * (tile + 1)) / 2, 5, 0], [0.5, 5, tile]),
        slab([0, 5, (s * (tile + 1)) / 2], [tile, 5, 0.5]),
    ]);
    return {
        floor: { motion: "static", colliders: [{ shape: { kind: "plane" } }, ...fence] },
        ball: {
            position: [0, 0.7, 3.2],
            colliders: [{ shape: { kind: "sphere", radius: 0.6 }, material: { rollingResistance: 0.05 } }],
        },
        cubes,
    };
}

export const ensemble: Exhibit = {
    id: "ensemble",
    title: "Ensemble",
    summary: `${count} separate worlds at the same coordinates, stepped as one. Each gets its own throw and its own reset.`,
    icon: [4, 18, 32]
        .flatMap((x) => [3, 17].map((y) => `M${x} ${y}h12v12h-12zM${x + 3} ${y + 9}l3-5 3 5z`))
        .join(""),
    async start({ cairn, root }) {
        const { floor, ball: ballDesc, cubes: cubeDescs } = contents();
        const prototype = cairn.createWorld();
        const [, ball, ...cubes] = prototype.addBodies([floor, ballDesc, ...cubeDescs]);
        const engine = await cairn.createEnsembleAsync(prototype, count);
        prototype.destroy();
        engine.setVisuals([ball, ...cubes].map((body) => ({ body })));
        const worlds = offsets.map((_, i) => engine.world(i));

        const tiles = new InstancedMesh(
            new BoxGeometry(tile, 0.3, tile).translate(0, -0.15, 0),
            paint(0x5b6b7c),
            count,
        );
        const balls = new InstancedMesh(new SphereGeometry(0.6, 20, 14), paint(0xeee4d2, 0.25), count);
        const blocks = new InstancedMesh(
            new BoxGeometry(0.9, 0.9, 0.9),
            paint(0xffffff),
            count * cubes.length,
        );
        offsets.forEach((offset, i) => tiles.setMatrixAt(i, new Matrix4().setPosition(offset)));
        for (let i = 0; i < blocks.count; i++)
            blocks.setColorAt(i, new Color(colorAt(Math.floor(i / cubes.length) % 4)));
        for (const each of [tiles, balls, blocks])
            root.add(Object.assign(each, { castShadow: true, receiveShadow: true, frustumCulled: false }));
        root.add(backdrop().translateY(-0.3));

        let matrices: Float32Array | undefined;
        const matrix = new Matrix4();
        const show = async (alpha: number): Promise<void> => {
            const all = (matrices = await engine.readMatricesAsync(alpha, matrices));
            offsets.forEach((offset, world) => {
                for (let slot = 0; slot <= cubes.length; slot++) {
                    matrix.fromArray(all, 16 * (world * (cubes.length + 1) + slot));
                    matrix.elements[12] += offset.x;
                    matrix.elements[14] += offset.z;
                    if (slot === 0) balls.setMatrixAt(world, matrix);
                    else blocks.setMatrixAt(world * cubes.length + slot - 1, matrix);
                }
            });
            balls.instanceMatrix.needsUpdate = blocks.instanceMatrix.needsUpdate = true;
        };
        const throwBall = (world: number): void => {
            const linear = [0.6 * ((world % side) - 3), 2 + Math.random() * 3, -5 - Math.floor(world / side)];
            worlds[world].setVelocity(ball, { linear });
        };
        for (let world = 0; world < count; world += 2) throwBall(world);
        await show(1);

        let [owed, steps] = [0, 0];
        return {
            view: { eye: [36, 46, 70], target: [0, -5, 2] },
            engine,
            async update(elapsed) {
                const before = steps;
                for (owed += elapsed; owed >= dt; owed -= dt, steps++) {
                    // Every sixth step, the next world in a scattered order starts again.
                    const world = (((steps % episode) / 6) * 19) % count;
                    if (steps % 6 === 0) await engine.resetAsync([world]).then(() => throwBall(world));
                    await engine.stepAsync(dt);
                }
                await show(owed / dt);
                return steps - before;
            },
            async pick(ray) {
                const [low, high] = [
                    new Vector3(-tile / 2, 0, -tile / 2),
                    new Vector3(tile / 2, 5, tile / 2),
                ];
                const crossed = offsets.filter((offset) =>
                    ray.intersectsBox(new Box3(low, high).clone().translate(offset)),
                );
                for (const offset of crossed.sort(
                    (a, b) => a.distanceTo(ray.origin) - b.distanceTo(ray.origin),
                )) {
                    const world = worlds[offsets.indexOf(offset)];
                    const query = {
                        kind: "ray",
                        origin: ray.origin.clone().sub(offset),
                        direction: ray.direction,
                    } as const;
                    const hit = await world.queries.closestAsync(query, { include: [ball, ...cubes] });
                    if (hit) return { world, body: hit.body, point: new Vector3(...hit.point), offset };
                }
                return undefined;
            },
            dispose: () => engine.destroy(),
        };
    },
};
