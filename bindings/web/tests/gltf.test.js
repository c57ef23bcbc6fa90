import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { loadCairn } from "cairn-physics";
import { addGltfPhysics, PhysicsWorld } from "cairn-physics/three";
import { Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { fails, near } from "./support/expect.js";
import { dt, glbOf, yardGltf } from "./support/rigs.js";

const cairn = await loadCairn({ variant: "simd" });

test("a .gltf finds its files in its folder, and only there", async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "cairn-"));
    t.after(() => rm(folder, { recursive: true }));
    await mkdir(join(folder, "model"));
    const { json, binary } = yardGltf();
    for (const name of ["model/a b.bin", "outside.bin"]) await writeFile(join(folder, name), binary);
    await symlink(join(folder, "outside.bin"), join(folder, "model/link.bin"));
    const path = join(folder, "model/yard.gltf");
    const load = async (uri, options) => {
        const buffers = [{ ...json.buffers[0], uri }];
        await writeFile(
            path,
            `\ufeff${JSON.stringify({ ...json, buffers, images: [{ uri: "absent.png" }] })}`,
        );
        return cairn.loadGltf(path, options);
    };

    const desc = await load("a%20b.bin");
    assert.equal(desc.resolve().bodies.length, 6);
    assert.match(JSON.stringify(desc.notices()), /absent\.png/);
    assert.ok(await cairn.loadGltf(await readFile(path), { base: path }));
    await fails(async () => cairn.loadGltf(await readFile(path)), "invalidFile", /no `base`/);
    await fails(() => load("absent.bin"), "invalidFile", /cannot read .*absent\.bin/);
    for (const uri of ["../outside.bin", "..\\outside.bin", "link.bin"]) {
        await fails(() => load(uri), "invalidFile", /allowOutsideFolder/);
        assert.ok(await load(uri, { allowOutsideFolder: true }));
    }
    await fails(
        () => load("http://127.0.0.1:1/a.bin", { allowOutsideFolder: true }),
        "invalidFile",
        /never asked/,
    );
    await fails(() => cairn.loadGltf(join(folder, "absent.glb")), "invalidFile", /cannot read/);
});

test("GLTFLoader decompresses what the engine cannot", async () => {
    const { json, binary } = yardGltf();
    const compressed = { buffer: 0, byteLength: 96, byteStride: 12, count: 8, mode: "ATTRIBUTES" };
    json.bufferViews[0] = { buffer: 1, byteLength: 96, extensions: { EXT_meshopt_compression: compressed } };
    json.buffers.push({ byteLength: 96, extensions: { EXT_meshopt_compression: { fallback: true } } });
    json.extensionsUsed.push(...(json.extensionsRequired = ["EXT_meshopt_compression"]));
    const file = glbOf({ json, binary });
    await fails(() => cairn.loadGltf(file), "invalidFile", /addGltfPhysics/);

    // This stand-in for a decoder doubles the cube.
    const decodeGltfBufferAsync = async (_count, _stride, bytes) =>
        new Uint8Array(new Float32Array(bytes.slice().buffer).map((each) => 2 * each).buffer);
    const loader = new GLTFLoader().setMeshoptDecoder({ supported: true, decodeGltfBufferAsync });
    const { bodies } = await addGltfPhysics(cairn, await loader.parseAsync(file.buffer, ""));
    const geometry = bodies[1].getColliders()[0].getGeometry();
    geometry.computeBoundingBox();
    near(geometry.boundingBox.max, [2, 2, 2], 1e-6);
});

/** As Node can: without images, and with the buffers read here. */
async function throughLoader(path) {
    const loader = new GLTFLoader().register((parser) => {
        const loadBuffer = parser.loadBuffer.bind(parser);
        parser.loadBuffer = async (index) => {
            const { uri } = parser.json.buffers[index];
            if (uri === undefined) return loadBuffer(index);
            const isInline = uri.startsWith("data:");
            const bytes = isInline
                ? Buffer.from(uri.split(",")[1], "base64")
                : await readFile(join(dirname(path), decodeURI(uri)));
            return new Uint8Array(bytes).buffer;
        };
        return { name: "no images", loadTexture: async () => new Texture() };
    });
    return loader.parseAsync(new Uint8Array(await readFile(path)).buffer, "");
}

const data =
    process.env.CAIRN_TEST_DATA ?? fileURLToPath(new URL("../../../../shared/data", import.meta.url));
const samples = join(data, "gltf");
const skip = !existsSync(samples) && "no glTF samples; set CAIRN_TEST_DATA";

test("other people's files move as objects just as the engine's own reader has them", { skip }, async () => {
    let compared = 0;
    for (const name of (await readdir(samples, { recursive: true }))
        .filter((each) => /\.(glb|gltf)$/.test(each))
        .sort()) {
        const path = join(samples, name);
        const desc = await cairn.loadGltf(path).catch(() => undefined);
        if (!desc) continue;
        const resolved = desc.resolve();
        const world = cairn.createWorld({ settings: { gravity: desc.contents().settings.gravity } });
        const handles = world.addBodies(resolved.bodies);
        world.addIndexedJoints(resolved.joints, handles);

        const gltf = await throughLoader(path);
        const { bodies, gravity } = await addGltfPhysics(cairn, gltf);
        const physics = await PhysicsWorld.create(gltf.scene, { cairn, gravity });
        for (let i = 0; i < 10; i++) {
            world.step(dt);
            physics.updateSync(dt);
        }
        world.states(handles).forEach(({ pose }, i) => {
            near(
                bodies[i].getWorldPosition(new Vector3()),
                pose.position,
                2e-3,
                `${name}: ${bodies[i].name}`,
            );
        });
        for (const each of [world, desc]) each.destroy();
        physics.dispose();
        compared++;
    }
    assert.ok(compared > 0);
});
