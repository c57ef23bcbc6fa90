/** The browser's half of the WebGPU device. src/device/webgpu/browser.cpp declares these functions. */
import type { Heap } from "../runtime/heap.js";
import type { Imports } from "../runtime/instance.js";
import type { GpuBridge } from "./bridge.js";
import { Pipeline } from "./pipeline.js";

const computeStage = 4;
const mapForReading = 1;
const bindingTypes: GPUBufferBindingType[] = ["uniform", "storage", "read-only-storage"];

export function isSoftware(info: GPUAdapterInfo): boolean {
    return info.isFallbackAdapter || info.architecture === "swiftshader";
}

export function nameOf(info: GPUAdapterInfo): string {
    return info.description || `${info.vendor} ${info.architecture}`.trim() || "a GPU";
}

function deviceImports(gpu: GpuBridge, heap: () => Heap): Imports {
    const deviceAt = (handle: number): GPUDevice => gpu.get(handle);
    return {
        host_default_device: () => (gpu.defaultDevice ? gpu.handleOf(gpu.defaultDevice) : 0),
        host_limit: (device: number, name: number) =>
            deviceAt(device).limits[heap().readText(name) as keyof GPUSupportedLimits],
        host_has_timestamps: (device: number) => deviceAt(device).features.has("timestamp-query"),
        host_describe(device: number, name: number, room: number) {
            const info = deviceAt(device).adapterInfo;
            heap().writeText(nameOf(info), name, room);
            return isSoftware(info);
        },
        host_work_done: (queue: number) => gpu.expect(queue, gpu.enter(queue).queue.onSubmittedWorkDone()),
        host_outcome: (ticket: number) => gpu.outcomeOf(ticket),
        host_wait: () => gpu.news(),
    };
}

function bufferImports(gpu: GpuBridge, heap: () => Heap): Imports {
    const bufferAt = (handle: number): GPUBuffer => gpu.get(handle);
    return {
        host_buffer: (device: number, size: number, usage: number) =>
            gpu.add(gpu.enter(device).createBuffer({ label: "Cairn", size, usage }), device),
        host_release_buffer: (buffer: number) => gpu.releaseBuffer(buffer),
        wgpuBufferGetSize: (buffer: number) => BigInt(bufferAt(buffer).size),
        wgpuBufferGetUsage: (buffer: number) => BigInt(bufferAt(buffer).usage),
        wgpuQueueWriteBuffer(queue: number, buffer: number, offset: bigint, bytes: number, size: number) {
            const source = heap().bytes.subarray(bytes >>> 0, (bytes >>> 0) + size);
            gpu.enter(queue).queue.writeBuffer(bufferAt(buffer), Number(offset), source);
        },
        host_map(buffer: number, size: number) {
            gpu.enter(buffer);
            return gpu.expect(buffer, bufferAt(buffer).mapAsync(mapForReading, 0, size));
        },
        host_copy_mapped(buffer: number, to: number, size: number) {
            // The application may have destroyed the device since, and with it the mapping.
            if (bufferAt(buffer).mapState !== "mapped") return false;
            heap().bytes.set(new Uint8Array(bufferAt(buffer).getMappedRange(0, size)), to >>> 0);
            return true;
        },
        host_unmap: (buffer: number) => bufferAt(buffer).unmap(),
    };
}

function pipelineImports(gpu: GpuBridge, heap: () => Heap, shaders: Record<string, string>): Imports {
    const uncompiled = new Set<Pipeline>();
    const rows = (address: number, count: number, width: number): Float64Array[] =>
        Array.from({ length: count }, (_, row) => {
            const first = (address >>> 0) / 8 + row * width;
            return heap().slots.subarray(first, first + width);
        });
    return {
        host_shader(device: number, kernel: number) {
            const label = heap().readText(kernel);
            return gpu.add(gpu.enter(device).createShaderModule({ label, code: shaders[label] }), device);
        },
        host_group_layout(device: number, bindings: number, count: number) {
            const entries = rows(bindings, count, 3).map(([binding, type, minBindingSize]) => ({
                binding,
                visibility: computeStage,
                buffer: { type: bindingTypes[type], minBindingSize },
            }));
            return gpu.add(gpu.enter(device).createBindGroupLayout({ entries }), device);
        },
        host_pipeline_layout: (device: number, group: number) =>
            gpu.add(gpu.enter(device).createPipelineLayout({ bindGroupLayouts: [gpu.get(group)] }), device),
        host_pipeline(device: number, layout: number, shader: number, entryPoint: number, threads: number) {
            const module = gpu.get<GPUShaderModule>(shader);
            const constants: Record<string, number> = threads === 0 ? {} : { group_threads: threads };
            const compute = { module, entryPoint: heap().readText(entryPoint), constants };
            const descriptor = { label: module.label, layout: gpu.get<GPUPipelineLayout>(layout), compute };
            return gpu.add(new Pipeline(gpu.get(device), descriptor, uncompiled), device);
        },
        host_compiles_in_background(device: number) {
            const own = [...uncompiled].filter((each) => each.device === gpu.get(device));
            for (const pipeline of own) pipeline.compileInBackground(() => gpu.wake());
            return own.length > 0;
        },
        host_group(device: number, layout: number, bindings: number, count: number) {
            const entries = rows(bindings, count, 4).map(([binding, buffer, offset, size]) => ({
                binding,
                resource: { buffer: gpu.get<GPUBuffer>(buffer), offset, size: size < 0 ? undefined : size },
            }));
            return gpu.add(gpu.enter(device).createBindGroup({ layout: gpu.get(layout), entries }), device);
        },
        host_timestamps: (device: number, count: number) =>
            gpu.add(gpu.enter(device).createQuerySet({ type: "timestamp", count }), device),
    };
}

function commandImports(gpu: GpuBridge, heap: () => Heap): Imports {
    const encoderAt = (handle: number): GPUCommandEncoder => gpu.get(handle);
    const passAt = (handle: number): GPUComputePassEncoder => gpu.get(handle);
    return {
        wgpuDeviceCreateCommandEncoder: (device: number) =>
            gpu.add(gpu.enter(device).createCommandEncoder({ label: "Cairn" }), device),
        wgpuCommandEncoderFinish: (encoder: number) => gpu.add(encoderAt(encoder).finish(), encoder),
        wgpuQueueSubmit(queue: number, _count: number, list: number) {
            const commands = new DataView(heap().bytes.buffer).getUint32(list >>> 0, true);
            gpu.enter(queue).queue.submit([gpu.get(commands)]);
        },
        wgpuCommandEncoderClearBuffer: (encoder: number, buffer: number, offset: bigint, size: bigint) =>
            encoderAt(encoder).clearBuffer(gpu.get(buffer), Number(offset), Number(size)),
        wgpuCommandEncoderCopyBufferToBuffer: (
            encoder: number,
            from: number,
            fromOffset: bigint,
            to: number,
            toOffset: bigint,
            size: bigint,
        ) =>
            encoderAt(encoder).copyBufferToBuffer(
                gpu.get(from),
                Number(fromOffset),
                gpu.get(to),
                Number(toOffset),
                Number(size),
            ),
        wgpuCommandEncoderResolveQuerySet: (
            encoder: number,
            times: number,
            first: number,
            count: number,
            to: number,
            offset: bigint,
        ) => encoderAt(encoder).resolveQuerySet(gpu.get(times), first, count, gpu.get(to), Number(offset)),
        host_begin_pass(encoder: number, times: number, start: number, end: number) {
            const querySet = gpu.get<GPUQuerySet | undefined>(times);
            const timestampWrites = querySet && {
                querySet,
                beginningOfPassWriteIndex: start,
                endOfPassWriteIndex: end,
            };
            return gpu.add(encoderAt(encoder).beginComputePass({ timestampWrites }), encoder);
        },
        wgpuComputePassEncoderSetPipeline: (pass: number, pipeline: number) =>
            passAt(pass).setPipeline(gpu.get<Pipeline>(pipeline).compiled()),
        wgpuComputePassEncoderSetBindGroup: (pass: number, index: number, group: number) =>
            passAt(pass).setBindGroup(index, gpu.get<GPUBindGroup>(group)),
        wgpuComputePassEncoderDispatchWorkgroups: (pass: number, x: number, y: number, z: number) =>
            passAt(pass).dispatchWorkgroups(x, y, z),
        wgpuComputePassEncoderEnd: (pass: number) => passAt(pass).end(),
    };
}

const released = [
    "BindGroup",
    "BindGroupLayout",
    "CommandBuffer",
    "CommandEncoder",
    "ComputePassEncoder",
    "ComputePipeline",
    "PipelineLayout",
    "QuerySet",
    "ShaderModule",
];

export function gpuImports(gpu: GpuBridge, heap: () => Heap, shaders: Record<string, string>): Imports {
    return {
        ...deviceImports(gpu, heap),
        ...bufferImports(gpu, heap),
        ...pipelineImports(gpu, heap, shaders),
        ...commandImports(gpu, heap),
        ...Object.fromEntries(
            released.map((kind) => [`wgpu${kind}Release`, (handle: number) => gpu.release(handle)]),
        ),
    };
}
