/** The lab, built and used as its page is. */
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";

import { build } from "vite";

import { countColored, launch, packageFolder, patchOf, serve, visit } from "./support/browser.js";
import { glbOf, withDraco, yardGltf } from "./support/rigs.js";

let folder, browser, server, page;
before(async () => {
    folder = await mkdtemp(join(tmpdir(), "cairn-"));
    await build({
        root: join(packageFolder, "lab"),
        logLevel: "warn",
        build: { outDir: folder, emptyOutDir: true },
    });
    [browser, server] = [await launch(), await serve({ folder, isolated: true })];
    page = await visit(browser, `${server.url}/?scene=cradle&device=simd&size=250`, {
        width: 820,
        height: 520,
    });
    page.setDefaultTimeout(120_000);
});
afterEach(() => assert.deepEqual(page.problems.splice(0), []));
after(async () => {
    await browser.close();
    server.close();
    await rm(folder, { recursive: true });
});

const running = (what) => page.waitForSelector(`body[data-running="${what}"]`);
const frames = (count) =>
    page.evaluate(async (count) => {
        for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    }, count);
const lowerView = { x: 240, y: 170, width: 570, height: 200 };

async function exported() {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    return JSON.parse(await readFile(await download.path(), "utf8"));
}

test("each scene is drawn, measured and exported", async () => {
    await running("cradle on simd");
    const ids = await page.$$eval("#gallery button", (buttons) => buttons.map((each) => each.dataset.scene));
    assert.deepEqual(ids, [
        "cradle",
        "pool",
        "spheres",
        "pile",
        "ragdolls",
        "car",
        "vehicles",
        "crowd",
        "concave",
        "fracture",
        "soft",
        "cloth",
        "rope",
        "sand",
        "wind",
        "melt",
        "ensemble",
        "harbor",
    ]);
    for (const id of ids) {
        await page.click(`[data-scene=${id}]`);
        await running(`${id} on simd`);
        await page.waitForSelector("#legend span");
        const { scene, runtime, samples } = await exported();
        assert.deepEqual([scene, runtime.variant], [id, "simd"]);
        assert.ok(samples[0].bodies > 4 && samples[0].stageMs.solve >= 0, id);
        assert.ok(
            ["cradle", "ragdolls"].includes(id) || (await countColored(page, lowerView)) > 100,
            `${id} shows no colour`,
        );
    }
});

test("a body can be dragged, and the scene paused, reset and moved to another device", async () => {
    await page.click("[data-scene=car]");
    await running("car on simd");
    await frames(2);
    const start = await patchOf(page, 0, lowerView);
    await page.mouse.move(lowerView.x + start.x, lowerView.y + start.y);
    await page.mouse.down();
    await frames(3);
    assert.equal(await page.$eval("#view canvas", (canvas) => canvas.style.cursor), "grabbing");
    await page.mouse.move(lowerView.x + start.x + 200, lowerView.y + start.y - 30);
    await page.waitForFunction(() => parseInt(document.getElementById("score").textContent) > 5);
    await page.mouse.up();

    await page.keyboard.press("KeyP");
    await frames(2);
    const steps = (await exported()).samples.at(-1).steps;
    await frames(20);
    assert.equal((await exported()).samples.at(-1).steps, steps);

    await page.selectOption("#device", "threads");
    await running("car on threads");
    await page.click("#reset");
    await frames(4);
    assert.deepEqual((await exported()).samples, []);
    const again = await patchOf(page, 0, lowerView);
    assert.ok(Math.hypot(again.x - start.x, again.y - start.y) < 10);
    await page.click("#pause");
});

test("a compressed glTF file and a USD stage are simulated, and a bad one explained", async () => {
    const open = (name, bytes) =>
        page.setInputFiles("#file", { name, mimeType: "model/gltf-binary", buffer: Buffer.from(bytes) });
    await open("<b>yard.glb", glbOf(withDraco(yardGltf())));
    await running("file on threads");
    assert.deepEqual(
        [await page.textContent("#title"), await page.textContent("#score")],
        ["<b>yard.glb", "Bodies: 6, joints: 1"],
    );

    const part =
        '#usda 1.0\ndef Cube "Crate" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {}';
    const stage = '#usda 1.0\ndef "Crate" (references = @parts/crate.usd@</Crate>) {}';
    const files = Object.entries({ "crate.usd": part, "dock.usda": stage });
    await page.setInputFiles(
        "#file",
        files.map(([name, text]) => ({ name, mimeType: "model/vnd.usda", buffer: Buffer.from(text) })),
    );
    await page.getByText("Bodies: 1, joints: 0").waitFor();
    await running("file on threads");
    assert.equal(await page.textContent("#title"), "dock.usda");

    await page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["{"], "torn.gltf"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    assert.match(await page.textContent(".failure"), /torn\.gltf cannot be read/);
    await page.click("[data-scene=cradle]");
    await running("cradle on threads");
});
