/** Reads from URLs, and in Node from files. */
import { node } from "./platform.js";

/** A relative one starts from the page, or in Node from the working directory. */
export function locate(place: string | URL): URL {
    if (place instanceof URL) return place;
    if (typeof location !== "undefined") return new URL(place, location.href);
    return node && !/^[a-z][a-z0-9+.-]+:/i.test(place) ? node.url.pathToFileURL(place) : new URL(place);
}

export async function open(url: URL, init?: RequestInit): Promise<Response> {
    if (url.protocol === "file:" && node) return new Response(await node.fs.readFile(url));
    const response = await fetch(url, init);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
}

export function shown(url: URL): string {
    return url.protocol === "data:" ? "a data URL" : url.href;
}
