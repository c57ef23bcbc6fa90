/** Hands the engine a file that `GLTFLoader` has read, with what that has fetched and decompressed. */
import type { BufferGeometry } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";

import { dataUri, pack } from "../gltf/container.js";
import { positionsOf } from "./cookery.js";

type Entry = Record<string, unknown> & { extensions?: Record<string, unknown> };

interface Document {
    [key: string]: unknown;
    accessors?: Entry[];
    bufferViews?: Entry[];
    meshes?: { primitives: (Entry & { attributes: Record<string, number> })[] }[];
    extensionsUsed?: string[];
    extensionsRequired?: string[];
}

const draco = "KHR_draco_mesh_compression";
const decoded = /_compression$/;
/** They change only the look, which three.js has already. */
const forLooks = ["images", "textures", "samplers", "materials"];

function viewsIn(accessor: Entry): number[] {
    const { bufferView, sparse } = accessor as {
        bufferView?: number;
        sparse?: Record<string, { bufferView: number }>;
    };
    return [bufferView, sparse?.indices.bufferView, sparse?.values.bufferView].filter(
        (each) => each !== undefined,
    );
}

export async function fileOf(parser: GLTFParser): Promise<Uint8Array> {
    const json = JSON.parse(JSON.stringify(parser.json)) as Document;
    const accessors = (json.accessors ??= []);
    const buffers: Entry[] = [];
    const viewOf = (bytes: Uint8Array): Entry => {
        buffers.push({ byteLength: bytes.length, uri: dataUri(bytes) });
        return { buffer: buffers.length - 1, byteLength: bytes.length };
    };

    const needed = new Set(accessors.flatMap(viewsIn));
    const views: Entry[] = [];
    for (const [index, { byteStride }] of (json.bufferViews ?? []).entries()) {
        const bytes = new Uint8Array(needed.has(index) ? await parser.getDependency("bufferView", index) : 4);
        views.push(needed.has(index) ? { ...viewOf(bytes), byteStride } : viewOf(bytes));
    }
    const accessorOf = (items: Float32Array | Uint32Array, type: string, componentType: number): number => {
        const bufferView = views.push(viewOf(new Uint8Array(items.buffer))) - 1;
        return (
            accessors.push({
                bufferView,
                type,
                componentType,
                count: items.length / (type === "VEC3" ? 3 : 1),
            }) - 1
        );
    };

    for (const [mesh, { primitives }] of (json.meshes ?? []).entries()) {
        for (const [index, primitive] of primitives.entries()) {
            delete primitive.material;
            if (!primitive.extensions?.[draco]) continue;
            const [geometry]: BufferGeometry[] = await parser.loadGeometries([
                parser.json.meshes[mesh].primitives[index],
            ]);
            primitive.attributes = { POSITION: accessorOf(positionsOf(geometry), "VEC3", 5126) };
            primitive.indices = geometry.index
                ? accessorOf(Uint32Array.from(geometry.index.array), "SCALAR", 5125)
                : undefined;
            delete primitive.extensions[draco];
        }
    }

    for (const name of forLooks) delete json[name];
    json.extensionsUsed = json.extensionsUsed?.filter((name) => !decoded.test(name));
    json.extensionsRequired = json.extensionsRequired?.filter((name) => !decoded.test(name));
    return pack({ json: { ...json, buffers, bufferViews: views } });
}
