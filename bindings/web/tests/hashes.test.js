/** WebAssembly gives the bits of the native build. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { loadCairn } from "cairn-physics";

const program = fileURLToPath(new URL("../../../build/bin/cairn", import.meta.url));
const skip = !existsSync(program) && "build/bin/cairn has not been built";

async function nativeHash(...values) {
    const { stdout } = await promisify(execFile)(program, [
        "run",
        ...values,
        "--device",
        "cpu",
        "--threads",
        "1",
        "--json",
    ]);
    return BigInt(`0x${JSON.parse(stdout).hash}`);
}

async function build(cairn, name) {
    const scene = await cairn.builtInScene(name);
    const world = cairn.createWorld({ settings: scene.settings });
    const bodies = world.addBodies(scene.bodies);
    world.addIndexedJoints(scene.joints, bodies);
    world.addIndexedArticulations(scene.articulations, bodies);
    for (const { chassis, desc, wheels, controls } of scene.vehicles) {
        const shown = Array.from(wheels, (wheel) => bodies[wheel]);
        world.drive(world.addVehicle(bodies[chassis], desc, shown), controls);
    }
    for (const { body, desc, velocity } of scene.characters)
        world.walk(world.addCharacter(bodies[body], desc), velocity);
    for (const { body, desc } of scene.breakables) world.makeBreakable(bodies[body], desc);
    for (const { desc, pose, velocity, holds } of scene.deformables) {
        const deformable = world.addDeformable(desc, pose, velocity);
        for (const { vertices, body } of holds) world.attach(deformable, vertices, bodies[body]);
    }
    const { medium, wind, heat, particles, emitters } = scene.continuum;
    if (medium) world.setMedium(medium);
    if (wind) world.setWind(wind);
    if (heat) world.setHeat(heat);
    for (const desc of particles) world.addParticles(desc);
    for (const desc of emitters) world.addEmitter(desc);
    return [world, scene];
}

const cases = [
    ["pile:10k", "simd"],
    ["pile:10k", "threads"],
    ["ragdolls", "simd"],
    ["ragdolls", "threads"],
    ["terrain", "threads"],
    ["bullets", "simd"],
    ["rovers", "threads"],
    ["vehicles", "simd"],
    ["vehicles:64", "threads"],
    ["crowd", "simd"],
    ["crowd", "threads"],
    ["concave", "threads"],
    ["fracture", "simd"],
    ["soft", "threads"],
    ["cloth", "simd"],
    ["rope", "simd"],
    ["sand", "threads"],
    ["wind", "simd"],
    ["melt", "threads"],
];

for (const [name, variant] of cases) {
    test(`${name} on ${variant}`, { skip }, async () => {
        const wanted = nativeHash(name);
        const cairn = await loadCairn({ variant, threads: 2 });
        const [world, { steps, dt, continuum }] = await build(cairn, name);
        for (let i = 0; i < steps; i++) world.step(dt);
        assert.equal(world.hash(), await wanted);
        const deformables = world.deformables().map((each) => world.deformableState(each));
        const groups = world.particleGroups().map((each) => world.particleState(each));
        const winds = world.sampleWind(continuum.probes);
        const bodies = world.states(world.bodies());
        const measures = await cairn.judgeBuiltInScene(name, bodies, deformables, { groups, winds });
        assert.ok(measures.length > 0 && measures.every(({ passed }) => passed));
        cairn.destroy();
    });
}

test("snapshots pass between the native build and WebAssembly", { skip }, async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "cairn-"));
    t.after(() => rm(folder, { recursive: true }));
    const [from, to] = [join(folder, "native.cairn"), join(folder, "wasm.cairn")];
    await nativeHash("ragdolls", "--steps", "30", "--save", from);
    const cairn = await loadCairn({ variant: "simd" });
    const resumed = cairn.resumeWorld(cairn.readSnapshot(await readFile(from)));
    for (let i = 0; i < 10; i++) resumed.step(1 / 60);
    await writeFile(to, resumed.snapshot().bytes());
    assert.equal(await nativeHash(to, "--steps", "10"), await nativeHash("ragdolls", "--steps", "50"));
});
