#include "io/gltf/write/fitting.hpp"
#include "world/joint_records.hpp"

cairn::SixAxisJoint cairn::gltf::write::six_axis_form(const JointType& type) {
    return std::get<SixAxisJoint>(core::description_of(core::model_of({.type = type})).type);
}
