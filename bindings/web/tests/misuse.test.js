/** No call from JavaScript may corrupt the module, or stop it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as api from "cairn-physics";

import { fails } from "./support/expect.js";
import { ball, dt, glbOf, ground, yardGltf } from "./support/rigs.js";

const load = () => api.loadCairn({ variant: "simd" });

function dropHash(cairn) {
    const world = cairn.createWorld();
    world.addBodies([ground, ball([0, 1, 0]), ball([0.2, 2.1, 0])]);
    for (let i = 0; i < 40; i++) world.step(dt);
    return world.hash();
}

/** A live object of each class, and values that their methods take. */
async function menagerie(cairn) {
    const hull = cairn.createHull([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
    const mesh = cairn.createTriangleMesh([0, 0, 0, 1, 0, 0, 0, 0, 1], [0, 1, 2]);
    const field = cairn.createHeightField({ columns: 2, rows: 2, heights: [0, 0, 0, 1] });
    await cairn.loadGameplay();
    const grid = cairn.createVoxelGrid({ size: { x: 2, y: 1, z: 1 }, voxels: [1, 0] });
    const line = cairn.createLineMesh([5, 1, 0], [6, 1, 0], 2);
    const world = cairn.createWorld();
    const rope = { form: { kind: "rope", mesh: line }, substeps: 2 };
    const deformable = world.addDeformable(rope);
    const medium = { substances: [{ stiffness: 100 }], maxSpeed: 1 };
    world.setMedium(medium);
    const drop = { positions: [[3, 1, 0]] };
    const groups = [world.addParticles(drop), world.addEmitter({ position: [4, 1, 0], count: 4 })];
    const bodies = world.addBodies([ground, ball([0, 1, 0]), ball([0, 3, 0], {}, { motion: "kinematic" })]);
    const joint = world.addJoint({ type: { kind: "hinge" }, b: bodies[1] });
    world.startRecording();
    world.step(dt);
    const recording = world.stopRecording();
    const ensemble = cairn.createEnsemble(world, 3);
    const batch = cairn.createBatch();
    batch.addTemplate("crate", world);
    const lease = batch.acquire("crate");
    const desc = await cairn.loadGltf(glbOf(yardGltf()));
    const scene = await cairn.createScene(desc);
    const ray = { origin: [0, 5, 0], direction: [0, -1, 0] };
    const replay = cairn.createReplay(recording);
    const objects = [
        ...[
            cairn,
            hull,
            mesh,
            field,
            grid,
            line,
            world,
            world,
            world,
            world.queries,
            world.checkpoint(),
            world.snapshot(),
            recording,
        ],
        ...[
            replay,
            replay.world,
            ensemble,
            ensemble,
            ensemble.world(1),
            ensemble.createRaySensor([ray]),
            ensemble.snapshot(),
        ],
        ...[
            batch,
            batch.world(lease),
            desc,
            scene,
            scene,
            scene.world,
            scene.capture(),
            world.queries.createRayBatch([ray]),
        ],
    ];
    const values = [
        ...[
            ...bodies,
            bodies[1],
            bodies[1],
            bodies,
            joint,
            [joint],
            world.colliders(bodies[1])[0],
            deformable,
            rope,
            ...groups,
            medium,
            drop,
            { size: [1, 1, 1], cellSize: 0.5, maxSpeed: 1 },
            lease,
            [lease],
        ],
        ...[
            { kind: "convex", hull },
            { shape: { kind: "mesh", mesh } },
            { shape: { kind: "terrain", field } },
            { shape: { kind: "voxels", grid } },
        ],
        ...[
            { kind: "ray", ...ray },
            [ray],
            ball([0, 2, 0]),
            { type: { kind: "ball" }, a: bodies[1] },
            [{ body: bodies[1] }],
        ],
        ...[
            world.snapshot().bytes(),
            recording.bytes(),
            glbOf(yardGltf()),
            () => scene.reset(),
            () => scene.destroy(),
        ],
    ];
    return { objects, values };
}

const plain = [
    ...[
        undefined,
        undefined,
        undefined,
        null,
        true,
        false,
        0,
        0,
        1,
        1,
        2,
        3,
        -1,
        dt,
        dt,
        NaN,
        Infinity,
        1e30,
        2 ** 32,
        1n,
    ],
    ...[
        "",
        "crate",
        "dynamic",
        "static",
        "x",
        "bodyStates",
        "bodyForces",
        "physics",
        "/nodes/1/translation",
        "\0\ud800",
    ],
    ...[
        [],
        [0],
        [1, 2],
        [0, 1, 0],
        [0, 1, 0],
        [NaN, 0, 0],
        [1e38, 0, 0],
        [2 ** 32 - 1],
        new Float32Array(7),
        new Uint8Array(40),
    ],
    ...[
        {},
        {},
        {},
        { position: [0, 1, 0] },
        { rotation: [0, 0, 0, 0] },
        { parent: 99 },
        { kind: "sphere" },
        { steps: 2 },
    ],
    ...[
        Object.freeze([0, 0, 0]),
        Object.freeze({}),
        Object.create(api.Body.prototype),
        Object.create(api.World.prototype),
        Symbol(),
    ],
];

test("any method survives any arguments", async () => {
    let seed = 20;
    const choose = (list) =>
        list[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * list.length)];
    const cairn = await load();
    const wanted = dropHash(cairn);
    const succeeded = new Set();
    for (let round = 0; round < Number(process.env.CAIRN_TEST_ROUNDS ?? 40); round++) {
        const { objects, values } = await menagerie(cairn);
        for (let i = 0; i < 3000; i++) {
            const object = choose(objects);
            const prototype = Object.getPrototypeOf(object === cairn ? api.Cairn.prototype : object);
            const name = choose(
                Object.getOwnPropertyNames(prototype).filter(
                    (each) => !/^constructor|Async$|^bake/.test(each),
                ),
            );
            const given = Array.from({ length: 4 }, () =>
                choose(choose([plain, plain, plain, values, values, objects])),
            );
            try {
                if (name === undefined) continue;
                const member = object[name];
                if (typeof member === "function") await member.apply(object, given);
                succeeded.add(`${object.constructor.name}.${name}`);
            } catch (error) {
                assert.ok(
                    error instanceof api.CairnError && error.code !== "internal",
                    `${name} in round ${round}: ${error.stack}`,
                );
            }
            if (i % 500 === 499 && object !== cairn) object.destroy();
        }
        for (const object of objects) if (object !== cairn) object.destroy();
    }
    assert.ok(succeeded.size > 170, `only ${succeeded.size} methods were reached`);
    assert.equal(dropHash(cairn), wanted);
});

test("sizes beyond 32 bits are refused, and do not wrap round", async () => {
    const cairn = await load();
    const wanted = dropHash(cairn);
    const world = cairn.createWorld();
    world.addBody(ball([0, 0, 0]));
    for (const count of [2 ** 25, 2 ** 26, 2 ** 27, 2 ** 32 - 1]) {
        await fails(() => cairn.createWorld({ memory: { contacts: count } }), "outOfMemory");
        await fails(() => cairn.createEnsemble(world, 64, { pairs: count }), "outOfMemory");
        await fails(
            () => cairn.createEnsemble(world, 128, { bodies: count }).read("bodyForces"),
            "outOfMemory",
        );
    }
    assert.throws(() => world.setVisual(2 ** 32 - 2, {}), api.CairnError);
    assert.throws(() => world.addBodies(new Array(2 ** 31)), api.CairnError);
    await fails(() => cairn.createWorld({ device: { lanes: 8 } }), "invalidArgument", /lanes/);
    await fails(() => cairn.loadGltf(new TextEncoder().encode("[".repeat(1e6))), "invalidFile");
    assert.equal(dropHash(cairn), wanted);
});

test("a getter that calls the engine, or destroys its world, does no harm", async () => {
    const cairn = await load();
    const world = cairn.createWorld();
    const nested = {
        get position() {
            world.addBody(ball([9, 9, 9]));
            return [1, 2, 3];
        },
    };
    assert.deepEqual(world.pose(world.addBody(nested)).position, [1, 2, 3]);
    const hostile = {
        get position() {
            return (world.destroy(), [0, 0, 0]);
        },
    };
    await fails(() => world.addBody(hostile), "staleHandle", /destroyed/);
});

test("instances share nothing, and end once", async () => {
    const [first, second] = [await load(), await load()];
    const [mine, theirs] = [first.createWorld(), second.createWorld()];
    const body = mine.addBody(ball([0, 0, 0]));
    theirs.addBody(ball([0, 0, 0]));
    await fails(() => theirs.wake(body), "staleHandle", /another instance/);
    await fails(() => second.createEnsemble(mine, 2), "invalidArgument", /another instance/);
    await fails(() => new api.World(), "invalidArgument");
    await fails(() => new api.Body(), "invalidArgument");
    first.destroy();
    first.destroy();
    mine.destroy();
    await fails(() => mine.step(dt), "destroyed");
    await fails(() => first.builtInScenes(), "destroyed");
    assert.ok(mine.destroyed && first.diagnostics().destroyed);
    theirs.step(dt);
});

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const aMoment = () => new Promise((resolve) => setTimeout(resolve, 5));

test("the death of an instance does not stop the finalizers of others", async () => {
    const handles = await load().then((cairn) => [0, 1].map(() => cairn.createWorld().addBody(ground)));
    for (let i = 0; i < 3; i++) await aMoment().then(() => collect());
    await aMoment();
    // The first handle leaves work for a finalizer, and the second takes the instance with it.
    while (handles.length > 0) {
        handles.length--;
        collect();
    }

    let finalized = 0;
    const registry = new FinalizationRegistry(() => finalized++);
    for (let i = 0; i < 100 && finalized === 0; i++) {
        registry.register({}, i);
        await aMoment().then(() => collect());
    }
    assert.ok(finalized > 0);
});

test("memory comes back, by destroy and by the garbage collector", async () => {
    const cairn = await load();
    const sizes = [];
    for (let i = 0; i < 20; i++) {
        const world = cairn.createWorld({ memory: { contacts: 20_000 } });
        assert.ok(world.queries && world.checkpoint());
        if (i % 2 === 0) world.destroy();
        await new Promise(setImmediate);
        collect();
        await aMoment();
        sizes.push(cairn.diagnostics().heapBytes);
    }
    assert.equal(sizes.at(-1), sizes[5]);
});

test("a frame's allocations do not grow with its bodies", async () => {
    const cairn = await load();
    const world = cairn.createWorld({ settings: { gravity: [0, 0, 0] } });
    const bodies = world.addBodies(Array.from({ length: 2000 }, (_, i) => ball([2 * i, 0, 0])));
    const [poses, states] = [world.readPoses(), world.readStates(bodies)];
    const frame = () => {
        world.step(dt);
        world.readPoses(undefined, poses);
        world.readStates(bodies, states);
    };
    const used = () => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
    for (let i = 0; i < 300; i++) frame();
    const growths = Array.from({ length: 9 }, () => {
        const before = used();
        for (let i = 0; i < 20; i++) frame();
        return (used() - before) / 20;
    });
    const median = growths.sort((a, b) => a - b)[4];
    assert.ok(median >= 0 && median < 2000, `${median} bytes a frame`);
});
