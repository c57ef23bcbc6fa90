/** Starts one of the two WebAssembly modules, through the loader that Emscripten wrote for it. */
import type { Assets } from "./assets.js";
import { Heap } from "./heap.js";
import { node, type Suspension, suspension } from "./platform.js";

export type Imports = Record<string, (...values: never[]) => unknown>;

/** The module is downloaded in these, each of which needs those before it. */
export type Part = "core" | LatePart;
export type LatePart = "gameplay" | "scenes";

export interface Exports {
    malloc(size: number): number;
    free(address: number): void;
    cairn_start(threads: number, webgpu: number): void;
    cairn_start_gameplay(): void;
    cairn_start_scenes(): void;
    cairn_call(number: number, slots: number): void;
    cairn_forget(object: number): void;
    cairn_report_loss(device: number, reason: number): void;
}

export interface Instance {
    exports: Exports;
    heap: Heap;
    /** `cairn_call`, but `host_wait` may suspend it. */
    suspendableCall(number: number, slots: number): Promise<void>;
    /** The function that it gives puts the part's code in place. */
    download(part: LatePart): Promise<() => Promise<unknown>>;
    stopThreads(): void;
}

/** What Emscripten's loader reads, and then adds to. */
export interface LoaderSettings {
    helpers: number;
    mainScriptUrlOrBlob: string;
    printErr(text: string): void;
    instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): object;
    wasmMemory?: WebAssembly.Memory;
    PThread?: { unusedWorkers: EventTarget[]; terminateAllThreads(): void };
}

export interface InstanceOptions {
    module: "simd" | "threads";
    threads: number;
    suspends: boolean;
    /** Rejects when it is time to give up. */
    deadline: () => Promise<never>;
}

function withImports(provided: WebAssembly.Imports, ours: Imports, jspi?: Suspension): WebAssembly.Imports {
    const wait = jspi ? new jspi.Suspending(ours.host_wait) : ours.host_wait;
    return { ...provided, env: { ...provided.env, ...ours, host_wait: wait as WebAssembly.ImportValue } };
}

export async function instantiate(
    assets: Assets,
    ours: Imports,
    options: InstanceOptions,
): Promise<Instance> {
    const name = options.module;
    const [load, module] = await Promise.all([assets.loader(`${name}.js`), assets.module(`${name}.wasm`)]);
    const jspi = options.suspends ? suspension() : undefined;
    const script = assets.urlOf(`${name}.js`);

    let instance!: WebAssembly.Instance;
    let fail!: (error: unknown) => void;
    const failure = new Promise<never>((_, reject) => (fail = reject));
    const settings: LoaderSettings = {
        helpers: options.threads - 1,
        mainScriptUrlOrBlob:
            script.protocol === "file:" && node ? node.url.fileURLToPath(script) : script.href,
        printErr(text) {
            // That is all that the loader does about a worker that does not start.
            fail(new Error(text));
            console.error(text);
        },
        instantiateWasm(provided, done) {
            WebAssembly.instantiate(module, withImports(provided, ours, jspi))
                .then((made) => done((instance = made), module))
                .catch(fail);
            return {};
        },
    };
    const stopThreads = (): void => settings.PThread?.terminateAllThreads();
    try {
        await Promise.race([load(settings), failure, options.deadline()]);
    } catch (error) {
        stopThreads();
        throw error;
    }

    const exports = instance.exports as unknown as Exports;
    return {
        exports,
        heap: new Heap(settings.wasmMemory as WebAssembly.Memory, exports),
        suspendableCall: jspi?.promising(exports.cairn_call) as Instance["suspendableCall"],
        async download(part) {
            const file = `${name}-${part}.wasm` as const;
            // Workers run only the first part, so that has the kernels of vehicles and characters already.
            if (file === "threads-gameplay.wasm") return async () => undefined;
            const code = await assets.module(file);
            return () => WebAssembly.instantiate(code, { primary: instance.exports });
        },
        stopThreads,
    };
}
