import { addGltfPhysics, BoxCollider, CapsuleCollider, type Collider } from "cairn-physics/three";
import { CylinderCollider, type RigidBody, SphereCollider } from "cairn-physics/three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import * as three from "three/webgpu";

import { type Exhibit, runObjects, type View } from "../exhibit.js";
import { at, backdrop, colorAt, ground, mesh, paint, slate } from "../props.js";

/** It reads only the files that were given, which it finds by their names. */
async function load(files: File[]): Promise<GLTF> {
    const main = files.find(({ name }) => /\.(gltf|glb)$/i.test(name));
    if (!main) throw new Error("None of those files is a .gltf or a .glb.");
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

function geometryOf(collider: Collider): three.BufferGeometry | undefined {
    if (collider instanceof BoxCollider) return new three.BoxGeometry(...collider.options.size);
    if (collider instanceof SphereCollider) return new three.SphereGeometry(collider.options.radius);
    if (!(collider instanceof CapsuleCollider || collider instanceof CylinderCollider)) return undefined;
    const { radius, height, topRadius = radius } = collider.options;
    if (collider instanceof CapsuleCollider) return new three.CapsuleGeometry(radius, height);
    return new three.CylinderGeometry(topRadius, radius, height);
}

/** For a file that has nothing else to show. */
function showColliders(body: RigidBody, index: number): void {
    const material = paint(body.options.type === "static" ? slate : colorAt(index));
    for (const collider of body.getColliders()) {
        const geometry = geometryOf(collider);
        if (geometry) collider.add(mesh(geometry, material));
    }
}

function viewOf(box: three.Box3): View {
    const center = box.getCenter(new three.Vector3());
    const size = Math.max(box.getSize(new three.Vector3()).length(), 0.1);
    return {
        eye: center
            .clone()
            .addScaledVector(new three.Vector3(0.6, 0.5, 1), size)
            .toArray(),
        target: center.toArray(),
    };
}

export function exhibitOfFiles(files: File[]): Exhibit {
    return {
        id: "file",
        title: files.find(({ name }) => /\.(gltf|glb)$/i.test(name))?.name ?? "Your file",
        summary: "Its own physics or, if it has none, a body for each mesh.",
        icon: "",
        async start(setting) {
            const { cairn, root, say } = setting;
            const gltf = await load(files);
            const hasPhysics = /physics|rigid_bodies|collider/i.test(String(gltf.parser.json.extensionsUsed));
            const { bodies, joints, notices, gravity } = await addGltfPhysics(cairn, gltf, {
                inferBodies: !hasPhysics,
            });
            const notes = notices.map(({ subject, message }) =>
                subject ? `${subject}: ${message}` : message,
            );
            say([`Bodies: ${bodies.length}, joints: ${joints.length}`, ...notes].join("\n"));

            gltf.scene.traverse((object) =>
                Object.assign(object, { castShadow: !("isLight" in object), receiveShadow: true }),
            );
            if (!gltf.parser.json.meshes?.length) bodies.forEach(showColliders);
            const box = new three.Box3().setFromObject(gltf.scene);
            if (box.isEmpty()) box.setFromCenterAndSize(new three.Vector3(), new three.Vector3(5, 5, 5));
            const below = box.min.y - 0.02 * (box.max.y - box.min.y);
            root.add(gltf.scene, at([0, below, 0], hasPhysics ? backdrop() : ground()));

            const mixer = new three.AnimationMixer(gltf.scene);
            for (const clip of gltf.animations.slice(0, 1)) mixer.clipAction(clip).play();
            const run = await runObjects(setting, viewOf(box), { gravity });
            run.physics.onBeforeStep((dt) => mixer.update(dt));
            return run;
        },
    };
}
