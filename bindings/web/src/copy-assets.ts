#!/usr/bin/env node
/** The command `cairn-physics-assets`. */
import { createHash } from "node:crypto";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { messageOf } from "./errors.js";
import { checkManifest } from "./runtime/assets.js";

const usage = `Usage: cairn-physics-assets FOLDER

Copies Cairn into a folder that a web server offers, and replaces an earlier copy.
  Without a bundler:  import { loadCairn } from "/FOLDER/dist/index.js"
  With one that does not carry assets along:  loadCairn({ assets: "/FOLDER/assets" })`;

async function copyTo(folder: string): Promise<void> {
    const assets = new URL("../assets/", import.meta.url);
    const manifest = await readFile(new URL("manifest.json", assets));
    const files = new Map<string, Buffer>();
    for (const [name, { sha256 }] of Object.entries(checkManifest(JSON.parse(manifest.toString())).files)) {
        const contents = await readFile(new URL(name, assets));
        if (createHash("sha256").update(contents).digest("hex") !== sha256)
            throw new Error(`the package's ${name} is damaged: install cairn-physics again`);
        files.set(name, contents);
    }
    files.set("manifest.json", manifest);

    await mkdir(join(folder, "assets"), { recursive: true });
    const isForBrowsers = (path: string): boolean => !/\.d\.ts$|copy-assets\.js$/.test(path);
    await cp(new URL(".", import.meta.url), join(folder, "dist"), { recursive: true, filter: isForBrowsers });
    for (const [name, contents] of files) await writeFile(join(folder, "assets", name), contents);
}

async function main(): Promise<number> {
    let folders: string[];
    try {
        const parsed = parseArgs({
            allowPositionals: true,
            options: { help: { type: "boolean", short: "h" } },
        });
        if (parsed.values.help) return (console.log(usage), 0);
        folders = parsed.positionals;
        if (folders.length !== 1 || folders[0] === "") throw new Error("name one folder");
    } catch (error) {
        return (console.error(`cairn-physics-assets: ${messageOf(error)}\n\n${usage}`), 2);
    }
    try {
        await copyTo(folders[0]);
        return (console.log(`Copied Cairn to ${folders[0]}`), 0);
    } catch (error) {
        return (console.error(`cairn-physics-assets: ${messageOf(error)}`), 1);
    }
}

process.exitCode = await main();
