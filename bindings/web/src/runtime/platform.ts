/** What this JavaScript host can do. */

export interface Capabilities {
    /** WebAssembly, with SIMD, exceptions and atomics. Every variant needs it. */
    webAssembly: boolean;
    /** `SharedArrayBuffer`, which a page has only if it is cross-origin isolated. */
    sharedMemory: boolean;
    cores: number;
    /** `navigator.gpu`. It may still have no adapter. */
    webgpu: boolean;
    /** WebAssembly's promise integration (JSPI), with which a call can wait for the GPU. */
    suspension: boolean;
}

export interface Suspension {
    Suspending: new (wait: (...values: never[]) => unknown) => unknown;
    promising(exported: (...values: never[]) => unknown): unknown;
}

export function suspension(): Suspension | undefined {
    return "Suspending" in WebAssembly ? (WebAssembly as unknown as Suspension) : undefined;
}

/** @internal Fetched at run time, since a bundler would try to follow an import. */
export const node =
    typeof process === "object" && typeof process.getBuiltinModule === "function"
        ? {
              fs: process.getBuiltinModule("node:fs/promises"),
              os: process.getBuiltinModule("node:os"),
              url: process.getBuiltinModule("node:url"),
          }
        : undefined;

/** A module of one function: `try i32.const 0; i8x16.splat; drop; atomic.fence; catch_all end`. */
const probe = [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 4, 1, 0x60, 0, 0],
    [3, 2, 1, 0],
    [10, 16, 1, 14, 0, 0x06, 0x40, 0x41, 0, 0xfd, 0x0f, 0x1a, 0xfe, 3, 0, 0x19, 0x0b, 0x0b],
];

export function probeCapabilities(): Capabilities {
    const webAssembly = typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(probe.flat()));
    const navigator = globalThis.navigator as Navigator | undefined;
    return {
        webAssembly,
        sharedMemory: typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false,
        cores: navigator?.hardwareConcurrency ?? node?.os.availableParallelism() ?? 1,
        webgpu: navigator?.gpu !== undefined,
        suspension: webAssembly && suspension() !== undefined,
    };
}
