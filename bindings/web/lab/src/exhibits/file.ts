import { BoxCollider, CapsuleCollider, type Collider } from "cairn-physics/three";
import { CylinderCollider, type RigidBody, SphereCollider } from "cairn-physics/three";
import * as three from "three/webgpu";

import { type Exhibit, runObjects, type View } from "../exhibit.js";
import { mainOf, openFiles } from "../files.js";
import { at, backdrop, colorAt, ground, mesh, paint, slate } from "../props.js";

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

/** Of what is drawn. */
function boundsOf(root: three.Object3D): three.Box3 {
    const box = new three.Box3();
    root.updateWorldMatrix(true, true);
    root.traverseVisible((object) => object instanceof three.Mesh && box.expandByObject(object));
    return box;
}

/** A vast floor must not leave what moves on it too small to see. */
function focusOf(all: three.Box3, bodies: RigidBody[]): three.Box3 {
    const moving = new three.Box3();
    for (const body of bodies) if (body.options.type !== "static") moving.union(boundsOf(body));
    return moving.isEmpty()
        ? all
        : moving.expandByScalar(2 * moving.getSize(new three.Vector3()).length()).intersect(all);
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
        title: mainOf(files)?.name ?? "Your file",
        summary: "Its own physics or, if a glTF file has none, a body for each mesh.",
        icon: "",
        async start(setting) {
            const { cairn, root, say } = setting;
            const { scene, animations, bodies, joints, notices, gravity, isInferred } = await openFiles(
                cairn,
                files,
            );
            const notes = notices.map(({ subject, message }) =>
                subject ? `${subject}: ${message}` : message,
            );
            say([`Bodies: ${bodies.length}, joints: ${joints.length}`, ...notes].join("\n"));

            // The studio has lights of its own, and a file's may be in any unit.
            for (const light of scene.getObjectsByProperty("isLight", true)) light.visible = false;
            scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
            if (boundsOf(scene).isEmpty()) bodies.forEach(showColliders);
            const box = boundsOf(scene);
            if (box.isEmpty()) box.setFromCenterAndSize(new three.Vector3(), new three.Vector3(5, 5, 5));
            const below = box.min.y - 0.02 * (box.max.y - box.min.y);
            root.add(scene, at([0, below, 0], isInferred ? ground() : backdrop()));

            const mixer = new three.AnimationMixer(scene);
            for (const clip of animations.slice(0, 1)) mixer.clipAction(clip).play();
            const run = await runObjects(setting, viewOf(focusOf(box, bodies)), { gravity });
            run.physics.onBeforeStep((dt) => mixer.update(dt));
            return run;
        },
    };
}
