/** Picks a variant, and starts it. */
import { Cairn, type Start, type Variant } from "./cairn.js";
import { CairnError, messageOf } from "./errors.js";
import { refuseSoftware, requestDevice } from "./gpu/request.js";
import { Assets } from "./runtime/assets.js";
import { Engine } from "./runtime/engine.js";
import { instantiate } from "./runtime/instance.js";
import { type Capabilities, probeCapabilities } from "./runtime/platform.js";
import { isGpuDevice } from "./wire/references.js";

export interface LoadOptions {
    /**
     * `"auto"` takes the first of `"webgpu"`, `"threads"` and `"simd"` that works, but no GPU that is emulated.
     * A list is tried in its order, and one name demands that variant.
     */
    variant?: "auto" | Variant | readonly Variant[];
    /** The application's, to simulate on and to publish to. Without it, `"webgpu"` requests one. */
    device?: GPUDevice;
    /** For `"threads"`, the caller's included. By default one for each core, up to 8. */
    threads?: number;
    /** Where `npx cairn-physics-assets` put the files. Node and bundlers find them without it. */
    assets?: string | URL;
    /** How long a GPU or the threads may take to start, in milliseconds. By default 10,000. */
    timeout?: number;
}

const variants: readonly Variant[] = ["webgpu", "threads", "simd"];
const mostThreads = 64;

function checkOptions(options: LoadOptions): readonly Variant[] {
    const require = (holds: boolean, argument: string, problem: string): void => {
        if (!holds)
            throw new CairnError("invalidArgument", `loadCairn: ${argument} ${problem}`, { argument });
    };
    require(typeof options === "object" && options !== null, "options", "must be an object");
    const { variant = "auto", device, threads = 2, assets = "", timeout = 1, ...rest } = options;
    for (const name of Object.keys(rest)) require(false, name, "is not an option");
    const wanted = variant === "auto" ? variants : [variant].flat();
    const known = wanted.length > 0 && wanted.every((each) => variants.includes(each));
    require(known, "variant", 'must be "auto", "webgpu", "threads", "simd", or a list of the last three');
    require(device === undefined || isGpuDevice(device), "device", "must be a GPUDevice");
    require(Number.isInteger(threads) &&
        threads >= 1 &&
        threads <= mostThreads, "threads", "must be from 1 to 64");
    require(typeof assets === "string" || assets instanceof URL, "assets", "must be a string or a URL");
    require(timeout > 0 && timeout < 2 ** 31, "timeout", "must be a number of milliseconds above 0");
    return wanted;
}

/** What rules the variant out before anything is downloaded. */
function obstacleTo(variant: Variant, can: Capabilities, options: LoadOptions): string | undefined {
    if (!can.webAssembly) return "this host lacks WebAssembly with SIMD, exceptions and atomics";
    if (variant === "webgpu" && !can.webgpu)
        return "this host has no WebGPU, which a page has only if it is secure";
    if (variant === "webgpu" && !can.suspension)
        return "this host lacks WebAssembly's promise integration (JSPI)";
    if (variant === "threads" && !can.sharedMemory) {
        return (
            "the page is not cross-origin isolated: serve it with Cross-Origin-Opener-Policy: same-origin and " +
            "Cross-Origin-Embedder-Policy: require-corp"
        );
    }
    if (variant === "threads" && options.variant !== variant && (options.threads ?? can.cores) < 2)
        return "there would be only one thread";
    return undefined;
}

async function start(
    variant: Variant,
    assets: Assets,
    can: Capabilities,
    options: LoadOptions,
): Promise<Start> {
    const { timeout = 10_000 } = options;
    const timers: ReturnType<typeof setTimeout>[] = [];
    const deadline = (): Promise<never> =>
        new Promise((_, reject) => {
            timers.push(
                setTimeout(() => reject(new Error(`it did not start within ${timeout} ms`)), timeout),
            );
        });

    const onGpu = variant === "webgpu";
    const threads = variant === "threads" ? (options.threads ?? Math.min(can.cores, 8)) : 1;
    let ownDevice: GPUDevice | undefined;
    try {
        const allowSoftware = (options.variant ?? "auto") !== "auto";
        if (onGpu && options.device && !allowSoftware) refuseSoftware(options.device.adapterInfo);
        if (onGpu && !options.device)
            ownDevice = await Promise.race([requestDevice(allowSoftware), deadline()]);

        const engine = new Engine(onGpu ? await assets.shaders() : undefined);
        engine.gpu.defaultDevice = options.device ?? ownDevice;
        const module = variant === "threads" ? variant : "simd";
        engine.start(
            await instantiate(assets, engine.imports(), { module, threads, suspends: onGpu, deadline }),
            threads,
        );
        return { engine, variant, threads, ownDevices: ownDevice ? [ownDevice] : [] };
    } catch (error) {
        ownDevice?.destroy();
        throw error;
    } finally {
        timers.forEach(clearTimeout);
    }
}

/** Loads an instance of the engine. Instances share nothing. */
export async function loadCairn(options: LoadOptions = {}): Promise<Cairn> {
    const wanted = checkOptions(options);
    const capabilities = probeCapabilities();
    const assets = new Assets(options.assets);
    await assets.manifest();

    const reasons: Record<string, string> = {};
    let cause: unknown;
    for (const variant of wanted) {
        let cairn: Cairn | undefined;
        try {
            const obstacle = obstacleTo(variant, capabilities, options);
            if (obstacle) throw new Error(obstacle);
            const started = await start(variant, assets, capabilities, options);
            cairn = new Cairn(started, { requested: options.variant ?? "auto", reasons, capabilities });
            // This finds a device whose limits are too low.
            cairn.createWorld().destroy();
            return cairn;
        } catch (error) {
            cairn?.destroy();
            reasons[variant] = messageOf((cause = error));
        }
    }
    const listed = Object.entries(reasons).map(([variant, reason]) => `${variant}: ${reason}`);
    throw new CairnError("noVariant", `Cairn cannot start. ${listed.join("; ")}`, { reasons }, { cause });
}
