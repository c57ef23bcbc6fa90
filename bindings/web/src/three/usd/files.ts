/** The files of a stage: at URLs, in packages, or given by the application. */
import { unzipSync } from "three/addons/libs/fflate.module.js";

import { CairnError, messageOf } from "../../errors.js";
import { locate, shown } from "../../runtime/files.js";
import { contentsOf, type FileSource, isPlace, read, resolve } from "../../runtime/sources.js";
import { readCrate } from "./crate.js";
import type { PrimSpec } from "./layer.js";
import { readText } from "./text.js";

export interface FileOptions {
    /** For bytes: the URL or path that they came from, beside which the files that they name are. */
    base?: string | URL;
    /** Lets it read files outside its own folder. Other hosts are never asked. */
    allowOutsideFolder?: boolean;
    /** Files that it may name, as a user picks them. They are found by their names, whatever their folders. */
    files?: readonly File[];
}

export interface Layer {
    root: PrimSpec;
    url: URL;
}

/** The scheme of files that have no URL: given bytes, and what is in a package. */
const inMemory = "memory:";

function nameIn(url: URL): string {
    return decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
}

function urlOf(asset: string, from: URL): URL {
    return new URL(asset.replaceAll("\\", "/").replace(/[%#?]/g, encodeURIComponent), from);
}

export class Files {
    readonly #unpacked = new Map<string, Uint8Array>();
    readonly #layers = new Map<string, Promise<Layer>>();
    readonly #base: URL | undefined;

    constructor(
        private readonly source: FileSource,
        private readonly options: FileOptions,
    ) {
        const place = isPlace(source) ? source : options.base;
        this.#base = place === undefined ? place : locate(place);
    }

    async rootLayer(): Promise<Layer> {
        const url =
            this.#base && URL.canParse(".", this.#base.href) ? this.#base : new URL(`${inMemory}/given/`);
        const name = this.#base ? shown(this.#base) : ((this.source as File).name ?? "the file");
        const layer = this.#parse(await contentsOf("loadUsd", this.source), url, name);
        this.#layers.set(url.href, Promise.resolve(layer));
        return layer;
    }

    async layer(asset: string, from: Layer): Promise<Layer> {
        const url = urlOf(asset, from.url);
        const layer =
            this.#layers.get(url.href) ??
            this.bytes(asset, from).then((bytes) => this.#parse(bytes, url, asset));
        this.#layers.set(url.href, layer);
        return layer;
    }

    async bytes(asset: string, from: Layer): Promise<Uint8Array> {
        const url = urlOf(asset, from.url);
        const given =
            this.#unpacked.get(url.href) ?? this.options.files?.find(({ name }) => name === nameIn(url));
        if (given) return contentsOf("loadUsd", given);
        if (url.protocol === inMemory)
            throw new CairnError("invalidFile", `it needs "${asset}", which did not come with it`);
        return read(await resolve(url.href, this.#base, this.options.allowOutsideFolder ?? false));
    }

    #parse(bytes: Uint8Array, url: URL, name: string): Layer {
        const startsWith = (magic: string): boolean =>
            String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;
        try {
            if (startsWith("PK")) [bytes, url] = this.#unpack(bytes);
            return {
                root: startsWith("PXR-USDC") ? readCrate(bytes) : readText(new TextDecoder().decode(bytes)),
                url,
            };
        } catch (cause) {
            throw new CairnError("invalidFile", `${name} cannot be read: ${messageOf(cause)}`, {}, { cause });
        }
    }

    /** Returns its first file, which is its root layer. */
    #unpack(zip: Uint8Array): [Uint8Array, URL] {
        const folder = new URL(`${inMemory}/package${this.#unpacked.size}/`);
        const entries = Object.entries(unzipSync(zip)).map(([path, bytes]): [Uint8Array, URL] => [
            bytes,
            urlOf(path, folder),
        ]);
        if (entries.length === 0) throw new Error("the package is empty");
        for (const [bytes, url] of entries) this.#unpacked.set(url.href, bytes);
        return entries[0];
    }
}
