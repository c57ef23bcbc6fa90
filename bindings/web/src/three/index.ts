export type { ArticulationOptions } from "./articulation.js";
export type { BodyOptions, BodyVelocity } from "./body-options.js";
export { clone } from "./clone.js";
export {
    BoxCollider,
    CapsuleCollider,
    Collider,
    CylinderCollider,
    HeightFieldCollider,
} from "./colliders.js";
export { MeshCollider, PlaneCollider, SphereCollider, VoxelCollider } from "./colliders.js";
export type {
    BoxColliderOptions,
    MeshColliderOptions,
    PlaneColliderOptions,
    RoundColliderOptions,
} from "./colliders.js";
export { ClothMesh, DeformableObject, RopeMesh, SoftBodyMesh } from "./deformables.js";
export type {
    ClothOptions,
    DeformableOptions,
    RopeOptions,
    SoftBodyOptions,
    VertexChoice,
} from "./deformables.js";
export { type DescribeOptions, describeObjects } from "./describe.js";
export type { BodyReference, ContactBegin, ContactEnd } from "./events.js";
export type { InstancedBodiesEventMap, JointEventMap, RigidBodyEventMap, TriggerEventMap } from "./events.js";
export { addGltfPhysics, type GltfPhysics, type GltfPhysicsOptions } from "./gltf.js";
export type { ObjectHit, QueryOptions } from "./hits.js";
export { InstancedBodies, type InstancedBodiesOptions } from "./instanced-bodies.js";
export { Joint, type JointOptions } from "./joint.js";
export * from "./joint-drive.js";
export * from "./joints.js";
export { ParticleCloud, type ParticleCloudOptions } from "./particle-cloud.js";
export * from "./physics-world.js";
export { RigidBody, type RigidBodyOptions } from "./rigid-body.js";
export type { Update } from "./simulation.js";
export type { CollisionGroups, PhysicsMaterial } from "./surfaces.js";
export type { Placement } from "./transforms.js";
export { Trigger } from "./trigger.js";
