/** Chromium, and a server on the loopback address for it. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const packageFolder = fileURLToPath(new URL("../..", import.meta.url));

export const isLarge = Boolean(process.env.CAIRN_TEST_LARGE || process.env.CAIRN_TEST_GPU);

const types = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
};

const imports = {
    "cairn-physics": "/dist/index.js",
    "cairn-physics/three": "/dist/three/index.js",
    three: "/node_modules/three/build/three.module.js",
    "three/webgpu": "/node_modules/three/build/three.webgpu.js",
    "three/tsl": "/node_modules/three/build/three.tsl.js",
    "three/addons/": "/node_modules/three/examples/jsm/",
    "@dimforge/rapier3d-simd-compat": "/node_modules/@dimforge/rapier3d-simd-compat/dist/rapier.mjs",
    "jolt-physics": "/node_modules/jolt-physics/dist/jolt-physics.wasm-compat.js",
    "jolt-physics/wasm-compat-multithread":
        "/node_modules/jolt-physics/dist/jolt-physics.multithread.wasm-compat.js",
};
const blankPage = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="importmap">${JSON.stringify({ imports })}</script>`;

/** Serves a folder, and at /blank.html a page that can import the package. `alter` may replace a file's bytes. */
export async function serve({ folder = packageFolder, isolated = false, alter = (_, bytes) => bytes } = {}) {
    const requests = [];
    const server = createServer(async (request, response) => {
        const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname)).replace(
            /\/$/,
            "/index.html",
        );
        requests.push(path);
        if (isolated) {
            response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
            response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
        }
        const file =
            path === "/blank.html" ? blankPage : await readFile(join(folder, path)).catch(() => undefined);
        const bytes = await alter(path, file, request);
        response.writeHead(bytes === undefined ? 404 : 200, {
            "Content-Type": types[extname(path)] ?? "application/octet-stream",
        });
        response.end(bytes);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return {
        url: `http://127.0.0.1:${server.address().port}`,
        requests,
        close() {
            server.closeAllConnections();
            server.close();
        },
    };
}

/** `CAIRN_CHROMIUM` names the program, and `CAIRN_TEST_GPU=1` has it use a real GPU and not SwiftShader. */
export function launch() {
    const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
    const executablePath = process.env.CAIRN_CHROMIUM ?? onPath.find(existsSync);
    if (!executablePath) throw new Error("chromium is not on PATH: run `scripts/setup browser`");
    const gpu = process.env.CAIRN_TEST_GPU
        ? ["--use-angle=vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist"]
        : ["--use-vulkan=swiftshader", "--use-angle=swiftshader"];
    const offline = [
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ];
    const args = [
        "--enable-unsafe-webgpu",
        "--enable-features=Vulkan",
        "--disable-gpu-watchdog",
        ...gpu,
        ...offline,
    ];
    return chromium.launch({ executablePath, args });
}

/** `page.problems` gathers its uncaught errors, and the warnings that WebGPU and three.js print. */
export async function visit(browser, url, viewport = { width: 320, height: 240 }) {
    const page = await browser.newPage({ viewport });
    page.problems = [];
    page.on("pageerror", (error) => page.problems.push(error.stack));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !/GPU stall/.test(message.text()))
            page.problems.push(message.text());
    });
    await page.goto(url);
    return page;
}

/** The number and the centre of the pixels in which one of red, green and blue is well above the other two. */
export async function patchOf(page, channel, clip) {
    const { data, width } = PNG.sync.read(await page.screenshot({ clip }));
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < data.length / 4; i++) {
        const [own, ...others] = [0, 1, 2].map((k) => data[4 * i + ((channel + k) % 3)]);
        if (own < Math.max(...others) + 60) continue;
        count++;
        x += (i % width) + 0.5;
        y += Math.floor(i / width) + 0.5;
    }
    return { count, x: x / count, y: y / count };
}

/** How many pixels are far from grey. */
export async function countColored(page, clip) {
    const { data } = PNG.sync.read(await page.screenshot({ clip }));
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
        const pixel = data.subarray(i, i + 3);
        if (Math.max(...pixel) - Math.min(...pixel) >= 60) count++;
    }
    return count;
}
