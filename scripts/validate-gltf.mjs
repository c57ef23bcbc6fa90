#!/usr/bin/env node
// Usage: scripts/validate-gltf.mjs [--schemas FOLDER] FILE...
//
// Prints a line for each error that Khronos's validator finds in the files. It does not know the physics
// extensions, so those are checked against their JSON schemas, if the folder that holds them is given.
// Needs `scripts/setup validator`.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";

const require = createRequire(new URL("../.deps/validator/", import.meta.url));
const BODIES = "KHR_physics_rigid_bodies";
const SHAPES = "KHR_implicit_shapes";

function loadSchemas(folder) {
    const Ajv = require("ajv/dist/2020");
    const ajv = new Ajv({ strict: false, allErrors: true });
    // These three are of glTF itself, and do not come with the extensions.
    ajv.addSchema({ type: "integer", minimum: 0 }, "glTFid.schema.json");
    ajv.addSchema(
        { type: "object", properties: { extensions: { type: "object" } } },
        "glTFProperty.schema.json",
    );
    ajv.addSchema(
        { $ref: "glTFProperty.schema.json", properties: { name: { type: "string" } } },
        "glTFChildOfRootProperty.schema.json",
    );
    for (const extension of [BODIES, SHAPES]) {
        const schemas = path.join(folder, extension, "schema");
        for (const name of fs.readdirSync(schemas))
            ajv.addSchema(JSON.parse(fs.readFileSync(path.join(schemas, name), "utf8")));
    }
    return ajv;
}

// The extension's text says that a mass or a moment of zero means infinity, which its schema forgets.
function withInfinities(physics) {
    const motion = physics?.motion;
    const meant = (value) => (value === 0 ? Infinity : value);
    if (motion?.mass !== undefined) motion.mass = meant(motion.mass);
    if (Array.isArray(motion?.inertiaDiagonal)) motion.inertiaDiagonal = motion.inertiaDiagonal.map(meant);
    return physics;
}

function schemaErrors(ajv, bytes) {
    const isGlb = bytes.toString("latin1", 0, 4) === "glTF";
    const root = JSON.parse(isGlb ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes);
    const check = (schema, place, json) =>
        json === undefined || ajv.validate(`${schema}.schema.json`, json)
            ? []
            : ajv.errors.map((error) => `SCHEMA ${place}${error.instancePath}: ${error.message}`);
    return [
        ...[BODIES, SHAPES].flatMap((name) =>
            check(`glTF.${name}`, `/extensions/${name}`, root.extensions?.[name]),
        ),
        ...(root.nodes ?? []).flatMap((node, i) =>
            check(
                `node.${BODIES}`,
                `/nodes/${i}/extensions/${BODIES}`,
                withInfinities(node.extensions?.[BODIES]),
            ),
        ),
    ];
}

async function validatorErrors(file, bytes) {
    const report = await require("gltf-validator").validateBytes(new Uint8Array(bytes), {
        maxIssues: 0,
        externalResourceFunction: async (uri) =>
            new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)))),
    });
    return report.issues.messages
        .filter((issue) => issue.severity === 0)
        .map((issue) => `${issue.code} ${issue.pointer ?? ""}: ${issue.message}`);
}

const { values, positionals } = parseArgs({
    options: { schemas: { type: "string" } },
    allowPositionals: true,
});
const ajv = values.schemas && loadSchemas(values.schemas);
for (const file of positionals) {
    const bytes = fs.readFileSync(file);
    for (const error of [...(await validatorErrors(file, bytes)), ...(ajv ? schemaErrors(ajv, bytes) : [])]) {
        console.log(`${file}: ${error}`);
        process.exitCode = 1;
    }
}
