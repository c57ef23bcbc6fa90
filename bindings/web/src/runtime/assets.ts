/** The package's files, each checked to be from the build that this code was generated with. */
import { CairnError, messageOf } from "../errors.js";
import { identity } from "../generated/identity.js";
import { locate, open, shown } from "./files.js";
import type { LoaderSettings } from "./instance.js";

/** Bundlers look for just this form, and then carry the file along. */
const packaged = {
    "manifest.json": () => new URL("../../assets/manifest.json", import.meta.url),
    "shaders.json": () => new URL("../../assets/shaders.json", import.meta.url),
    "simd.js": () => new URL("../../assets/simd.js", import.meta.url),
    "simd.wasm": () => new URL("../../assets/simd.wasm", import.meta.url),
    "simd-gameplay.wasm": () => new URL("../../assets/simd-gameplay.wasm", import.meta.url),
    "simd-scenes.wasm": () => new URL("../../assets/simd-scenes.wasm", import.meta.url),
    "threads.js": () => new URL("../../assets/threads.js", import.meta.url),
    "threads.wasm": () => new URL("../../assets/threads.wasm", import.meta.url),
    "threads-scenes.wasm": () => new URL("../../assets/threads-scenes.wasm", import.meta.url),
};

export type AssetName = keyof typeof packaged;

export interface Manifest {
    format: number;
    version: string;
    /** A digest of the assets. */
    build: string;
    /** A digest of the calls and their types. */
    abi: string;
    files: Record<string, { bytes: number; sha256: string }>;
}

const manifestFormat = 1;

function checkSame(what: string, found: unknown, wanted: unknown): void {
    if (found === wanted) return;
    throw new Error(
        `its ${what} is ${JSON.stringify(found) ?? "missing"}, but this code needs ${JSON.stringify(wanted)}; ` +
            "run `npx cairn-physics-assets` again, and clear any cache",
    );
}

export function checkManifest(manifest: Partial<Manifest> | null): Manifest {
    checkSame("format", manifest?.format, manifestFormat);
    checkSame("ABI", manifest?.abi, identity.abi);
    checkSame("build", manifest?.build, identity.build);
    for (const name of Object.keys(packaged)) {
        if (name !== "manifest.json" && !manifest?.files?.[name]) throw new Error(`it does not list ${name}`);
    }
    return manifest as Manifest;
}

export class Assets {
    readonly #folder: URL | undefined;

    /** Without a folder, they are where the package or the bundler put them. */
    constructor(folder: string | URL | undefined) {
        if (folder === undefined) return;
        this.#folder = new URL(locate(folder));
        if (!this.#folder.pathname.endsWith("/")) this.#folder.pathname += "/";
    }

    urlOf(name: AssetName): URL {
        return this.#folder ? new URL(name, this.#folder) : packaged[name]();
    }

    manifest(): Promise<Manifest> {
        return this.#load("manifest.json", async (url) => checkManifest(await (await open(url)).json()));
    }

    shaders(): Promise<Record<string, string>> {
        return this.#load("shaders.json", async (url) => {
            const file = await (await open(url)).json();
            checkSame("build", file?.build, identity.build);
            return file.shaders;
        });
    }

    loader(name: AssetName): Promise<(settings: LoaderSettings) => Promise<unknown>> {
        return this.#load(name, async (url) => {
            const script = await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
            checkSame("build", script.build, identity.build);
            return script.default;
        });
    }

    module(name: AssetName): Promise<WebAssembly.Module> {
        return this.#load(name, async (url) => {
            const response = await open(url);
            const module = await (response.headers.get("content-type") === "application/wasm"
                ? WebAssembly.compileStreaming(response)
                : WebAssembly.compile(await response.arrayBuffer()));
            const [stamp] = WebAssembly.Module.customSections(module, "cairn");
            checkSame("build", stamp && new TextDecoder().decode(stamp), identity.build);
            return module;
        });
    }

    async #load<T>(name: AssetName, read: (url: URL) => Promise<T>): Promise<T> {
        let place: string = name;
        try {
            const url = this.urlOf(name);
            place = shown(url);
            return await read(url);
        } catch (cause) {
            throw new CairnError(
                "invalidAssets",
                `cannot use ${place}: ${messageOf(cause)}`,
                { url: place },
                { cause },
            );
        }
    }
}
