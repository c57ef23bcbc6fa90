/**
 * Has `WebGPURenderer` read instances' matrices from the buffer that the engine published. It is imported only for
 * that renderer, since it needs three/webgpu.
 */
import type { Material, Object3D } from "three";
import * as tsl from "three/tsl";
import { type Node, StorageBufferAttribute, type WebGPURenderer } from "three/webgpu";

import type { GpuRange } from "../generated/api.js";

interface Source {
    attribute: StorageBufferAttribute;
    /** The place of its first matrix in the buffer. */
    first: number;
}

const matrixBytes = 64;
const sources = new WeakMap<Object3D, Source>();
const adapted = new WeakSet<object>();

/** A material may also serve other meshes, so what it reads is looked up for each object that is drawn. */
function positionFromBuffer(own: Node | null): Node {
    const nothing = new StorageBufferAttribute(1, 16);
    const sourceOf = ({ object }: { object: Object3D | null }): Source | undefined =>
        sources.get(object as Object3D);
    const matrices = tsl.storage(nothing, "mat4").toReadOnly();
    matrices.onObjectUpdate((frame) => void (matrices.value = sourceOf(frame)?.attribute ?? nothing));
    const first = tsl.uniform(-1, "int").onObjectUpdate((frame) => sourceOf(frame)?.first ?? -1);

    return tsl.Fn((builder) => {
        if ("isInstancedMesh" in builder.object) {
            // These are first read outside the branch, which would otherwise be where they get their values.
            const position = tsl.positionLocal.toVar();
            const normal = builder.geometry?.hasAttribute("normal") ? tsl.normalLocal.toVar() : undefined;
            tsl.If(first.greaterThanEqual(0), () => {
                const inWorld = matrices.element(tsl.uint(first).add(tsl.instanceIndex));
                const inMesh = tsl.modelWorldMatrixInverse.mul(inWorld).toVar();
                position.assign(inMesh.mul(tsl.vec4(tsl.positionGeometry, 1)).xyz);
                normal?.assign(tsl.transformNormal(tsl.normalGeometry, inMesh));
            });
            tsl.positionLocal.assign(position);
            if (normal) tsl.normalLocal.assign(normal);
        }
        return own ?? tsl.positionLocal;
    })();
}

function adapt(material: Material & { positionNode?: Node | null }): void {
    if (material.positionNode && adapted.has(material.positionNode)) return;
    material.positionNode = positionFromBuffer(material.positionNode ?? null);
    adapted.add(material.positionNode);
    material.needsUpdate = true;
}

export class GpuInstances {
    #buffer: GPUBuffer | undefined;
    #attribute: StorageBufferAttribute | undefined;

    constructor(private readonly renderer: WebGPURenderer) {}

    /** The mesh's instances are the slots from `firstSlot` on. */
    show(mesh: Object3D & { material: Material | Material[] }, matrices: GpuRange, firstSlot: number): void {
        if (matrices.buffer !== this.#buffer || !this.#attribute) {
            // three.js has no public way to take a buffer. It makes none for an attribute that has one.
            // The attribute is never disposed of, which would destroy the engine's buffer.
            this.#attribute = new StorageBufferAttribute(1, 16);
            const backend = this.renderer.backend as unknown as { get(of: object): { buffer?: GPUBuffer } };
            backend.get(this.#attribute).buffer = this.#buffer = matrices.buffer;
        }
        const source = sources.get(mesh) ?? ({} as Source);
        source.attribute = this.#attribute;
        source.first = matrices.offset / matrixBytes + firstSlot;
        sources.set(mesh, source);
        if (Array.isArray(mesh.material)) mesh.material.forEach(adapt);
        else adapt(mesh.material);
    }

    /** It is drawn by its own matrices again. */
    hide(mesh: Object3D): void {
        sources.delete(mesh);
    }
}
