/// The name of each field in `extras.cairn`, listed once for reading and writing.
#pragma once

#include <cairn/scene_desc.hpp>

#include "geometry/cooking/voxel_runs.hpp"

namespace cairn::gltf::extras {

void fields(const Settings& /*of*/, const auto& field) {
    field("gravity", &Settings::gravity);
    field("substeps", &Settings::substeps);
    field("sleep", &Settings::sleep);
    field("contactHertz", &Settings::contact_hertz);
    field("contactDampingRatio", &Settings::contact_damping_ratio);
    field("jointHertz", &Settings::joint_hertz);
    field("jointDampingRatio", &Settings::joint_damping_ratio);
    field("pushOutSpeed", &Settings::push_out_speed);
    field("maxSpeed", &Settings::max_speed);
    field("restitutionThreshold", &Settings::restitution_threshold);
    field("braceRatio", &Settings::brace_ratio);
    field("shockPropagation", &Settings::shock_propagation);
    field("lengthScale", &Settings::length_scale);
}

void fields(const Axes& /*of*/, const auto& field) {
    field("x", &Axes::x);
    field("y", &Axes::y);
    field("z", &Axes::z);
}

void fields(const NodeBody& /*of*/, const auto& field) {
    field("linearDamping", &NodeBody::linear_damping);
    field("angularDamping", &NodeBody::angular_damping);
    field("lockTranslation", &NodeBody::lock_translation);
    field("lockRotation", &NodeBody::lock_rotation);
    field("sleepThreshold", &NodeBody::sleep_threshold);
    field("maySleep", &NodeBody::may_sleep);
    field("asleep", &NodeBody::asleep);
    field("enabled", &NodeBody::enabled);
    field("continuous", &NodeBody::continuous);
    field("reportSleep", &NodeBody::report_sleep);
}

void fields(const Reports& /*of*/, const auto& field) {
    field("touch", &Reports::touch);
    field("persist", &Reports::persist);
    field("impactSpeed", &Reports::impact_speed);
}

void fields(const NodeCollider& /*of*/, const auto& field) {
    field("density", &NodeCollider::density);
    field("surfaceVelocity", &NodeCollider::surface_velocity);
    field("reports", &NodeCollider::reports);
}

void fields(const Passive& /*of*/, const auto& field) {
    field("armature", &Passive::armature);
    field("damping", &Passive::damping);
    field("friction", &Passive::friction);
    field("stiffness", &Passive::stiffness);
    field("rest", &Passive::rest);
}

void fields(const NodeJoint& /*of*/, const auto& field) {
    field("breakForce", &NodeJoint::break_force);
    field("breakTorque", &NodeJoint::break_torque);
    field("passive", &NodeJoint::passive);
    field("closesLoop", &NodeJoint::closes_loop);
}

void fields(const NodePair& /*of*/, const auto& field) {
    field("a", &NodePair::a);
    field("b", &NodePair::b);
}

void fields(const NodeArticulation& /*of*/, const auto& field) {
    field("selfCollision", &NodeArticulation::self_collision);
    field("ignoredPairs", &NodeArticulation::ignored_pairs);
}

void fields(const Actuator& /*of*/, const auto& field) {
    field("name", &Actuator::name);
    field("joint", &Actuator::joint);
    field("coordinate", &Actuator::coordinate);
    field("control", &Actuator::control);
    field("gain", &Actuator::gain);
    field("low", &Actuator::low);
    field("high", &Actuator::high);
}

void fields(const Material& /*of*/, const auto& field) {
    field("friction", &Material::friction);
    field("staticFriction", &Material::static_friction);
    field("restitution", &Material::restitution);
    field("rollingResistance", &Material::rolling_resistance);
    field("frictionCombine", &Material::friction_combine);
    field("restitutionCombine", &Material::restitution_combine);
}

void fields(const Limit& /*of*/, const auto& field) {
    field("low", &Limit::low);
    field("high", &Limit::high);
    field("stiffness", &Limit::stiffness);
    field("damping", &Limit::damping);
}

void fields(const Drive& /*of*/, const auto& field) {
    field("stiffness", &Drive::stiffness);
    field("damping", &Drive::damping);
    field("position", &Drive::position);
    field("velocity", &Drive::velocity);
    field("effort", &Drive::effort);
    field("maxForce", &Drive::max_force);
    field("ratedSpeed", &Drive::rated_speed);
    field("perMass", &Drive::per_mass);
}

void fields(const Freedom& /*of*/, const auto& field) {
    field("limit", &Freedom::limit);
    field("drive", &Freedom::drive);
}

void fields(const SixAxisJoint& /*of*/, const auto& field) {
    field("linear", &SixAxisJoint::linear);
    field("angular", &SixAxisJoint::angular);
    field("distance", &SixAxisJoint::distance);
    field("distanceAxes", &SixAxisJoint::distance_axes);
    field("cone", &SixAxisJoint::cone);
    field("coneIncludesTwist", &SixAxisJoint::cone_includes_twist);
    field("twist", &SixAxisJoint::twist);
}

void fields(const Playback& /*of*/, const auto& field) {
    field("start", &Playback::start);
    field("end", &Playback::end);
    field("speed", &Playback::speed);
    field("loop", &Playback::loop);
    field("time", &Playback::time);
}

void fields(const MeshOptions& /*of*/, const auto& field) {
    field("materials", &MeshOptions::materials);
    field("triangleMaterials", &MeshOptions::triangle_materials);
    field("sdfResolution", &MeshOptions::sdf_resolution);
}

void fields(const VoxelIndex& /*of*/, const auto& field) {
    field("x", &VoxelIndex::x);
    field("y", &VoxelIndex::y);
    field("z", &VoxelIndex::z);
}

void fields(const core::VoxelRuns& /*of*/, const auto& field) {
    field("size", &core::VoxelRuns::size);
    field("runs", &core::VoxelRuns::runs);
    field("materials", &core::VoxelRuns::materials);
}

/// Its heights are those of the mesh's vertices.
void fields(const HeightFieldDesc& /*of*/, const auto& field) {
    field("columns", &HeightFieldDesc::columns);
    field("rows", &HeightFieldDesc::rows);
    field("materials", &HeightFieldDesc::materials);
    field("cells", &HeightFieldDesc::cells);
    field("thickness", &HeightFieldDesc::thickness);
}

}  // namespace cairn::gltf::extras
