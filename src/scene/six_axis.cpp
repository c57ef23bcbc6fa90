#include "scene/joint_rules.hpp"
#include "world/joint_records.hpp"

cairn::SixAxisJoint cairn::core::scene::six_axis_form(const JointType& type) {
    return std::get<SixAxisJoint>(description_of(model_of({.type = type})).type);
}
