/// Reads URDF, through urdfdom.
#pragma once

#include <tinyxml2.h>
#include <urdf_model/model.h>

#include <cairn/load.hpp>

#include "io/robots/assets.hpp"
#include "io/robots/robot.hpp"

namespace cairn::robots {

/// `text` is the file's, and `xml` its root element.
Robot read_urdf(const std::filesystem::path& path, const std::string& text, const tinyxml2::XMLElement& xml,
                const LoadOptions& options);

/// These two add to the robot's last link.
void read_urdf_joint(const urdf::Joint& joint, Robot& robot);
void read_urdf_parts(const urdf::Link& link, Assets& assets, Robot& robot);

inline Vector vector_of(const urdf::Vector3& v) { return {v.x, v.y, v.z}; }
inline Frame frame_of(const urdf::Pose& pose) {
    const urdf::Rotation& q = pose.rotation;
    return {vector_of(pose.position), {{q.x, q.y, q.z}, q.w}};
}

}  // namespace cairn::robots
