/** Each variant in Chromium, with and without cross-origin isolation. */
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import engine from "./scenarios/engine.js";
import { drawing, simulating } from "./scenarios/gpu.js";
import matter from "./scenarios/matter.js";
import objects from "./scenarios/objects.js";
import { isLarge, launch, patchOf, serve, visit } from "./support/browser.js";
import { near } from "./support/expect.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs in the page. */
async function runScenario(name) {
    const [engine, matter, objects, gpu] = await Promise.all(
        ["engine", "matter", "objects", "gpu"].map((file) => import(`/tests/scenarios/${file}.js`)),
    );
    await { ...engine.default, ...matter.default, ...objects.default, ...gpu.drawing, ...gpu.simulating }[
        name
    ](globalThis.cairn);
}

/** Runs in the page: two rows of red cubes, one blue ball, and a view of 16 m by 12 m from (-8, -1) on. */
async function showScene(rendererName) {
    const { InstancedBodies, PhysicsWorld, PlaneCollider, RigidBody } = await import("cairn-physics/three");
    const three = { ...(await import("three")), ...(await import("three/webgpu")) };
    const { cairn } = globalThis;
    const renderer = new three[rendererName](
        rendererName === "WebGPURenderer" ? { device: cairn.device } : {},
    );
    renderer.setSize(320, 240);
    renderer.shadowMap.enabled = true;
    document.body.replaceChildren(renderer.domElement);

    const red = new three.MeshLambertMaterial({ color: 0xff0000 });
    const rows = [-6, -2].map((x) => {
        const cubes = new InstancedBodies(new three.BoxGeometry(), red, 200);
        for (let i = 0; i < 200; i++)
            cubes.setMatrixAt(i, new three.Matrix4().setPosition(1.5 * (i % 2), 4, -2 * (i >> 1)));
        cubes.position.x = x;
        return Object.assign(cubes, { count: 2, castShadow: true });
    });
    const ball = new RigidBody().add(
        new three.Mesh(new three.SphereGeometry(1), new three.MeshBasicMaterial({ color: 0x0000ff })),
    );
    ball.position.set(4, 5, 0);
    const sun = Object.assign(new three.DirectionalLight(0xffffff, 3), { castShadow: true });
    sun.position.set(0, 0, 1);
    const floor = new RigidBody({ type: "static" }).add(new PlaneCollider());
    const scene = new three.Scene().add(floor, ...rows, ball, sun);
    scene.background = new three.Color(0);
    const camera = new three.OrthographicCamera(-8, 8, 11, -1, -10, 1000);

    const physics = await PhysicsWorld.create(scene, { cairn, renderer });
    globalThis.advance = async (steps, count) => {
        rows[1].count = count;
        for (let i = 0; i < steps; i += 4) await physics.update(4 / 60);
        renderer.render(scene, camera);
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        return rows[0].instanceMatrix.version;
    };
}

async function checkPicture(page, rendererName) {
    const expect = async (channel, area, x, y) => {
        const patch = await patchOf(page, channel);
        const found = [patch.count / 400 / area, patch.x / 20 - 8, 11 - patch.y / 20];
        assert.ok(
            [1, x, y].every((each, i) => Math.abs(each - found[i]) < 0.06),
            `share of area, x and y are ${found}`,
        );
    };
    await page.evaluate(showScene, rendererName);
    const uploads = await page.evaluate(() => globalThis.advance(0, 2));
    await expect(0, 4, -3.25, 4);
    await expect(2, Math.PI, 4, 5);
    // So many more bodies, hidden behind the first, move the published buffer.
    const laterUploads = await page.evaluate(() => globalThis.advance(72, 200));
    await expect(0, 4, -3.25, 0.5);
    await expect(2, Math.PI, 4, 1);
    assert.equal(
        laterUploads === uploads,
        rendererName === "WebGPURenderer",
        "whether instances skip the host",
    );
}

/** Runs in the page: in that view, squares of green sand, of black sand and of blue smoke. */
async function showParticles(rendererName) {
    const { ParticleCloud, PhysicsWorld } = await import("cairn-physics/three");
    const three = { ...(await import("three")), ...(await import("three/webgpu")) };
    const { cairn } = globalThis;
    const renderer = new three[rendererName](
        rendererName === "WebGPURenderer" ? { device: cairn.device } : {},
    );
    renderer.setSize(320, 240);
    document.body.replaceChildren(renderer.domElement);
    const cloud = new ParticleCloud({ colors: [0x00ff00, 0x000000, 0x0000ff] }).translateX(3);
    const scene = new three.Scene().add(cloud, new three.AmbientLight(0xffffff, 3));
    scene.background = new three.Color(0);
    const camera = new three.OrthographicCamera(-8, 8, 11, -1, -10, 1000);
    const physics = await PhysicsWorld.create(scene, { cairn, renderer });
    const substances = ["sand", "sand", "smoke"].map((preset) => cairn.substance(preset));
    physics.world.setMedium({ cellSize: 0.5, substances });
    globalThis.pour = async (substance, position, temperature) => {
        const shape = { kind: "box", halfExtents: [1, 1, 0.25] };
        physics.world.addParticles({ substance, shape, pose: { position }, temperature });
        await physics.update(0);
        renderer.render(scene, camera);
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    };
}

async function checkParticles(page, rendererName) {
    const expect = async (channel, area, x, y) => {
        const patch = await patchOf(page, channel);
        near([patch.count / 400 / area, patch.x / 20 - 8, 11 - patch.y / 20], [1, x, y], 0.2);
    };
    await page.evaluate(showParticles, rendererName);
    await page.evaluate(() => globalThis.pour(0, [-4, 2, 0]));
    await expect(1, 4, -4, 2);
    // Each outgrows the buffers that have been drawn from.
    await page.evaluate(() => globalThis.pour(0, [-4, 8, 0]));
    await page.evaluate(() => globalThis.pour(1, [0, 3, 0], 1150));
    await page.evaluate(() => globalThis.pour(2, [4, 6, 0]));
    await expect(1, 8, -4, 5);
    await expect(0, 4, 0, 3);
    // Its outermost centres are 1.75 m apart, and a parcel of gas is drawn 0.6 m wide.
    await expect(2, 2.35 ** 2, 4, 6);
}

const all = { ...engine, ...matter, ...objects, ...drawing };
const few = { "a ball falls as mechanics says, and comes to rest": true };
/** Each of these has SwiftShader compile more of the largest kernels, which takes it minutes. */
const slowToCompile = /a character|triggers|ensemble|glTF file runs|replaces a lost one|a cloth|of sand/;
const runs = [
    ["simd", false, all],
    ["simd", true, few],
    ["threads", true, all],
    ["webgpu", false, { ...all, ...simulating }],
    ["webgpu", true, few],
];

for (const [variant, isolated, scenarios] of runs) {
    describe(`in Chromium, on ${variant}, ${isolated ? "" : "not "}isolated`, () => {
        let server, page;
        before(async () => {
            server = await serve({ isolated });
            page = await visit(browser, `${server.url}/blank.html`);
            const found = await page.evaluate(async (variant) => {
                globalThis.cairn = await (await import("cairn-physics")).loadCairn({ variant, threads: 3 });
                return [globalThis.cairn.variant, crossOriginIsolated];
            }, variant);
            assert.deepEqual(found, [variant, isolated]);
        });
        after(async () => {
            await page.close();
            server.close();
        });
        const skips = (name) => variant === "webgpu" && !isLarge && slowToCompile.test(name);
        const inPage = (name, action) =>
            test(name, { skip: skips(name) && "slow on SwiftShader: set CAIRN_TEST_LARGE=1" }, async () => {
                await action();
                assert.deepEqual(page.problems.splice(0), []);
            });

        for (const name of Object.keys(scenarios)) inPage(name, () => page.evaluate(runScenario, name));
        for (const renderer of scenarios === few ? ["WebGPURenderer"] : ["WebGPURenderer", "WebGLRenderer"])
            inPage(`${renderer} draws the bodies where they are`, () => checkPicture(page, renderer));
        for (const renderer of scenarios === few ? [] : ["WebGPURenderer", "WebGLRenderer"])
            inPage(`${renderer} draws particles, their glow and gas`, () => checkParticles(page, renderer));
    });
}
