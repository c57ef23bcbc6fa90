import { isSoftware, nameOf } from "./imports.js";

export function refuseSoftware(info: GPUAdapterInfo): void {
    if (isSoftware(info)) throw new Error(`the adapter is emulated in software (${nameOf(info)})`);
}

/** A device with the adapter's largest buffers, and with timestamps if it has them. */
export async function requestDevice(allowSoftware: boolean): Promise<GPUDevice> {
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("the browser has no WebGPU adapter");
    if (!allowSoftware) refuseSoftware(adapter.info);
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    return adapter.requestDevice({
        label: "Cairn",
        // A renderer that shares the device may want any of them.
        requiredFeatures: [...adapter.features] as GPUFeatureName[],
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
}
