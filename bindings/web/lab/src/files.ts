/** Reads the files that the user gives, and no others. Each finds those that it names by their names. */
import type { Cairn, FullNotice } from "cairn-physics";
import { addGltfPhysics, type Joint, type RigidBody } from "cairn-physics/three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import * as three from "three/webgpu";

export interface Opened {
    scene: three.Object3D;
    animations: three.AnimationClip[];
    bodies: RigidBody[];
    joints: Joint[];
    notices: FullNotice[];
    gravity: three.Vector3;
    /** Whether the file had no physics, so that its bodies are guesses. */
    isInferred: boolean;
}

/** A .usd is often a part of a stage whose root has another ending. */
export function mainOf(files: File[]): File | undefined {
    return [/\.(gltf|glb|usdz)$/i, /\.usda$/i, /\.usdc?$/i].flatMap((ending) =>
        files.filter(({ name }) => ending.test(name)),
    )[0];
}

async function loadGltf(main: File, files: File[]): Promise<GLTF> {
    const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
    const missing: string[] = [];
    const manager = new three.LoadingManager().setURLModifier((url) => {
        if (/^(data|blob):/.test(url)) return url;
        const name = url.split(/[/\\]/).at(-1) ?? "";
        const found = urls.get(name) ?? urls.get(decodeURIComponent(name));
        if (!found) missing.push(name);
        return found ?? "data:,";
    });
    const draco = new DRACOLoader();
    try {
        const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
        const gltf = await loader.parseAsync(await main.arrayBuffer(), "");
        // The physics may need data that no mesh does, and the files' URLs are about to end.
        await Promise.all(
            (gltf.parser.json.buffers ?? []).map((_: unknown, i: number) =>
                gltf.parser.getDependency("buffer", i).catch(() => undefined),
            ),
        );
        return gltf;
    } catch (cause) {
        const problem = missing.length > 0 ? `it also needs ${missing.join(", ")}` : (cause as Error).message;
        throw new Error(`${main.name} cannot be read: ${problem}`, { cause });
    } finally {
        draco.dispose();
        for (const url of urls.values()) URL.revokeObjectURL(url);
    }
}

export async function openFiles(cairn: Cairn, files: File[]): Promise<Opened> {
    const main = mainOf(files);
    if (!main) throw new Error("None of those files is glTF or USD.");
    if (/\.usd[acz]?$/i.test(main.name)) {
        const { loadUsd } = await import("cairn-physics/three/usd");
        return { ...(await loadUsd(cairn, main, { files })), isInferred: false };
    }
    const gltf = await loadGltf(main, files);
    const isInferred = !/physics|rigid_bodies|collider/i.test(String(gltf.parser.json.extensionsUsed));
    const physics = await addGltfPhysics(cairn, gltf, { inferBodies: isInferred });
    return { ...physics, scene: gltf.scene, animations: gltf.animations, isInferred };
}
