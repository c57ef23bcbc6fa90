import { Matrix4 } from "three";
import type { WebGPURenderer } from "three/webgpu";

import type { GpuPoses, GpuRange, World } from "../generated/api.js";
import { isGpuDevice } from "../wire/references.js";
import type { GpuInstances } from "./gpu-instances.js";
import type { InstancedBodies } from "./instanced-bodies.js";
import type { InstanceLink } from "./links/instance-link.js";
import { waitFor, type Work } from "./waiting.js";

/** A `WebGLRenderer` or a `WebGPURenderer`. */
export interface Renderer {
    domElement: unknown;
}

const identity = new Matrix4();
const inverse = new Matrix4();
const matrix = new Matrix4();

/** Nothing under WebGL, to which `WebGPURenderer` may also fall back. */
export async function deviceOf(renderer: Renderer | undefined): Promise<GPUDevice | undefined> {
    if (!renderer || !("isWebGPURenderer" in renderer)) return undefined;
    const { backend } = await (renderer as unknown as WebGPURenderer).init();
    const { device } = backend as { device?: unknown };
    return isGpuDevice(device) ? device : undefined;
}

/** @internal Gets the matrices of instanced bodies to their meshes. */
export class InstanceDisplay {
    #shown: InstanceLink[] = [];
    #poses: GpuPoses | undefined;
    #matrices: Float32Array | undefined;

    private constructor(private readonly gpu?: { device: GPUDevice; instances: GpuInstances }) {}

    static async for(renderer: Renderer | undefined): Promise<InstanceDisplay> {
        const device = await deviceOf(renderer);
        // In its compatibility mode, WebGPU may have no storage buffers in vertex shaders.
        const limits = device?.limits as { maxStorageBuffersInVertexStage?: number } | undefined;
        if (!device || limits?.maxStorageBuffersInVertexStage === 0) return new InstanceDisplay();
        const { GpuInstances } = await import("./gpu-instances.js");
        return new InstanceDisplay({ device, instances: new GpuInstances(renderer as WebGPURenderer) });
    }

    *show(world: World, links: ReadonlyMap<InstancedBodies, InstanceLink>, alpha: number): Work<void> {
        const isOutdated = (link: InstanceLink): boolean =>
            link.hasNewVisuals || links.get(link.object) !== link;
        if (this.#shown.length !== links.size || this.#shown.some(isOutdated)) {
            this.hide();
            this.#shown = [...links.values()];
            world.setVisuals(this.#shown.flatMap((link) => link.visuals));
            for (const link of this.#shown) link.hasNewVisuals = false;
        }
        if (this.#shown.some((link) => link.bodies.length > 0))
            yield* this.gpu ? this.#bind(world, alpha, this.gpu) : this.#copy(world, alpha);
    }

    hide(): void {
        for (const { object } of this.#shown) this.gpu?.instances.hide(object);
        this.#shown = [];
    }

    *#bind(
        world: World,
        alpha: number,
        { device, instances }: NonNullable<InstanceDisplay["gpu"]>,
    ): Work<void> {
        const options = { renderer: device, matrices: true, alpha };
        this.#poses = yield* waitFor(
            () => world.publish(options, this.#poses),
            () => world.publishAsync(options, this.#poses),
        );
        let slot = 0;
        for (const { object, bodies } of this.#shown) {
            instances.show(object, this.#poses.matrices as GpuRange, slot);
            slot += bodies.length;
        }
    }

    *#copy(world: World, alpha: number): Work<void> {
        const matrices = (this.#matrices = yield* waitFor(
            () => world.readMatrices(alpha, this.#matrices),
            () => world.readMatricesAsync(alpha, this.#matrices),
        ));
        let first = 0;
        for (const { object, bodies } of this.#shown) {
            const { instanceMatrix, matrixWorld } = object;
            instanceMatrix.array.set(matrices.subarray(first, (first += 16 * bodies.length)));
            instanceMatrix.needsUpdate = true;
            object.boundingSphere = object.boundingBox = null;
            if (matrixWorld.equals(identity)) continue;
            inverse.copy(matrixWorld).invert();
            for (let i = 0; i < bodies.length; i++)
                object.setMatrixAt(i, object.getMatrixAt(i, matrix).premultiply(inverse));
        }
    }
}
