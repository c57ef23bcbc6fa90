/** The files that an application gives, and those that they name. */
import { CairnError, messageOf } from "../errors.js";
import { locate, open, shown } from "./files.js";
import { node } from "./platform.js";

export type FileSource = string | URL | Blob | ArrayBuffer | Uint8Array;

export async function read(url: URL): Promise<Uint8Array> {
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

/** Where a file that another names is, if it may be read. */
export async function resolve(uri: string, base: URL | undefined, mayLeave: boolean): Promise<URL> {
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

export function isPlace(source: FileSource): source is string | URL {
    return typeof source === "string" || source instanceof URL;
}

export async function contentsOf(call: string, source: FileSource): Promise<Uint8Array> {
    if (isPlace(source)) return read(locate(source));
    if (source instanceof Uint8Array) return source;
    if (source instanceof ArrayBuffer) return new Uint8Array(source);
    if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
    throw new CairnError("invalidArgument", `${call}: source must be a URL, a path, a Blob or bytes`);
}
