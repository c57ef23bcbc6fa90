/** What `npm pack` makes, installed in an empty project. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer } from "vite";

import { launch, packageFolder, serve } from "./support/browser.js";

const project = mkdtempSync(join(tmpdir(), "cairn-"));
const run = (command, ...values) =>
    execFileSync(command, values, { cwd: project, encoding: "utf8", timeout: 120_000 });
const write = (name, text) => writeFileSync(join(project, name), text);
const examplesIn = (path, language = "js") =>
    [...readFileSync(path, "utf8").matchAll(/```(\w+)\n(.*?)```/gs)]
        .filter(([, tag]) => tag === language)
        .map(([, , code]) => code);
const tutorial = join(packageFolder, "../../docs/tutorial-javascript.md");

const examples = examplesIn(join(packageFolder, "README.md"));
const printed = [
    /^On \w+, the ball rests at y = 0\.50$/m,
    /^It landed at 6 m\/s\nThe crate rests at y = 1\.00$/m,
];

let browser;
before(async () => {
    write("package.json", JSON.stringify({ private: true, type: "module" }));
    const tarball = run("npm", "pack", "--silent", packageFolder).trim();
    run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
    for (const name of ["three", "@types"])
        symlinkSync(join(packageFolder, "node_modules", name), join(project, "node_modules", name));
    examples.forEach((code, i) => write(`example${i}.js`, code));
    write("main.js", `await import("./example0.js"); await import("./example1.js"); console.log("done");`);
    write(
        "index.html",
        `<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>`,
    );
    browser = await launch();
});
after(async () => {
    await browser.close();
    rmSync(project, { recursive: true });
});

async function outputOf(url) {
    const page = await browser.newPage();
    const lines = [];
    const done = new Promise((resolve, reject) => {
        page.on("pageerror", reject);
        page.on("console", (message) => (message.text() === "done" ? resolve() : lines.push(message.text())));
    });
    await Promise.all([page.goto(url), done]);
    await page.close();
    return lines.join("\n");
}

const timeout = 120_000;

test("the READMEs' examples run in Node, which then ends", () => {
    examples.forEach((_, i) => assert.match(run(process.execPath, `example${i}.js`), printed[i]));
    assert.ok(examples.includes(examplesIn(join(packageFolder, "../../README.md"))[0]));
});

test("so does the tutorial, which prints what it says", () => {
    write("tutorial.js", examplesIn(tutorial).join(""));
    assert.equal(run(process.execPath, "tutorial.js"), examplesIn(tutorial, "text")[0]);
});

test("they pass a strict type check, which wrong code does not", () => {
    const wrong = `${examples[0]}
        // @ts-expect-error
        world.addBody({ motion: "fixed" });
        // @ts-expect-error
        world.wake(world.colliders(ball)[0]);
        // @ts-expect-error
        world.setShape(world.colliders(ball)[0], { kind: "box", radius: 1 });`;
    [wrong, examples[1], examplesIn(tutorial).join("")].forEach((code, i) => write(`typed${i}.ts`, code));
    const tsc = [
        join(packageFolder, "node_modules/typescript/bin/tsc"),
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
    ];
    const { stdout, status } = spawnSync(process.execPath, [...tsc, "typed0.ts", "typed1.ts", "typed2.ts"], {
        cwd: project,
        encoding: "utf8",
    });
    assert.deepEqual([stdout, status], ["", 0]);
});

test("they run from Vite's development server", { timeout }, async (t) => {
    const vite = await createServer({
        root: project,
        logLevel: "warn",
        server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => vite.close());
    const output = await outputOf((await vite.listen()).resolvedUrls.local[0]);
    for (const pattern of printed) assert.match(output, pattern);
});

test("they run from Vite's build, with threads where the page is isolated", { timeout }, async (t) => {
    await build({ root: project, logLevel: "error" });
    for (const isolated of [false, true]) {
        const server = await serve({ folder: join(project, "dist"), isolated });
        t.after(() => server.close());
        const output = await outputOf(server.url);
        for (const pattern of printed) assert.match(output, pattern);
        if (!process.env.CAIRN_TEST_GPU) assert.match(output, isolated ? /^On threads/ : /^On simd/);
    }
});

test("the copied assets serve a page with no bundler, in at most 700 kB", { timeout }, async (t) => {
    assert.equal(spawnSync("npx", ["--offline", "cairn-physics-assets"], { cwd: project }).status, 2);
    run("npx", "--offline", "cairn-physics-assets", "site/cairn");
    const code = examples[0]
        .replace('"cairn-physics"', '"/cairn/dist/index.js"')
        .replace("loadCairn()", 'loadCairn({ variant: "simd" })');
    write(
        "site/index.html",
        `<link rel="icon" href="data:,"><script type="module">${code}; console.log("done")</script>`,
    );
    const server = await serve({ folder: join(project, "site") });
    t.after(() => server.close());
    assert.match(await outputOf(server.url), printed[0]);

    const bytes = server.requests.reduce(
        (sum, path) => sum + gzipSync(readFileSync(join(project, "site", path))).length,
        0,
    );
    t.diagnostic(`the page and all that it fetched: ${bytes} bytes with gzip`);
    assert.ok(bytes <= 700_000);
    assert.equal(readdirSync(join(project, "site/cairn/assets")).length, 9);
});
