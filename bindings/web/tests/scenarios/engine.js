/** The engine's API. Each scenario awaits whatever may wait, and runs unchanged on every variant. */
import { Body, poseFlags } from "cairn-physics";

import { equal, fails, near, ok, same } from "../support/expect.js";
import { ball, dt, g, glbOf, ground, run, yardGltf } from "../support/rigs.js";

export default {
    async "a ball falls as mechanics says, and comes to rest"(cairn) {
        const world = cairn.createWorld();
        const [, falling] = world.addBodies([ground, ball({ x: 0, y: 4, z: 0 })]);
        await run(world, 30);
        // Semi-implicit Euler is ahead by half a substep.
        near((await world.poseAsync(falling)).position, [0, 4 - (g / 2) * 0.5 * (0.5 + dt / 4), 0], 1e-4);
        near((await world.velocityAsync(falling)).linear, [0, -g / 2, 0], 1e-4);
        await run(world, 90);
        const state = await world.stateAsync(falling);
        near(state.pose.position, [0, 0.5, 0], 2e-3);
        same(state.awake, false);
        const weight = g * world.massProperties(falling).mass;
        near((await world.contactsAsync(falling))[0].normalForce / weight, 1, 0.02);
    },

    async "a batch of bodies is added whole or not at all"(cairn) {
        const world = cairn.createWorld();
        const bad = ball([0, 0, 0], { shape: { kind: "sphere", radius: -1 } });
        await fails(
            () => world.addBodies([ground, bad]),
            "invalidArgument",
            /radius must be above zero, got -1/,
        );
        const typo = ball([0, 0, 0], { shape: { kind: "box", halfExtent: [1, 1, 1] } });
        const { details } = await fails(
            () => world.addBodies([ground, typo]),
            "invalidArgument",
            /no field "halfExtent"/,
        );
        equal(details, { call: "World.addBodies", argument: "descs[1].colliders[0].shape" });
        equal(world.bodies(), []);
    },

    async "handles are opaque, unique, and go stale"(cairn) {
        const [world, other] = [cairn.createWorld(), cairn.createWorld()];
        const first = world.addBody(ball([0, 0, 0]));
        ok(first instanceof Body && Object.isFrozen(first), "a frozen Body");
        same(world.bodyOf(world.colliders(first)[0]), first);
        other.addBody(ball([0, 0, 0]));
        await fails(() => other.wake(first), "staleHandle");
        await fails(() => world.wake({ index: first.index }), "invalidArgument", /a Body from the engine/);
        await fails(() => world.wake(world.colliders(first)[0]), "invalidArgument", /a Body from the engine/);

        world.removeBody(first);
        await run(world, 2);
        const second = world.addBody(ball([0, 0, 0]));
        same(second.index, first.index);
        ok(second !== first && world.hasBody(second) && !world.hasBody(first), "a new generation");
        await fails(() => world.wake(first), "staleHandle");
    },

    async "destruction can be repeated, and takes along what belongs to the object"(cairn) {
        const hull = cairn.createHull([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
        const world = cairn.createWorld();
        const body = world.addBody({ colliders: [{ shape: { kind: "convex", hull }, density: 600 }] });
        hull.destroy();
        hull.destroy();
        await fails(() => hull.vertices, "destroyed");
        await run(world, 1);
        near(world.massProperties(body).mass, 100, 1e-3);

        const [{ queries }, checkpoint, snapshot] = [
            world,
            await world.checkpointAsync(),
            await world.snapshotAsync(),
        ];
        world.destroy();
        world.destroy();
        equal(
            [world.destroyed, queries.destroyed, checkpoint.destroyed, snapshot.destroyed],
            [true, true, true, false],
        );
        await fails(() => world.step(dt), "destroyed", /this World has been destroyed/);
        await fails(() => queries.anyAsync({ kind: "pointQuery" }), "destroyed");
    },

    async "settings that are left out stay"(cairn) {
        const world = cairn.createWorld({ settings: { substeps: 7 } });
        world.setSettings({ gravity: [0, -1, 0] });
        equal([world.settings().substeps, world.settings().gravity], [7, [0, -1, 0]]);
    },

    async "a description makes a copy, with all 64 bits of its filter"(cairn) {
        const world = cairn.createWorld();
        const filter = { membership: 1n << 63n, mask: ~4 };
        const shape = { kind: "capsule", radius: 0.25, height: 2, topRadius: 0.125 };
        const desc = await world.descriptionAsync(
            world.addBody(ball([1, 2, 3], { shape, filter }, { mass: 3 })),
        );
        equal(desc.colliders[0].filter, { membership: 1n << 63n, mask: 2n ** 64n - 5n });
        equal(desc.colliders[0].shape, shape);
        equal(await world.descriptionAsync(world.addBody(desc)), desc);
    },

    async "a pendulum keeps its period, and a motor its speed"(cairn) {
        const world = cairn.createWorld({ settings: { sleep: false } });
        const bob = world.addBody({
            position: [0, -1, 0],
            mass: 1,
            inertia: [1e-3, 1e-3, 1e-3],
            linearVelocity: [0, 0, 0.2],
        });
        const hinge = await world.addJointAsync({ type: { kind: "hinge" }, b: bob, anchor: {} });
        const quarter = Math.PI / 2 / Math.sqrt(g);
        await run(world, Math.round(quarter / dt));
        const { main } = await world.jointStateAsync(hinge);
        near([Math.abs(main.position), main.velocity], [0.2 / Math.sqrt(g), 0], 3e-3);

        world.setDrive(hinge, { damping: Infinity, velocity: 2, maxForce: 100 });
        await run(world, 10);
        near((await world.jointStateAsync(hinge)).main.velocity, 2, 0.02);
    },

    async "one frame's read has the states, the joints and the events"(cairn) {
        const world = cairn.createWorld({ memory: { pairs: 1, contacts: 1 } });
        const floor = world.addBody(ground);
        // More events than the first trip brings, and more contacts than there is room for.
        const balls = world.addBodies(
            Array.from({ length: 600 }, (_, i) =>
                ball([2 * (i % 25), 0.5, 2 * Math.floor(i / 25)], { reports: { touch: true } }),
            ),
        );
        const rope = world.addJoint({
            type: { kind: "rope", length: 5 },
            b: balls[0],
            frameA: { position: [0, 3.5, 0] },
        });
        await run(world, 2);
        const frame = await world.readFrameAsync(balls, [rope]);
        ok((await world.statsAsync()).repeatedSteps > 0, "a step that had to be run again");
        equal(frame.bodies, await world.readStatesAsync(balls));
        near(frame.bodies.slice(14, 21), [2, 0.5, 0, 0, 0, 0, 1], 2e-3);
        near(frame.joints[0].main.position, 3, 2e-3);
        same(frame.events.bodyContacts.length, 600);
        ok(
            frame.events.bodyContacts.every((each, i) => each.bodyA === floor && each.bodyB === balls[i]),
            "each pair",
        );
        same((await world.takeEventsAsync()).contacts.length, 0);
    },

    async "queries find what geometry says"(cairn) {
        const world = cairn.createWorld();
        const [floor, sphere] = world.addBodies([ground, ball([0, 2, 0])]);
        const down = { kind: "ray", origin: [0, 10, 0], direction: [0, -3, 0] };
        const hit = await world.queries.closestAsync(down);
        same(hit.body, sphere);
        near([hit.distance, ...hit.normal], [7.5, 0, 1, 0], 1e-5);
        same((await world.queries.closestAsync(down, { exclude: [sphere] })).body, floor);
        near(
            (await world.queries.allAsync(down)).map((each) => each.distance),
            [7.5, 10],
            1e-5,
        );
        equal(await world.queries.anyOfEachAsync([down, { ...down, direction: [0, 1, 0] }]), [true, false]);
        await fails(
            () => world.queries.anyOfEachAsync([down, { kind: "pointQuery" }]),
            "invalidArgument",
            /one kind/,
        );

        const rays = await world.queries.createRayBatchAsync([{ origin: [3, 0, 0], direction: [0, -1, 0] }]);
        await rays.castAsync({ position: [0, 4, 0] });
        near((await rays.hitsAsync())[0].distance, 4, 1e-5);
    },

    async "bulk state fills the same arrays in each frame"(cairn) {
        const world = cairn.createWorld({ settings: { gravity: [0, 0, 0] } });
        const body = world.addBody(ball([1, 2, 3], {}, { linearVelocity: [60, 0, 0] }));
        const options = { matrices: true, alpha: 0.25 };
        const poses = await world.readPosesAsync(options);
        const states = await world.readStatesAsync([body]);
        const { current, matrices } = poses;
        await run(world, 1);
        same(await world.readPosesAsync(options, poses), poses);
        same(await world.readStatesAsync([body], states), states);
        ok(poses.current === current && poses.matrices === matrices, "the arrays of before");

        const row = body.index;
        near(
            [poses.previous[8 * row], current[8 * row], matrices[16 * row + 12], states[0]],
            [1, 2, 1.25, 2],
            1e-5,
        );
        same(poses.flags[row], poseFlags.exists | poseFlags.enabled | poseFlags.dynamic);
    },

    async "a snapshot, a checkpoint and a recording each repeat the motion"(cairn) {
        const world = cairn.createWorld();
        world.addBodies([ground, ball([0, 0.6, 0]), ball([0.3, 1.7, 0])]);
        await run(world, 5);
        const bytes = (await world.snapshotAsync()).withNotes("naïve ☃").bytes();
        const checkpoint = await world.checkpointAsync();
        await world.startRecordingAsync();
        await run(world, 10);
        const recording = cairn.readRecording((await world.stopRecordingAsync()).bytes());
        const hash = await world.hashAsync();

        const snapshot = cairn.readSnapshot(bytes);
        equal([snapshot.notes, snapshot.steps], ["naïve ☃", 5]);
        const resumed = await cairn.resumeWorldAsync(snapshot);
        await world.restoreAsync(checkpoint);
        for (const each of [resumed, world]) {
            await run(each, 10);
            same(await each.hashAsync(), hash);
        }
        const replay = await cairn.createReplayAsync(recording);
        same(await replay.runAsync(), null);
        same(await replay.world.hashAsync(), hash);

        bytes[bytes.length >> 1] ^= 1;
        await fails(() => cairn.readSnapshot(bytes), "invalidFile");
    },

    async "the worlds of an ensemble go their own ways"(cairn) {
        const prototype = cairn.createWorld({ settings: { gravity: [0, 0, 0] } });
        const body = prototype.addBody(ball([0, 0, 0], {}, { mass: 2 }));
        const ensemble = await cairn.createEnsembleAsync(prototype, 3);
        const [, rows] = await ensemble.shapeAsync("bodyStates");
        const forces = await ensemble.readAsync("bodyForces");
        for (const world of [0, 1, 2]) forces[6 * (world * rows + body.index)] = 12 * world;
        await ensemble.writeAsync("bodyForces", forces);
        await run(ensemble, 10);
        const speeds = async () => {
            const states = await ensemble.readAsync("bodyStates");
            return [0, 1, 2].map((world) => states[13 * (world * rows + body.index) + 7]);
        };
        near(await speeds(), [0, 1, 2], 1e-4);
        await ensemble.resetMaskedAsync([0, 1, 0]);
        near(await speeds(), [0, 0, 2], 1e-4);
        equal(await ensemble.readStepsAsync(), [10, 0, 10]);
        near((await ensemble.world(2).velocityAsync(body)).linear, [2, 0, 0], 1e-4);
        await fails(() => ensemble.writeAsync("bodyForces", [1]), "invalidArgument", /bytes/);
    },

    async "a batch lends worlds, and takes them back"(cairn) {
        const template = cairn.createWorld();
        const body = template.addBody(ball([0, 0, 0]));
        const batch = cairn.createBatch({ budget: { worlds: 2 } });
        await batch.addTemplateAsync("drop", template);
        const leases = [await batch.acquireAsync("drop"), await batch.acquireAsync("drop")];
        await fails(() => batch.acquireAsync("drop"), "outOfMemory");
        batch.setActive(leases[1], false);
        equal(await batch.stepAsync(dt, 6), []);
        const worlds = leases.map((lease) => batch.world(lease));
        near((await worlds[0].velocityAsync(body)).linear, [0, -g / 10, 0], 1e-4);
        near((await worlds[1].velocityAsync(body)).linear, [0, 0, 0], 0);
        await batch.releaseAsync(leases[0]);
        await fails(() => worlds[0].step(dt), "staleHandle");
    },

    async "a character answers its move at once"(cairn) {
        await cairn.loadGameplay();
        const world = cairn.createWorld();
        const colliders = [{ shape: { kind: "capsule", radius: 0.3, height: 1.2 } }];
        const [, body] = world.addBodies([ground, { motion: "kinematic", position: [0, 2, 0], colliders }]);
        const { pose, footing } = await world.moveAsync(world.addCharacter(body), [1, -5, 0], dt);
        near(pose.position, [1, 0.92, 0], 0.003);
        same(footing, "grounded");
    },

    async "a glTF file runs as a scene, with callbacks"(cairn) {
        const desc = await cairn.loadGltf(glbOf(yardGltf()));
        ok(cairn.diagnostics().parts.includes("scenes"), "the part for scenes");
        const scene = await cairn.createScene(desc);
        const crate = scene.body(scene.find("crate"));
        const phases = [];
        scene.afterStep((events) =>
            phases.push(...events.bodyTriggers.map((each) => [each.phase, each.overlap.body === crate])),
        );
        const pusher = scene.beforeStep(() => scene.world.applyForce(crate, [0, 5 * g, 0]));
        await scene.updateAsync(4 * dt + 1e-6);
        near((await scene.transformAsync(scene.find("crate"))).translation, [3, 3, 0], 1e-4);

        scene.removeCallback(pusher);
        for (let i = 0; i < 70; i++) await scene.stepAsync();
        equal(phases, [
            ["begin", true],
            ["end", true],
        ]);
        near((await scene.worldMatricesAsync()).slice(16 + 12, 16 + 15), [3, 0.25, 0], 5e-3);

        const mine = new Error("mine");
        scene.beforeStep(() => {
            throw mine;
        });
        same(await scene.stepAsync().catch((error) => error), mine);
        const again = await cairn.loadGltf((await scene.currentAsync()).toGlb().bytes);
        near(again.resolve().bodies[1].position, [3, 0.25, 0], 5e-3);
        await fails(() => cairn.loadGltf(new TextEncoder().encode("{")), "invalidFile");
    },

    async "stages are timed"(cairn) {
        const world = cairn.createWorld();
        world.addBodies([ground, ball([0, 0.5, 0])]);
        await world.setProfilingAsync(true);
        await run(world, 20);
        const { stages, steps, contacts } = await world.statsAsync();
        equal([steps, contacts], [20, 1]);
        ok(
            stages.some(({ name }) => name === "solve"),
            "the stage solve",
        );
        ok(stages.reduce((sum, { milliseconds }) => sum + milliseconds, 0) > 0, "some time");
    },
};
