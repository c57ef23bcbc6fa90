/// How the values of the public API, and the kernels' vectors, are stored.
#pragma once

#include <cairn/world.hpp>

#include "archive/archive.hpp"
#include "kernel/transform.hpp"

namespace cairn::core {

inline void describe(Archive& io, Vec3& v) { io.whole(v, v.x, v.y, v.z); }
inline void describe(Archive& io, Quat& q) { io.whole(q, q.x, q.y, q.z, q.w); }
inline void describe(Archive& io, Aabb& box) { io.whole(box, box.low, box.high); }
inline void describe(Archive& io, Transform& pose) { io.whole(pose, pose.position, pose.rotation); }

inline void describe(Archive& io, cairn::Vec3& v) { io.whole(v, v.x, v.y, v.z); }
inline void describe(Archive& io, cairn::Quat& q) { io.whole(q, q.x, q.y, q.z, q.w); }
inline void describe(Archive& io, Vec3d& v) { io.whole(v, v.x, v.y, v.z); }
void describe(Archive& io, Pose& pose);
void describe(Archive& io, Velocity& velocity);
void describe(Archive& io, Settings& settings);
void describe(Archive& io, StepRange& range);

/// Handles are stored without their world, and read as `Archive::serial`'s.
void describe(Archive& io, Body& body);
void describe(Archive& io, cairn::Collider& collider);
void describe(Archive& io, Joint& joint);
void describe(Archive& io, Articulation& articulation);
void describe(Archive& io, Vehicle& vehicle);
void describe(Archive& io, Character& character);
void describe(Archive& io, Deformable& deformable);
void describe(Archive& io, ParticleGroup& group);

/// Each is stored once, as it was cooked.
void describe(Archive& io, Hull& hull);
void describe(Archive& io, TriangleMesh& mesh);
void describe(Archive& io, HeightField& field);
void describe(Archive& io, VoxelGrid& grid);
void describe(Archive& io, VoxelEdit& edit);

void describe(Archive& io, cairn::Shape& shape);
void describe(Archive& io, Material& material);
void describe(Archive& io, Filter& filter);
void describe(Archive& io, Reports& reports);
void describe(Archive& io, ColliderDesc& desc);

void describe(Archive& io, Motion& motion);
void describe(Archive& io, Axes& axes);
void describe(Archive& io, MassDesc& mass);
void describe(Archive& io, BodyDesc& desc);

void describe(Archive& io, Coordinate& coordinate);
void describe(Archive& io, Limit& limit);
void describe(Archive& io, Drive& drive);
void describe(Archive& io, Freedom& freedom);
void describe(Archive& io, Passive& passive);
void describe(Archive& io, JointDesc& desc);

void describe(Archive& io, Control& control);
void describe(Archive& io, ArticulationDesc& desc);
void describe(Archive& io, IndexedArticulation& desc);

void describe(Archive& io, VehicleDesc& desc);
void describe(Archive& io, VehicleControls& controls);
void describe(Archive& io, CharacterDesc& desc);
void describe(Archive& io, FractureDesc& desc);
void describe(Archive& io, BreakableDesc& desc);
void describe(Archive& io, DeformableDesc& desc);

void describe(Archive& io, Medium& medium);
void describe(Archive& io, ParticlesDesc& desc);
void describe(Archive& io, EmitterDesc& desc);
void describe(Archive& io, Wind& wind);
void describe(Archive& io, Heat& heat);
void describe(Archive& io, Fibers& fibers);

}  // namespace cairn::core
