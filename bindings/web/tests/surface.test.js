/** The JavaScript API is the whole of the C++ one. The build itself keeps the fields of structs complete. */
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { test } from "node:test";

import * as api from "cairn-physics";

const renamed = {
    "World.contains": "hasBody",
    "World.addArticulations": "addIndexedArticulations",
    "World.setDescription": "setVehicleDescription",
    "Batch.contains": "hasLease",
    ...Object.fromEntries(
        ["Solid", "Filled", "Block", "Cloth", "Sheet", "Rope", "Line"].map((name) => [
            `DeformableMesh.${name.toLowerCase()}`,
            `Cairn.create${name}Mesh`,
        ]),
    ),
    "Scene.node": "nodeOfBody",
    "Scene.behaviors": "hasGraph",
    "Ensemble.array": "read",
    "RaySensor.distances": "readDistances",
};

/** Files, CUDA streams, command encoders, and geometry that is empty. */
const nativeOnly =
    /^(Snapshot|Recording)\.(load|save|recognizes|fromBytes)$|\.(follow|lead|webgpu|beginEncoding|endEncoding|empty)$/;

test("each public method has its counterpart", async () => {
    const folder = new URL("../../../include/cairn/", import.meta.url);
    const methods = [];
    for (const file of (await readdir(folder)).filter((name) => name.endsWith(".hpp"))) {
        const code = (await readFile(new URL(file, folder), "utf8")).replaceAll(/\/\/.*/g, "");
        for (const [, owner, body] of code.matchAll(
            /^(?:class|struct) (\w+) \{\n(.*?)^(?:private:|\};)/gms,
        )) {
            if (!api[owner] || api[owner].prototype instanceof Object.getPrototypeOf(api.Body)) continue;
            for (const [, name] of body.matchAll(/^ {4}[^\s=(][^=(\n]*[ &*]([a-z][a-z_]*)\(/gm))
                methods.push([owner, name.replaceAll(/_(.)/g, (_, letter) => letter.toUpperCase())]);
        }
    }
    assert.ok(methods.length > 200);
    const isMissing = ([owner, name]) => {
        const [member, holder = owner] = (renamed[`${owner}.${name}`] ?? name).split(".").reverse();
        return !(member in api[holder].prototype) && !nativeOnly.test(`${owner}.${name}`);
    };
    assert.deepEqual(methods.filter(isMissing), []);
});

test("each kind of handle is exported, and has its own call for `contains`", async () => {
    const header = await readFile(new URL("../../../include/cairn/world.hpp", import.meta.url), "utf8");
    const kinds = [...header.matchAll(/bool contains\((\w+) /g)].map(([, kind]) => kind);
    assert.ok(kinds.includes("ParticleGroup"));
    const callFor = (kind) => (kind === "ParticleGroup" ? "hasParticles" : `has${kind}`);
    assert.deepEqual(
        kinds.filter((kind) => !(kind in api && callFor(kind) in api.World.prototype)),
        [],
    );
});

test("the error codes are those of the engine", async () => {
    const header = await readFile(new URL("../../../include/cairn/error.hpp", import.meta.url), "utf8");
    const names = [...header.matchAll(/^ {4}([A-Z]\w+), +\/\/\//gm)].map(
        ([, name]) => name[0].toLowerCase() + name.slice(1),
    );
    assert.deepEqual((await import("../dist/errors.js")).engineCodes, [...names, "wouldBlock", "internal"]);
});

test("JavaScript provides just what the modules import", async () => {
    const { Engine } = await import("../dist/runtime/engine.js");
    for (const name of ["simd", "threads"]) {
        const module = await WebAssembly.compile(
            await readFile(new URL(`../assets/${name}.wasm`, import.meta.url)),
        );
        const imported = WebAssembly.Module.imports(module).map((each) => each.name);
        assert.deepEqual(
            Object.keys(new Engine().imports()).sort(),
            imported.filter((each) => /^(host_|wgpu)/.test(each)).sort(),
        );
    }
});
