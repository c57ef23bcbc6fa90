/** The module opens no files, so a glTF file is handed to it with all that it names inside it. */
import { locate } from "../runtime/files.js";
import { contentsOf, type FileSource, isPlace, read, resolve } from "../runtime/sources.js";
import { dataUri, pack, unpack } from "./container.js";

export async function gatherGltf(
    source: FileSource,
    base: string | URL | undefined,
    mayLeave: boolean,
): Promise<Uint8Array> {
    const file = await contentsOf("Cairn.loadGltf", source);
    const place = isPlace(source) ? source : base;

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
