/** A glTF file as its JSON and its binary chunk. The engine checks the contents. */

export interface GltfJson {
    buffers?: { uri?: unknown; byteLength?: number; extensions?: unknown }[];
    images?: { uri?: unknown }[];
}

export interface Container<Json = GltfJson> {
    json: Json;
    /** In a .glb, all that follows the JSON chunk. */
    rest?: Uint8Array;
}

const magic = 0x46546c67;
const jsonChunk = 0x4e4f534a;
const headersSize = 20;

/** Nothing, if it is too damaged to take apart. */
export function unpack(file: Uint8Array): Container | undefined {
    try {
        const header = new DataView(file.buffer, file.byteOffset, file.byteLength);
        const isBinary = header.getUint32(0, true) === magic;
        if (isBinary && (header.getUint32(4, true) !== 2 || header.getUint32(8, true) > file.length))
            return undefined;
        const end = isBinary ? headersSize + header.getUint32(12, true) : file.length;
        const json = JSON.parse(new TextDecoder().decode(file.slice(isBinary ? headersSize : 0, end)));
        return {
            json: Object(json),
            rest: isBinary ? file.subarray(end, header.getUint32(8, true)) : undefined,
        };
    } catch {
        return undefined;
    }
}

export function pack({ json, rest }: Container<unknown>): Uint8Array {
    const text = new TextEncoder().encode(JSON.stringify(json));
    if (!rest) return text;
    const size = 4 * Math.ceil(text.length / 4);
    const file = new Uint8Array(headersSize + size + rest.length);
    new Uint32Array(file.buffer, 0, 5).set([magic, 2, file.length, size, jsonChunk]);
    file.fill(" ".charCodeAt(0), headersSize, headersSize + size).set(text, headersSize);
    file.set(rest, headersSize + size);
    return file;
}

export function dataUri(bytes: Uint8Array): string {
    // A multiple of 3, so that the pieces need no padding.
    const piece = 3 * 4096;
    let text = "data:application/octet-stream;base64,";
    for (let at = 0; at < bytes.length; at += piece)
        text += btoa(String.fromCharCode(...bytes.subarray(at, at + piece)));
    return text;
}
