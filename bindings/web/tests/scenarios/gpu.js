/** What is particular to a GPUDevice. The first list is for any variant, and the second for `webgpu`. */
import { loadCairn, noBody } from "cairn-physics";
import { InstancedBodies, PhysicsWorld, RevoluteJoint, RigidBody } from "cairn-physics/three";
import { BoxGeometry, Group, Mesh } from "three";

import { equal, fails, near, ok, same } from "../support/expect.js";
import { ball, dt, g, ground, run } from "../support/rigs.js";

/** With WebGPU's default limits. */
async function plainDevice() {
    return (await navigator.gpu.requestAdapter()).requestDevice();
}

async function download(device, { buffer, offset, size }, Items = Float32Array) {
    const staging = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ);
    return new Items(staging.getMappedRange());
}

export const drawing = {
    async "poses are published to a GPUDevice"(cairn) {
        const device = cairn.device ?? (await plainDevice());
        const world = cairn.createWorld({ settings: { gravity: [0, 0, 0] } });
        const body = world.addBody(ball([1, 2, 3], {}, { linearVelocity: [60, 0, 0] }));
        world.setVisuals([{}, { body }]);
        const options = { renderer: device, matrices: true, alpha: 0.5 };
        const { epoch, revision } = world.publish(options);
        world.step(dt);
        const poses = world.publish(options);
        ok(poses.epoch === epoch && poses.revision !== revision, "new contents in the same buffer");
        const row = 8 * body.index;
        near(
            [(await download(device, poses.previous))[row], (await download(device, poses.current))[row]],
            [1, 2],
            1e-5,
        );
        equal(await download(device, poses.visualBodies, Uint32Array), [noBody, body.index]);
        near((await download(device, poses.matrices)).slice(28, 32), [1.5, 2, 3, 1], 1e-5);

        const before = world.transfers();
        same(world.publish(options, poses), poses);
        equal(world.transfers(), before, "the transfers after a call with nothing new");
        world.addBodies(Array.from({ length: 100 }, (_, i) => ball([0, 5 + 2 * i, 0])));
        ok(world.publish(options).epoch !== epoch, "a new epoch for more rows");
    },

    async "a world outlives the device that draws it"(cairn) {
        const [first, second] = [await plainDevice(), await plainDevice()];
        const world = cairn.createWorld({ device: { kind: "cpu" } });
        const body = world.addBody(ball([0, 0, 0]));
        const { epoch } = world.publish({ renderer: first });
        first.destroy();
        await first.lost;
        await fails(() => world.publish({ renderer: first }), "deviceLost");
        await run(world, 6);
        const poses = world.publish({ renderer: second });
        ok(poses.epoch !== epoch, "a new epoch");
        near((await download(second, poses.current))[8 * body.index + 1], world.pose(body).position[1], 0);
    },
};

export const simulating = {
    async "a synchronous read throws, and changes nothing"(cairn) {
        const world = cairn.createWorld();
        same(world.device.kind, "webgpu");
        const body = world.addBody(ball([0, 0, 0]));
        await world.waitAsync();
        await fails(() => world.pose(body), "wouldBlock", /await World.poseAsync/);
        await fails(() => world.queries.any({ kind: "pointQuery" }), "wouldBlock");
        await fails(() => world.takeEvents(), "wouldBlock");
        for (let i = 0; i < 8; i++) world.step(dt);
        await fails(() => world.step(dt), "wouldBlock");
        near((await world.velocityAsync(body)).linear[1], -8 * g * dt, 1e-5);

        const physics = await PhysicsWorld.create(new Group(), { cairn });
        await fails(() => physics.updateSync(dt), "wouldBlock", /await update/);
        await fails(() => physics.raycastSync([0, 0, 0], [0, 1, 0]), "wouldBlock");
    },

    async "edits wait their turn behind a promise"(cairn) {
        const [world, other] = [cairn.createWorld({ settings: { gravity: [0, 0, 0] } }), cairn.createWorld()];
        const body = world.addBody(ball([0, 0, 0], {}, { mass: 1 }));
        const before = world.velocityAsync(body);
        world.applyImpulse(body, [3, 0, 0]);
        const after = world.velocityAsync(body);
        await fails(() => world.addBody(ground), "busy", /addBodyAsync/);
        other.addBody(ground);
        equal([(await before).linear[0], (await after).linear[0]], [0, 3]);

        const waiting = world.waitAsync();
        world.setGravityScale(body, NaN);
        await waiting;
        await new Promise((resolve) => setTimeout(resolve));
        await fails(() => world.wake(body), "invalidArgument", /World.setGravityScale/);

        const last = world.hashAsync();
        world.destroy();
        same(typeof (await last), "bigint");
    },

    async "an update waits for the device once, and for instances not at all"(cairn) {
        const crates = [0, 1, 2].map(() => new RigidBody().add(new Mesh(new BoxGeometry())));
        crates.forEach((crate, i) => (crate.position.x = 2 * i));
        crates[0].addEventListener("contactbegin", () => {});
        const root = new Group().add(...crates, new RevoluteJoint({ body0: crates[0], body1: crates[1] }));
        const physics = await PhysicsWorld.create(root, { cairn });
        await physics.update(dt);

        const { mapAsync } = GPUBuffer.prototype;
        let [trips, underWay] = [0, 0];
        GPUBuffer.prototype.mapAsync = function (...values) {
            if (underWay++ === 0) trips++;
            return mapAsync.apply(this, values).finally(() => underWay--);
        };
        try {
            await physics.update(3 * dt);
        } finally {
            GPUBuffer.prototype.mapAsync = mapAsync;
        }
        same(trips, 1, "the number of round trips");

        const { WebGPURenderer } = await import("three/webgpu");
        const renderer = new WebGPURenderer({ device: cairn.device });
        const many = new Group().add(new InstancedBodies(new BoxGeometry(), undefined, 1));
        const instanced = await PhysicsWorld.create(many, { cairn, renderer });
        await instanced.update(dt);
        const before = instanced.world.transfers();
        await instanced.update(dt);
        const after = instanced.world.transfers();
        equal(
            [after.readbacks - before.readbacks, after.uploads - before.uploads],
            [1, 0],
            "reads (the counters) and uploads",
        );
    },

    async "a world resumes from its snapshot on a device that replaces a lost one"() {
        const cairn = await loadCairn({ variant: "webgpu", device: await plainDevice() });
        const world = cairn.createWorld();
        const body = world.addBody(ball([0, 0, 0]));
        await run(world, 6);
        const snapshot = await world.snapshotAsync();
        await fails(() => world.setProfilingAsync(true), "deviceUnavailable", /timestamp-query/);

        const cut = world.poseAsync(body);
        await null;
        await null;
        cairn.device.destroy();
        await fails(() => cut, "deviceLost");
        await fails(() => world.step(dt), "deviceLost");
        await fails(() => cairn.createWorld(), "deviceLost");

        await cairn.replaceDevice();
        const resumed = await cairn.resumeWorldAsync(snapshot);
        near((await resumed.velocityAsync(body)).linear[1], -6 * g * dt, 1e-5);
        cairn.destroy();
    },
};
