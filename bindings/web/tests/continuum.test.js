/** Particles, wind and heat, through the engine's API and as three.js draws them. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCairn, ParticleGroup } from "cairn-physics";
import {
    clone,
    ClothMesh,
    describeObjects,
    ParticleCloud,
    PhysicsWorld,
    RigidBody,
    RopeMesh,
    SphereCollider,
} from "cairn-physics/three";
import { Box3, Color, Group, MeshBasicMaterial, PlaneGeometry, Vector3 } from "three";

import { fails, near } from "./support/expect.js";
import { dt, g, ground } from "./support/rigs.js";

const cairn = await loadCairn({ variant: "simd" });
await cairn.loadGameplay();

const weightless = { gravity: [0, 0, 0] };
const freezing = 273.15;
const fusion = 334e3;
const cube = (side) => ({ kind: "box", halfExtents: [side / 2, side / 2, side / 2] });
const mean = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;
const heightsOf = ({ positions }) => positions.filter((_, i) => i % 3 === 1);

function worldOf(t, settings) {
    const world = cairn.createWorld({ settings });
    t.after(() => world.destroy());
    return world;
}

function play(world, seconds) {
    for (let i = 0; i < Math.round(seconds / dt); i++) world.step(dt);
}

async function simulate(t, objects, options) {
    const physics = await PhysicsWorld.create(new Group().add(...objects), { cairn, ...options });
    t.after(() => physics.dispose());
    return physics;
}

test("a block of water has its mass, and flies as a stone does", (t) => {
    const world = worldOf(t);
    world.setMedium({ substances: [cairn.substance("water")] });
    const block = world.addParticles({ shape: cube(0.2), pose: { position: [0, 5, 0] } });
    assert.ok(block instanceof ParticleGroup && world.particleGroups()[0] === block);
    world.setParticleVelocities(block, [[2, 3, 0]]);
    const state = world.particleState(block);
    const { positions } = state;
    assert.ok(positions instanceof Float32Array && state.substances instanceof Uint32Array);
    near([positions.length / 3, state.mass], [8 ** 3, 1000 * 0.2 ** 3], 1e-4);

    play(world, 0.5);
    assert.equal(world.particleState(block, state).positions, positions);
    near(state.velocity, [2, 3 - 0.5 * g, 0], 0.01);
    near(state.centerOfMass, [1, 5 + 1.5 - g / 8, 0], 0.01);
});

test("sand stays in a heap, where water runs flat", (t) => {
    const [sand, water] = ["sand", "water"].map((preset) => {
        const world = worldOf(t);
        world.addBody(ground);
        world.setMedium({ substances: [cairn.substance(preset)], maxSpeed: 5 });
        const block = world.addParticles({ shape: cube(0.3), pose: { position: [0, 0.15, 0] } });
        play(world, 1.5);
        return heightsOf(world.particleState(block));
    });
    assert.ok(Math.min(...sand, ...water) > -0.025, "none falls through");
    // No heap is higher than a cone of its volume at the angle of friction, and its fall leaves it flatter.
    const cone = Math.cbrt((3 * 0.3 ** 3 * Math.tan(cairn.substance("sand").frictionAngle) ** 2) / Math.PI);
    const top = Math.max(...sand);
    assert.ok(top < cone && top > cone / 2, `the heap is ${top} m high`);
    assert.ok(Math.max(...water) < 0.05, `the water is ${Math.max(...water)} m deep`);
});

test("an emitter pours its area times its speed, until it is shut off", (t) => {
    const world = worldOf(t, weightless);
    world.setMedium({ substances: [cairn.substance("water")], maxSpeed: 5 });
    const tap = world.addEmitter({ velocity: [1, 0, 0], radius: 0.1, count: 3000 });
    play(world, 0.5);
    const { mass } = world.particleState(tap);
    near(mass / (1000 * Math.PI * 0.1 ** 2 * 0.5), 1, 0.1);
    world.setEmitter(tap, { ...world.emitter(tap), velocity: [0, 0, 0] });
    play(world, 0.1);
    assert.equal(world.particleState(tap).mass, mass);

    world.removeParticles(tap);
    assert.deepEqual([world.hasParticles(tap), world.particleGroups()], [false, []]);
});

test("ice warms by its heat capacity, and melts for as long as its latent heat lasts", (t) => {
    const world = worldOf(t, weightless);
    const substances = ["ice", "water"].map((preset) => ({ ...cairn.substance(preset), stiffness: 1e4 }));
    world.setMedium({ cellSize: 0.1, substances, phaseChanges: [{ cold: 0, hot: 1 }], maxSpeed: 5 });
    const power = 2e5;
    world.setHeat({ transfer: 0, sources: [{ radius: 50, transfer: 0, power }] });
    assert.equal(world.heat().sources[0].power, power);
    const ice = world.addParticles({ shape: cube(0.2) });
    world.setParticleTemperatures(ice, [freezing - 40]);
    const warming = 40 * substances[0].heatCapacity;

    play(world, 1);
    const melting = world.particleState(ice);
    near(mean(melting.temperatures), freezing, 0.01);
    near(mean(melting.latentHeats) / (power - warming), 1, 0.01);
    play(world, 2);
    const melted = world.particleState(ice);
    assert.ok(melted.substances.every((substance) => substance === 1));
    near(mean(melted.temperatures), freezing + (3 * power - warming - fusion) / 4186, 0.5);
});

test("air that is driven between two walls takes Poiseuille's profile", (t) => {
    const world = worldOf(t);
    const [viscosity, top] = [0.1, 0.5];
    const round = { lowX: "periodic", highX: "periodic", lowZ: "periodic", highZ: "periodic" };
    world.setWind({
        size: [0.125, 1, 0.0625],
        cellSize: 0.0625,
        maxSpeed: 1,
        viscosity,
        acceleration: [8 * viscosity * top, 0, 0],
        sides: { ...round, lowY: "wall", highY: "wall" },
    });
    for (let i = 0; i < 8; i++) world.step(1);
    const points = Array.from({ length: 16 }, (_, cell) => [0, (cell - 7.5) / 16, 0]);
    const profile = points.flatMap(([, y]) => [top * (1 - 4 * y * y), 0, 0]);
    near(world.sampleWind(points), profile, 0.02 * top);

    assert.equal(world.wind().sides.lowY, "wall");
    world.setWind(null);
    assert.deepEqual([world.wind(), [...world.sampleWind([0, 0, 0])]], [null, [0, 0, 0]]);
});

test("particles are published, and wait for their code in another instance", async (t) => {
    const world = worldOf(t);
    assert.equal(world.readPoses().particles.length, 0);
    world.setMedium({ substances: [cairn.substance("water"), cairn.substance("smoke")] });
    world.addParticles({ positions: [[0, 0, 0]] });
    const puff = world.addParticles({ substance: 1, positions: [1, 2, 3], temperature: 500 });
    const { particles, particlesPerWorld } = world.readPoses();
    assert.equal(particles.length, 8 * particlesPerWorld);
    const radius = 0.025 * Math.cbrt(3 / (4 * Math.PI));
    near([...particles.slice(8, 12), particles[15]], [1, 2, 3, radius, 500], 1e-4);
    assert.deepEqual([...new Uint32Array(particles.buffer).slice(12, 15)], [puff.index, 1, 4]);

    const other = await loadCairn({ variant: "simd" });
    t.after(() => other.destroy());
    const resume = () => other.resumeWorld(other.readSnapshot(world.snapshot().bytes()));
    const early = other.createWorld();
    for (const action of [
        resume,
        () => other.substance("sand"),
        () => early.setWind({}),
        () => early.setHeat({}),
    ])
        await fails(action, "deviceUnavailable", /loadGameplay/);
    await other.loadGameplay();
    const resumed = resume();
    for (const each of [world, resumed]) play(each, 0.1);
    assert.equal(resumed.hash(), world.hash());
});

test("mistakes name their cause, and change nothing", async (t) => {
    const world = worldOf(t);
    world.setMedium({ substances: [cairn.substance("sand")] });
    const pair = world.addParticles({ positions: [0, 0, 0, 1, 0, 0] });
    const gone = world.addEmitter({});
    world.removeParticles(gone);
    const body = world.addBody(ground);
    const before = [world.hash(), world.medium(), world.wind(), world.heat()];
    const cases = [
        [() => cairn.substance("mud"), /"water"/],
        [() => world.setMedium({ substances: [{ kind: "plasma" }] }), /substances\[0\]\.kind/],
        [() => world.setMedium({ ...world.medium(), cellSize: 1 }), /cannot change/],
        [() => world.addParticles({ substance: 3, shape: cube(0.1) }), /substance/],
        [() => world.addParticles({ positions: [0, 1] }), /3 numbers/],
        [() => world.addParticles({}), /a shape or positions/],
        [() => world.setParticleTemperatures(pair, [300, 300, 300]), /3 values for 2/],
        [() => world.setParticleVelocities(pair, [NaN, 0, 0]), /velocity/],
        [() => world.setEmitter(pair, {}), /no emitter/],
        [() => world.particleState(body), /a ParticleGroup/],
        [() => world.setWind({ sides: { lowX: "periodic" } }), /periodic/i],
        [() => world.setHeat({ ambient: -1 }), /ambient/],
        [() => new ParticleCloud({ colors: "red" }), /ParticleCloud: colors must be a list/],
        [() => new ParticleCloud().show({ substances: [] }, [world.particleState(pair)]), /not among/],
    ];
    for (const [action, complaint] of cases) await fails(action, "invalidArgument", complaint);
    await fails(() => world.particleState(gone), "staleHandle");
    assert.deepEqual([world.hash(), world.medium(), world.wind(), world.heat()], before);
});

test("a cloud draws each particle where it is, by its substance and its heat", async (t) => {
    const cloud = new ParticleCloud({ colors: [undefined, "red"] });
    const carrier = new RigidBody({ type: "static" }).add(cloud).translateX(7);
    const physics = await simulate(t, [carrier]);
    const { world } = physics;
    world.setMedium({
        substances: ["water", "jelly", "lava", "smoke"].map((preset) => cairn.substance(preset)),
    });
    world.addParticles({ shape: cube(0.1) });
    world.addParticles({ substance: 1, positions: [1, 0, 0] });
    const lava = world.addParticles({ substance: 2, positions: [2, 0, 0, 3, 0, 0, 4, 0, 0] });
    world.setParticleTemperatures(lava, [300, 1100, 1600]);
    const puff = world.addParticles({ substance: 3, positions: [5, 0, 0] });
    for (let i = 0; i < 30; i++) physics.updateSync(dt);

    const [matter, glow, gas] = ["matter", "glow", "gas"].map((name) => cloud.getObjectByName(name));
    const centerOf = (layer) => new Box3().setFromObject(layer).getCenter(new Vector3());
    const colorOf = (layer, i) => new Color().fromBufferAttribute(layer.instanceColor, i);
    assert.deepEqual([matter.count, glow.count, gas.count], [64 + 1 + 3, 2, 1]);
    near(centerOf(glow), [3.5, -g / 8, 0], 0.02);
    near(centerOf(gas), world.particleState(puff).centerOfMass, 1e-4);
    assert.ok(colorOf(matter, 0).b > 4 * colorOf(matter, 0).r && colorOf(matter, 64).getHex() === 0xff0000);
    assert.ok(colorOf(glow, 1).r > colorOf(glow, 0).r && colorOf(glow, 1).g > colorOf(glow, 0).g);
    assert.ok(gas.material.transparent && gas.material.opacity < 0.5 && !matter.material.transparent);

    assert.match((await describeObjects(cairn, carrier)).notices()[0].message, /particles are left out/);
    const copy = clone(cloud);
    carrier.add(copy);
    world.removeParticles(lava);
    physics.updateSync(0);
    assert.deepEqual([matter.count, glow.visible, copy.getObjectByName("matter").count], [65, false, 65]);
    physics.resetSync();
    assert.equal(matter.count, 0);
});

test("a cloud fetches the code that it needs, and gives no two presets one colour", async (t) => {
    const cloud = new ParticleCloud();
    const physics = await simulate(t, [cloud], { cairn: { variant: "simd" } });
    const presets = "water ice steam snow sand jelly clay honey lava stone acid smoke".split(" ");
    physics.world.setMedium({ substances: presets.map((preset) => physics.cairn.substance(preset)) });
    for (const substance of presets.keys())
        physics.world.addParticles({ substance, positions: [substance, 0, 0] });
    physics.updateSync(0);
    const colors = ["matter", "gas"].flatMap((name) => {
        const { count, instanceColor } = cloud.getObjectByName(name);
        return Array.from({ length: count }, (_, i) =>
            new Color().fromBufferAttribute(instanceColor, i).getHex(),
        );
    });
    assert.equal(new Set(colors).size, presets.length);
});

test("a rope with fibres burns through, and drops its load", async (t) => {
    const load = new RigidBody({ mass: 8 }).add(new SphereCollider({ radius: 0.05 })).translateY(-0.1);
    const points = Array.from({ length: 21 }, (_, i) => [0, 1 - i / 20, 0]);
    const options = { radius: 0.003, density: 0.03, strength: 200, fibers: {} };
    const cord = new RopeMesh(points, new MeshBasicMaterial(), options);
    const physics = await simulate(t, [cord.hold(({ y }) => y === 1).hold(({ y }) => y === 0, load), load]);
    for (let i = 0; i < 60; i++) physics.updateSync(dt);
    assert.ok(load.position.y > -0.2, "it holds while it is cold");

    physics.world.setHeat({ sources: [{ position: [0, 0.4, 0], radius: 0.04 }] });
    for (let i = 0; i < 60 / dt && load.position.y > -1; i++) physics.updateSync(dt);
    const { torn, fibersLeft } = physics.world.deformableState(cord.handle);
    assert.ok(load.position.y < -1 && fibersLeft[2] === 1 && Math.min(...fibersLeft) < 0.6);
    // The flame is at vertex 12.
    near(torn[0], 11.5, 0.5);
});

test("a wet cloth stays at the boil while its water goes", async (t) => {
    const fibers = { temperature: 373.15, water: 0.4 };
    const towel = new ClothMesh(new PlaneGeometry(1, 1, 2, 2), new MeshBasicMaterial(), { fibers });
    const { world } = await simulate(t, [towel], weightless);
    const power = 3e5;
    world.setHeat({ transfer: 0, sources: [{ radius: 9, transfer: 0, power }] });
    play(world, 1);
    const { temperatures, water } = world.deformableState(towel.handle);
    near([mean(temperatures), mean(water)], [373.15, 0.4 - power / 2.257e6], 0.005);
    assert.equal(world.readPoses().vertices[7], temperatures[0]);
});
