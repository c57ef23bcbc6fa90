import assert from "node:assert/strict";
import { test } from "node:test";

import { launch, serve, visit } from "./support/browser.js";

/** Runs in the page, on a device with the default limits. Returns the complaints about each kernel. */
async function validate(compileAll) {
    const { shaders } = await (await fetch("/assets/shaders.json")).json();
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const complaintsOf = async (code) => {
        const module = device.createShaderModule({ code });
        const complaints = (await module.getCompilationInfo()).messages.map(({ message }) => message);

        device.pushErrorScope("validation");
        const entries = [...code.matchAll(/@binding\((\d+)\) var<(\w+)(, read>)?/g)].map(
            ([, binding, type, isRead]) => ({
                binding: Number(binding),
                visibility: GPUShaderStage.COMPUTE,
                buffer: { type: isRead ? "read-only-storage" : type },
            }),
        );
        const layout = device.createPipelineLayout({
            bindGroupLayouts: [device.createBindGroupLayout({ entries })],
        });
        const error = await device.popErrorScope();
        if (error) complaints.push(error.message);

        // Only a pipeline checks a workgroup's size and memory. SwiftShader would take half an hour over all of them.
        const isPlain =
            !code.includes("var<workgroup>") && /@workgroup_size\((32|64|128|256|group_threads)\)/.test(code);
        for (const entryPoint of compileAll || !isPlain ? ["main", "main_in_worlds"] : []) {
            const compute = { module, entryPoint };
            await device
                .createComputePipelineAsync({ layout, compute })
                .catch(({ message }) => complaints.push(message));
        }
        return complaints;
    };
    const buffers = Array.from(
        { length: 9 },
        (_, i) => `@group(0) @binding(${i}) var<storage, read> b${i}: u32;`,
    );
    const all = {
        ...shaders,
        "too many buffers": `${buffers.join("")} @compute @workgroup_size(64) fn main() {}`,
    };
    return Promise.all(Object.entries(all).map(async ([name, code]) => [name, await complaintsOf(code)]));
}

test("every kernel validates in Chromium, within the default limits", async (t) => {
    const [browser, server] = [await launch(), await serve()];
    t.after(() => (server.close(), browser.close()));
    const page = await visit(browser, `${server.url}/blank.html`);
    const verdicts = await page.evaluate(validate, Boolean(process.env.CAIRN_TEST_GPU));
    assert.ok(verdicts.length > 100);
    const [name, complaints] = verdicts.pop();
    assert.match(`${name}: ${complaints}`, /^too many buffers: .*storage buffers \(9\)/s);
    assert.deepEqual(
        verdicts.filter(([, each]) => each.length > 0),
        [],
    );
});
