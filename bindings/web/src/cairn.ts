import { CairnError, messageOf } from "./errors.js";
import { CairnCalls, type GltfOptions, type SceneDesc } from "./generated/api.js";
import { identity } from "./generated/identity.js";
import { gatherGltf } from "./gltf/gather.js";
import { requestDevice } from "./gpu/request.js";
import type { Engine } from "./runtime/engine.js";
import { Tie } from "./runtime/objects.js";
import type { Capabilities } from "./runtime/platform.js";
import type { FileSource } from "./runtime/sources.js";
import { isGpuDevice } from "./wire/references.js";

/**
 * - `webgpu` simulates on the GPU.
 * - `threads` simulates in WebAssembly with SIMD, on several threads. A page must be cross-origin isolated.
 * - `simd` does so on the caller's thread, and gives the same bits.
 */
export type Variant = "webgpu" | "threads" | "simd";

/** @internal */
export interface Start {
    engine: Engine;
    variant: Variant;
    threads: number;
    /** Those that Cairn requested for itself. */
    ownDevices: GPUDevice[];
}

interface Choice {
    requested: "auto" | Variant | readonly Variant[];
    /** Why each variant before this one was passed over. */
    reasons: Partial<Record<Variant, string>>;
    capabilities: Capabilities;
}

export interface Diagnostics extends Choice {
    variant: Variant;
    threads: number;
    version: string;
    /** A digest of the package's assets. */
    build: string;
    /** A digest of the calls between JavaScript and WebAssembly. */
    abi: string;
    /** The parts of the module that have been downloaded. */
    parts: ("core" | "gameplay" | "scenes")[];
    /** WebAssembly's memory, which only grows. */
    heapBytes: number;
    destroyed: boolean;
}

export interface LoadGltfOptions extends GltfOptions {
    /** For a file that is given as bytes: its URL, or its folder's with a last slash. */
    base?: string | URL;
}

/** An instance of the engine, from `loadCairn`. It makes worlds and geometry. */
export class Cairn extends CairnCalls {
    readonly #start: Start;
    readonly #choice: Choice;

    /** @internal */
    constructor(start: Start, choice: Choice) {
        super(start && new Tie(start.engine, CairnCalls, "Cairn", 0));
        this.#start = start;
        this.#choice = choice;
    }

    get variant(): Variant {
        return this.#start.variant;
    }

    /** Where the variant `webgpu` makes its worlds, and where any publishes them. A renderer may share it. */
    get device(): GPUDevice | undefined {
        return this.#start.engine.gpu.defaultDevice;
    }

    /**
     * Changes `device`, as after its loss. Without an argument it requests a new one. Worlds stay where they are.
     */
    async replaceDevice(device?: GPUDevice): Promise<GPUDevice> {
        if (this.destroyed) throw new CairnError("destroyed", "this instance of Cairn has been destroyed");
        if (device !== undefined && !isGpuDevice(device))
            throw new CairnError("invalidArgument", "Cairn.replaceDevice: device must be a GPUDevice");
        try {
            if (!device) this.#start.ownDevices.push((device = await requestDevice(true)));
        } catch (cause) {
            throw new CairnError(
                "deviceUnavailable",
                `Cairn.replaceDevice: ${messageOf(cause)}`,
                {},
                { cause },
            );
        }
        return (this.#start.engine.gpu.defaultDevice = device);
    }

    /**
     * Downloads the code of vehicles, characters, distance fields, voxels, destruction, deformables, particles, wind
     * and heat. It must come before their first use.
     */
    loadGameplay(): Promise<void> {
        return this.#start.engine.load("gameplay");
    }

    /** Reads a .gltf or .glb, and the files that it names. In Node, a string may be a path. */
    async loadGltf(source: FileSource, options: LoadGltfOptions = {}): Promise<SceneDesc> {
        const { base, ...rest } = options;
        return this.parseGltf(await gatherGltf(source, base, rest.allowOutsideFolder === true), rest);
    }

    diagnostics(): Diagnostics {
        const { engine, variant, threads } = this.#start;
        return {
            ...structuredClone(this.#choice),
            variant,
            threads,
            ...identity,
            parts: [...engine.parts],
            heapBytes: engine.isDestroyed ? 0 : engine.heap.bytes.length,
            destroyed: engine.isDestroyed,
        };
    }

    /** Ends its threads and all that it made, and its GPUDevice if it requested that. */
    override destroy(): void {
        this.#start.engine.destroy();
        for (const device of this.#start.ownDevices) device.destroy();
    }
}
