/** How a variant is chosen, and what is downloaded for it. */
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch, serve, visit } from "./support/browser.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Returns the diagnostics or the error, with the assets that were asked for. */
async function load(options, serving, prepare = () => {}) {
    const server = await serve(serving);
    const page = await visit(browser, `${server.url}/blank.html`);
    await page.evaluate(prepare);
    const outcome = await page.evaluate(async (options) => {
        const { loadCairn } = await import("cairn-physics");
        return loadCairn(options).then(
            (cairn) => cairn.diagnostics(),
            ({ code, message, details }) => ({ code, message, ...details }),
        );
    }, options);
    await page.close();
    server.close();
    return {
        ...outcome,
        assets: [...new Set(server.requests.flatMap((path) => path.split("/assets/").slice(1)))].sort(),
    };
}

const without = (name) => ({ alter: (path, bytes) => (path.endsWith(name) ? undefined : bytes) });
const onSoftware = { skip: process.env.CAIRN_TEST_GPU && "it needs an emulated GPU" };

test("auto passes over an emulated GPU, and over threads without isolation", onSoftware, async () => {
    const plain = await load({});
    assert.equal(plain.variant, "simd");
    assert.match(plain.reasons.webgpu, /emulated/);
    assert.match(plain.reasons.threads, /Cross-Origin-Opener-Policy/);
    assert.deepEqual(plain.assets, ["manifest.json", "simd.js", "simd.wasm"]);

    const isolated = await load({ threads: 2 }, { isolated: true });
    assert.deepEqual(
        [isolated.variant, isolated.threads, Object.keys(isolated.reasons)],
        ["threads", 2, ["webgpu"]],
    );
});

test("auto takes a real GPU", async () => {
    const disguise = () => {
        const info = { isFallbackAdapter: false, vendor: "some", architecture: "card", description: "" };
        Object.defineProperty(GPUAdapter.prototype, "info", { value: info });
    };
    const { variant, reasons, assets } = await load({}, {}, disguise);
    assert.deepEqual(
        [variant, reasons, assets],
        ["webgpu", {}, ["manifest.json", "shaders.json", "simd.js", "simd.wasm"]],
    );
});

test("a variant that is demanded and cannot run says why, and does not hang", async () => {
    const threads = await load({ variant: "threads" });
    assert.deepEqual([threads.code, threads.assets], ["noVariant", ["manifest.json"]]);
    assert.match(threads.message, /not cross-origin isolated/);

    const reasonWithout = async (prepare) =>
        (await load({ variant: "webgpu", timeout: 300 }, {}, prepare)).reasons.webgpu;
    assert.match(await reasonWithout(() => delete WebAssembly.Suspending), /JSPI/);
    assert.match(await reasonWithout(() => delete Navigator.prototype.gpu), /no WebGPU/);
    assert.match(
        await reasonWithout(() => void (GPU.prototype.requestAdapter = async () => null)),
        /no WebGPU adapter/,
    );
    assert.match(
        await reasonWithout(() => void (GPU.prototype.requestAdapter = () => new Promise(() => {}))),
        /within 300 ms/,
    );
});

test("a variant whose files or workers fail gives way to the next", async () => {
    const options = { variant: ["threads", "simd"], threads: 2, timeout: 2000 };
    const lacking = await load(options, { isolated: true, ...without("threads.wasm") });
    assert.equal(lacking.variant, "simd");
    assert.match(lacking.reasons.threads, /threads\.wasm: the server answered 404/);

    const silence = () => {
        globalThis.Worker = class {
            postMessage() {}
            terminate() {}
        };
    };
    const silent = await load(options, { isolated: true }, silence);
    assert.equal(silent.variant, "simd");
    assert.match(silent.reasons.threads, /within 2000 ms/);
});

test("assets of another build are refused", async () => {
    const edited = (name, edit) => ({ alter: (path, bytes) => (path.endsWith(name) ? edit(bytes) : bytes) });
    const manifestWith = (change) =>
        edited("manifest.json", (bytes) => JSON.stringify({ ...JSON.parse(bytes), ...change }));
    for (const [serving, pattern] of [
        [manifestWith({ abi: "0" }), /its ABI is "0"/],
        [manifestWith({ build: "0" }), /its build is "0".*cairn-physics-assets/],
        [manifestWith({ format: 2 }), /its format is 2/],
        [manifestWith({ files: {} }), /does not list/],
        [edited("manifest.json", () => "<!doctype html>"), /manifest\.json: .*JSON/],
        [without("manifest.json"), /404/],
    ]) {
        const { code, message } = await load({ variant: "simd" }, serving);
        assert.equal(code, "invalidAssets");
        assert.match(message, pattern);
    }
    const stale = edited("simd.wasm", (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from("x")]));
    assert.match((await load({ variant: "simd" }, stale)).message, /simd\.wasm: its build is/);
});

test("bad options are refused", async () => {
    for (const options of [
        { variant: "cuda" },
        { variant: [] },
        { threads: 0 },
        { device: {} },
        { thread: 2 },
        null,
    ])
        assert.equal((await load(options)).code, "invalidArgument");
});

test("each variant runs in a worker", async (t) => {
    const script = `
        import { loadCairn } from "/dist/index.js";
        const speeds = [];
        for (const variant of ["simd", "threads", "webgpu"]) {
            const cairn = await loadCairn({ variant, threads: 2 });
            const world = cairn.createWorld();
            const body = world.addBody({ mass: 2 });
            world.applyImpulse(body, [6, 0, 0]);
            speeds.push((await world.velocityAsync(body)).linear[0]);
            cairn.destroy();
        }
        postMessage(speeds);`;
    const server = await serve({
        isolated: true,
        alter: (path, bytes) => (path === "/worker.js" ? script : bytes),
    });
    t.after(() => server.close());
    const page = await visit(browser, `${server.url}/blank.html`);
    const run = () =>
        new Promise((resolve, reject) => {
            const worker = new Worker("/worker.js", { type: "module" });
            Object.assign(worker, {
                onmessage: ({ data }) => resolve(data),
                onerror: ({ message }) => reject(message),
            });
        });
    assert.deepEqual(await page.evaluate(run), [3, 3, 3]);
});
