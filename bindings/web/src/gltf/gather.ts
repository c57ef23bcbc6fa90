/** The module opens no files, so a glTF file is handed to it with all that it names inside it. */
import { CairnError, messageOf } from "../errors.js";
import { locate, open, shown } from "../runtime/files.js";
import { node } from "../runtime/platform.js";
import { dataUri, pack, unpack } from "./container.js";

export type GltfSource = string | URL | Blob | ArrayBuffer | Uint8Array;

async function read(url: URL): Promise<Uint8Array> {
    try {
        return new Uint8Array(await (await open(url)).arrayBuffer());
    } catch (cause) {
        const place = shown(url);
        throw new CairnError(
            "invalidFile",
            `cannot read ${place}: ${messageOf(cause)}`,
            { url: place },
            { cause },
        );
    }
}

/** Follows symbolic links, so that one cannot lead outside. */
async function real(url: URL): Promise<string> {
    if (url.protocol !== "file:" || !node) return url.href;
    const path = await node.fs.realpath(url).catch(() => undefined);
    return path ? node.url.pathToFileURL(path).href + (url.href.endsWith("/") ? "/" : "") : url.href;
}

async function resolve(uri: string, base: URL | undefined, mayLeave: boolean): Promise<URL> {
    const refuse = (problem: string): CairnError =>
        new CairnError("invalidFile", `the file names "${uri}", ${problem}`);
    if (!base || !URL.canParse(".", base.href)) throw refuse("but came with no `base` to find that from");
    const path = uri.replaceAll("\\", "/");
    if (!URL.canParse(path, base.href)) throw refuse("which is not a URL");
    const url = new URL(path, base);
    if (url.protocol !== base.protocol || url.host !== base.host)
        throw refuse("but other hosts are never asked");
    if (!mayLeave && (/%2f|%5c/i.test(path) || !(await real(url)).startsWith(await real(new URL(".", base)))))
        throw refuse("which leaves the file's folder; that needs allowOutsideFolder");
    return url;
}

async function contentsOf(source: unknown): Promise<Uint8Array> {
    if (source instanceof Uint8Array) return source;
    if (source instanceof ArrayBuffer) return new Uint8Array(source);
    if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
    throw new CairnError("invalidArgument", "Cairn.loadGltf: source must be a URL, a path, a Blob or bytes");
}

export async function gatherGltf(
    source: GltfSource,
    base: string | URL | undefined,
    mayLeave: boolean,
): Promise<Uint8Array> {
    const isPlace = typeof source === "string" || source instanceof URL;
    const file = await (isPlace ? read(locate(source)) : contentsOf(source));
    const place = isPlace ? source : base;

    const container = unpack(file);
    const { buffers, images } = container?.json ?? {};
    const named = (list: unknown): { uri: string }[] =>
        Array.isArray(list)
            ? list.filter((each) => typeof each?.uri === "string" && !/^data:/i.test(each.uri))
            : [];
    if (!container || named(buffers).length + named(images).length === 0) return file;

    const inline = async (entry: { uri: string }): Promise<void> => {
        entry.uri = dataUri(
            await read(await resolve(entry.uri, place === undefined ? place : locate(place), mayLeave)),
        );
    };
    // An image that cannot be had keeps its name, and the engine notes that it is missing.
    await Promise.all([
        ...named(buffers).map(inline),
        ...named(images).map((image) => inline(image).catch(() => {})),
    ]);
    return pack(container);
}
