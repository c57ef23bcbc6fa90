import { parseArgs } from "node:util";

import { launch, serve, visit } from "../tests/support/browser.js";
import { engines } from "./engines.js";

const usage = `Usage: node bench/run.js [SCENE...] [--engines LIST] [--json]

Times built-in scenes in Chromium, by default pyramids and pile:10k, each in a new page.
The engines are ${Object.keys(engines).join(", ")}; by default all that take one thread.`;

function readArguments() {
    try {
        const options = {
            engines: { type: "string" },
            json: { type: "boolean" },
            help: { type: "boolean", short: "h" },
        };
        const { values, positionals } = parseArgs({ options, allowPositionals: true });
        if (values.help) return (console.log(usage), process.exit(0));
        const names = (values.engines ?? "simd,rapier,jolt,jolt-simd").split(",");
        const unknown = names.find((name) => !Object.hasOwn(engines, name));
        if (unknown !== undefined) throw new Error(`there is no engine "${unknown}"`);
        return {
            names,
            scenes: positionals.length > 0 ? positionals : ["pyramids", "pile:10k"],
            json: values.json,
        };
    } catch (error) {
        return (console.error(`${error.message}\n\n${usage}`), process.exit(2));
    }
}

function lineOf({ scene, engine, meanMs, measures }, first) {
    const failed = measures
        .filter(({ passed }) => !passed)
        .map(({ name, value, unit }) => `${name} ${value.toPrecision(3)} ${unit}`);
    const quality = failed.length > 0 ? `failed: ${failed.join(", ")}` : "passed";
    const figures = `${meanMs.toFixed(2).padStart(8)} ms  ${(meanMs / first.meanMs).toFixed(2).padStart(6)} ×`;
    return `${scene.padEnd(10)} ${engine.padEnd(10)} ${figures}  quality ${quality}`;
}

const { names, scenes, json } = readArguments();
const [browser, server] = [await launch(), await serve({ isolated: true })];
const results = [];
for (const scene of scenes) {
    for (const engine of names) {
        const page = await visit(browser, `${server.url}/blank.html`);
        try {
            const run = async (values) => (await import("/bench/engines.js")).measure(...values);
            results.push(await page.evaluate(run, [engine, scene]));
            if (!json)
                console.log(
                    lineOf(
                        results.at(-1),
                        results.find((each) => each.scene === scene),
                    ),
                );
        } catch (error) {
            console.error(`${scene} on ${engine}: ${error.message.split("\n")[0]}`);
            process.exitCode = 1;
        }
        await page.close();
    }
}
if (json) console.log(JSON.stringify({ browser: browser.version(), results }, null, 2));
await browser.close();
server.close();
