/** Deformables, particles and wind, on every variant. */
import { near } from "../support/expect.js";
import { g, run } from "../support/rigs.js";

export default {
    async "a cloth hangs from its edge by its length"(cairn) {
        await cairn.loadGameplay();
        const world = cairn.createWorld();
        const form = { kind: "cloth", mesh: cairn.createSheetMesh(1, 1, 4, 4) };
        const upright = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
        const cloth = world.addDeformable({ form }, { position: [0, 2, 0], rotation: upright });
        const loose = world.addDeformable({ form }, { position: [3, 2, 0], rotation: upright });
        world.attach(cloth, [0, 1, 2, 3, 4]);
        await run(world, 12);
        const hemOf = async (each) => (await world.deformableStateAsync(each)).positions[3 * 22 + 1];
        near([await hemOf(cloth), await hemOf(loose)], [1.5, 1.5 - (g / 2) * 0.2 ** 2], 0.01);
    },

    async "a block of sand falls as a stone does"(cairn) {
        await cairn.loadGameplay();
        const world = cairn.createWorld();
        world.setMedium({ substances: [cairn.substance("sand")] });
        const shape = { kind: "box", halfExtents: [0.05, 0.05, 0.05] };
        const block = world.addParticles({ shape, pose: { position: [0, 5, 0] } });
        await run(world, 12);
        const { velocity, centerOfMass } = await world.particleStateAsync(block);
        near([velocity[1], centerOfMass[1]], [-0.2 * g, 5 - (g / 2) * 0.2 ** 2], 0.01);
    },

    async "air without walls speeds up as it is driven"(cairn) {
        await cairn.loadGameplay();
        const world = cairn.createWorld();
        const names = ["lowX", "highX", "lowY", "highY", "lowZ", "highZ"];
        const sides = Object.fromEntries(names.map((name) => [name, "periodic"]));
        world.setWind({ size: [1, 1, 1], cellSize: 0.25, maxSpeed: 10, acceleration: [2, 0, 0], sides });
        await run(world, 15);
        near(await world.sampleWindAsync([0, 0, 0]), [0.5, 0, 0], 0.02);
    },
};
