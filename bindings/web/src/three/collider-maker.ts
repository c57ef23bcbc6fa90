import { BufferAttribute, BufferGeometry, Vector3 } from "three";

import type { FullColliderDesc, FullShape, Hull, TriangleMesh } from "../generated/api.js";
import {
    BoxCollider,
    CapsuleCollider,
    type Collider,
    CylinderCollider,
    HeightFieldCollider,
} from "./colliders.js";
import { MeshCollider, PlaneCollider, SphereCollider, VoxelCollider } from "./colliders.js";

/** Makes collider objects from the engine's descriptions. They hold nothing of the engine, and so suit any world. */
export class ColliderMaker {
    /** By their contents, since each description has handles of its own. */
    readonly #geometries = new Map<
        string,
        { vertices: Float32Array; indices?: Uint32Array; geometry: BufferGeometry }[]
    >();

    make(desc: FullColliderDesc): Collider {
        const collider = this.#colliderOf(desc.shape).setCollisionGroups(desc.filter);
        collider.position.fromArray(desc.position);
        collider.quaternion.fromArray(desc.rotation);
        if ("scale" in desc.shape) collider.scale.fromArray(desc.shape.scale);
        collider.updateMatrix();
        if (!desc.trigger) collider.setMaterial({ ...desc.material, density: desc.density });
        return collider.setSurfaceVelocity(desc.surfaceVelocity);
    }

    #colliderOf(shape: FullShape): Collider {
        switch (shape.kind) {
            case "sphere":
                return new SphereCollider({ radius: shape.radius });
            case "box":
                return new BoxCollider({
                    size: new Vector3(...shape.halfExtents).multiplyScalar(2).toArray(),
                });
            case "capsule":
            case "cylinder": {
                const options = {
                    radius: shape.radius,
                    height: shape.height,
                    topRadius: shape.topRadius ?? undefined,
                };
                return shape.kind === "capsule"
                    ? new CapsuleCollider(options)
                    : new CylinderCollider(options);
            }
            case "plane":
                return new PlaneCollider({
                    size: [2 * shape.halfX, 2 * shape.halfZ],
                    twoSided: shape.twoSided,
                });
            case "convex":
                return new MeshCollider({ geometry: this.#geometryOf(shape.hull), maxVertices: 255 });
            case "mesh": {
                const { materials, sdfResolution } = shape.mesh.options;
                const options =
                    materials.length > 0 ? shape.mesh.options : sdfResolution > 0 && { sdfResolution };
                return new MeshCollider({
                    geometry: this.#geometryOf(shape.mesh),
                    approximation: "trimesh",
                    ...options,
                });
            }
            case "terrain":
                return new HeightFieldCollider(shape.field.description);
            case "voxels":
                return new VoxelCollider(shape.grid.description);
        }
    }

    #geometryOf(source: Hull | TriangleMesh): BufferGeometry {
        const { vertices } = source;
        const indices = "indices" in source ? source.indices : undefined;
        source.destroy();

        const key = `${vertices.length}/${indices?.length}/${vertices[0]}`;
        const alike = this.#geometries.get(key) ?? [];
        const isSame = (a?: ArrayLike<number>, b?: Float32Array | Uint32Array): boolean =>
            !b || b.every((value: number, i: number) => value === a?.[i]);
        const known = alike.find((each) => isSame(each.vertices, vertices) && isSame(each.indices, indices));
        if (known) return known.geometry;

        const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(vertices, 3));
        if (indices) geometry.setIndex(new BufferAttribute(indices, 1));
        this.#geometries.set(key, [...alike, { vertices, indices, geometry }]);
        return geometry;
    }
}
