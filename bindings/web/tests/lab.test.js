/** Plays the lab's scenes, with no page and no renderer. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { loadCairn } from "cairn-physics";
import { RigidBody, Trigger } from "cairn-physics/three";
import { Box3, Group, Vector3 } from "three";
import { runnerImport } from "vite";

import { packageFolder } from "./support/browser.js";
import { near } from "./support/expect.js";
import { dt } from "./support/rigs.js";

const cairn = await loadCairn({ variant: "simd" });

async function open(file, name = file) {
    const external = {
        enforce: "pre",
        resolveId: (id) =>
            id.startsWith("cairn-physics") ? { id: import.meta.resolve(id), external: true } : null,
    };
    const { module } = await runnerImport(join(packageFolder, `lab/src/exhibits/${file}.ts`), {
        plugins: [external],
    });
    const player = { root: new Group(), score: "", steer: 0, throttle: 0, struck: false };
    const keys = {
        axis: (plus) =>
            ({ ArrowLeft: player.steer, ArrowRight: -player.steer, ArrowUp: player.throttle })[plus] ??
            -player.throttle,
        isHeld: () => player.struck,
        wasStruck: () => player.struck && !(player.struck = false),
    };
    const run = await module[name].start({
        cairn,
        root: player.root,
        keys,
        count: 250,
        say: (score) => (player.score = score),
    });
    const all = (Kind, holds) =>
        player.root.getObjectsByProperty("type", Kind.name).filter(holds ?? (() => true));
    return Object.assign(player, {
        run,
        all,
        moving: () => all(RigidBody, ({ options }) => options.type === "dynamic"),
        async play(seconds, each = () => {}) {
            for (let i = 0; i < seconds / dt && each() !== true; i++) await run.update(dt);
        },
    });
}

test("the cradle passes its swing to the last ball alone", async () => {
    const cradle = await open("cradle");
    const balls = cradle.moving();
    const start = balls[0].position.y;
    const tops = balls.map(() => 0);
    await cradle.play(1);
    await cradle.play(1.2, () =>
        balls.forEach((ball, i) => (tops[i] = Math.max(tops[i], ball.position.y - 1.2))),
    );
    assert.ok(
        Math.abs(tops[4] / (start - 1.2) - 1) < 0.03 && Math.max(...tops.slice(0, 4)) < 0.005,
        `${tops}`,
    );
});

test("pool balls stay on the table until they are potted", async () => {
    const pool = await open("pool");
    for (let shot = 0; shot < 12; shot++) {
        await pool.play(3);
        pool.struck = true;
    }
    const potted = Number(/^(\d+) of 15/.exec(pool.score)[1]);
    assert.ok(potted > 0 && pool.moving().length === 16 - potted, pool.score);
    assert.ok(
        pool
            .moving()
            .every(({ position: { x, y, z } }) => Math.abs(x) < 1.2 && Math.abs(z) < 0.63 && y > 0.32),
    );
});

test("the car drives over its course, and turns left", async () => {
    const car = await open("car");
    const chassis = car.moving().find(({ options }) => options.mass === 500);
    car.throttle = 1;
    await car.play(8, () => chassis.position.z < -45);
    assert.ok(chassis.position.z < -45, `it got to ${chassis.position.z}`);
    car.steer = 1;
    await car.play(2);
    assert.ok(
        chassis.position.x < -4 && new Vector3(0, 1, 0).applyQuaternion(chassis.quaternion).y > 0.9,
        `${[...chassis.position]}`,
    );
});

test("the sedan shifts up, and turns left", async () => {
    const player = await open("vehicles");
    const { position } = player.run.view.follow;
    const start = position.clone();
    player.throttle = 1;
    await player.play(5, () => player.score.endsWith("gear 2"));
    assert.match(player.score, /^[45]\d km.h · gear 2$/);
    player.steer = 1;
    await player.play(1);
    assert.ok(position.x > start.x + 2 && position.z > start.z + 20, `${[...position]}`);
});

test("the player in the crowd walks and jumps", async () => {
    const player = await open("crowd");
    player.throttle = -1;
    await player.play(1);
    assert.ok(player.run.view.follow.position.y > 0.85 && player.score === "grounded", "on the terrace");
    player.struck = true;
    await player.play(0.1);
    assert.equal(player.score, "airborne");
});

test("the hill of voxels is dug away, level by level", async () => {
    const player = await open("concave");
    const top = async () => (await player.run.world.queries.closestAsync(down)).point[1];
    const down = { kind: "ray", origin: [4, 2, -1], direction: [0, -1, 0] };
    const before = await top();
    player.struck = true;
    await player.play(0.05);
    assert.ok(Math.abs(before - 0.2 - (await top())) < 1e-4 && player.score === "Levels dug: 1");
});

test("fragments are drawn once their whole has broken", async () => {
    const player = await open("fracture");
    const fragments = () => player.root.children.filter(({ material }) => Array.isArray(material)).length;
    assert.equal(fragments(), 0);
    await player.play(0.7);
    assert.equal(fragments(), 60 + 40);
});

test("the flag is drawn where it flies, and turns with the wind", async () => {
    const player = await open("deformables", "cloth");
    const { position } = player.root.children.filter(({ frustumCulled }) => !frustumCulled)[1].geometry
        .attributes;
    const fly = () =>
        new Vector3().fromBufferAttribute(position, 21).sub(new Vector3().fromBufferAttribute(position, 0));
    await player.play(0.5);
    assert.ok(fly().x > 1);
    player.struck = true;
    await player.play(1.5);
    assert.ok(fly().z > 1);
});

test("the sand is drawn as it falls", async () => {
    const player = await open("continuum", "sand");
    const { instanceMatrix } = player.root.getObjectByName("matter");
    const grains = 12 * 24 * 12;
    const top = () => Math.max(...instanceMatrix.array.filter((_, i) => i % 16 === 13 && i < 16 * grains));
    near(top(), 0.94, 1e-3);
    await player.play(0.2);
    // The top of a column that has begun to collapse is in free fall.
    near(top(), 0.94 - 0.5 * 10 * 0.2 ** 2, 0.05);
});

test("smoke is drawn downwind, and the wind can be dropped", async () => {
    const player = await open("continuum", "wind");
    await player.play(0.5);
    const smoke = new Box3().setFromObject(player.root.getObjectByName("gas"));
    near([smoke.min.x, smoke.max.x], [-4, 0], 0.6);
    player.struck = true;
    await player.play(1);
    assert.ok(player.run.world.sampleWind([-4, 3, 0])[0] < 2);
});

test("lava glows, and so does a cloth where it burns", async () => {
    const player = await open("continuum", "melt");
    const { color } = player.root.children.findLast(({ geometry }) => geometry?.attributes.color).geometry
        .attributes;
    const embers = () => color.array.filter((each) => each > 1).length;
    assert.equal(embers(), 0);
    await player.play(1);
    assert.ok(embers() > 0 && embers() < color.count && player.root.getObjectByName("glow").count > 50);
});

test("ragdolls tumble down the stairs, and stay whole", async () => {
    const ragdolls = await open("ragdolls");
    await ragdolls.play(6);
    const places = ragdolls.moving().map((body) => body.getWorldPosition(new Vector3()));
    assert.ok(
        places.every(
            (place, i) => place.y > 0 && place.y < 3 && place.distanceTo(places[i - (i % 11)]) < 1.1,
        ),
    );
});

test("the tug can tow a barge to its berth", async () => {
    const harbor = await open("harbor");
    const [tug, barge] = harbor.moving();
    const [berth] = harbor.all(Trigger);
    harbor.struck = true;
    await harbor.play(0.1);
    assert.match(harbor.score, /Towing/);
    const beyond = berth.position.clone().add(new Vector3(-1, 0, -6));
    await harbor.play(40, () => {
        const way = tug.worldToLocal(beyond.clone());
        harbor.steer = Math.abs(way.x) < 0.05 * way.length() ? 0 : -Math.sign(way.x);
        harbor.throttle = Number(
            barge.position.z > berth.position.z + 4 ||
                (!berth.overlaps(barge) && barge.getVelocity().linear.length() < 0.5),
        );
        return harbor.score.startsWith("1 of 3");
    });
    // That straight course leads over a rock.
    assert.match(harbor.score, /^1 of 3 moored · dents: [1-9][^\n]*\n$/);
});
