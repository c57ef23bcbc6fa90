/** The part of the module that vehicles, characters, distance fields, voxels and destruction need. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCairn } from "cairn-physics";
import {
    describeObjects,
    MeshCollider,
    PhysicsWorld,
    RigidBody,
    SphereCollider,
    VoxelCollider,
} from "cairn-physics/three";
import { BoxGeometry, Group } from "three";

import { fails, near } from "./support/expect.js";
import { dt, g, ground } from "./support/rigs.js";

for (const variant of ["simd", "threads"]) {
    test(`on ${variant}, nothing uses it before it is loaded`, async (t) => {
        const [first, second] = await Promise.all([0, 1].map(() => loadCairn({ variant, threads: 2 })));
        t.after(() => [first, second].forEach((cairn) => cairn.destroy()));
        await fails(() => first.vehicleKit("sedan"), "deviceUnavailable", /loadGameplay/);
        await Promise.all([first.loadGameplay(), first.loadGameplay()]);
        assert.deepEqual(first.diagnostics().parts, ["core", "gameplay"]);

        const world = first.createWorld();
        const { chassis, desc } = first.vehicleKit("truck");
        const truck = world.addVehicle(world.addBodies([ground, chassis])[1], desc);
        for (let i = 0; i < 60; i++) world.step(dt);
        const weight = world.vehicleState(truck).wheels.reduce((sum, { load }) => sum + load, 0);
        near(weight / (9000 * g), 1, 0.01);

        const resume = () => second.resumeWorld(second.readSnapshot(world.snapshot().bytes()));
        await fails(resume, "deviceUnavailable", /loadGameplay/);
        await second.loadGameplay();
        assert.equal(resume().hash(), world.hash());
    });
}

test("a distance field waits for it, and so does a snapshot that has one", async (t) => {
    const [first, second] = await Promise.all([0, 1].map(() => loadCairn({ variant: "simd" })));
    t.after(() => [first, second].forEach((cairn) => cairn.destroy()));
    const { attributes, index } = new BoxGeometry();
    const cook = () =>
        first.createTriangleMesh(attributes.position.array, [...index.array], { sdfResolution: 8 });
    await fails(cook, "deviceUnavailable", /loadGameplay/);
    await first.loadGameplay();
    const grid = first.createVoxelGrid({ size: { x: 1, y: 1, z: 1 }, voxels: [1] });
    for (const shape of [
        { kind: "mesh", mesh: cook() },
        { kind: "voxels", grid },
    ]) {
        const world = first.createWorld();
        world.addBody({ colliders: [{ shape }] });
        const resume = () => second.resumeWorld(second.readSnapshot(world.snapshot().bytes()));
        await fails(resume, "deviceUnavailable", /loadGameplay/);
    }
});

test("three.js colliders fetch it, push buried balls out, and are saved", async (t) => {
    const root = new Group();
    const solids = [
        new MeshCollider({ geometry: new BoxGeometry(4, 4, 4).translate(2, 2, 2), sdfResolution: 16 }),
        new VoxelCollider({ size: { x: 4, y: 4, z: 4 }, voxels: new Uint8Array(64).fill(1) }),
    ];
    const balls = solids.map((collider, i) => {
        const ball = new RigidBody().add(new SphereCollider({ radius: 0.25 }));
        ball.position.set(10 * i + 2, 3.2, 2);
        root.add(new RigidBody({ type: "static" }).add(collider).translateX(10 * i), ball);
        return ball;
    });
    const physics = await PhysicsWorld.create(root, { cairn: { variant: "simd" } });
    t.after(() => physics.dispose());
    for (let i = 0; i < 150; i++) await physics.update(dt);
    near(
        balls.map(({ position }) => position.y),
        [4.25, 4.25],
        0.01,
    );

    const saved = await physics.cairn.loadGltf((await describeObjects(physics.cairn, root)).toGlb().bytes);
    const shapes = saved.resolve().bodies.map(({ colliders }) => colliders[0].shape);
    assert.equal(shapes.find(({ kind }) => kind === "mesh").mesh.options.sdfResolution, 16);
    assert.deepEqual(shapes.find(({ kind }) => kind === "voxels").grid.size, { x: 4, y: 4, z: 4 });
});
