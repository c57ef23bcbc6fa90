/// The checks that a world makes itself, so that a scene can make them first and say where the fault is.
#include "geometry/packing.hpp"
#include "scene/checks.hpp"
#include "scene/joint_rules.hpp"
#include "scene/resolver.hpp"
#include "world/body_records.hpp"
#include "world/checks.hpp"
#include "world/joint_records.hpp"

namespace cairn::core::scene {
namespace {

void check_axis_limit(const AxisLimit& rule) {
    const int axes = int(rule.axes.x) + int(rule.axes.y) + int(rule.axes.z);
    if (axes == 0) refuse("it has no axes");
    check_freedom(Coordinate::X, {.limit = rule.limit});
    if (axes > 1 && rule.limit.high < 0) refuse("its high end must not be negative on several axes");
}

}  // namespace

void check_transform(const Transform& transform) {
    check_vector("translation", transform.translation);
    check_rotation("rotation", transform.rotation);
    check_vector("scale", transform.scale);
}

void check_body(const NodeBody& body) {
    // Resolving would spread a bad component over the others.
    check_vector("linear_velocity", body.linear_velocity);
    check_vector("angular_velocity", body.angular_velocity);
    check_body(resolve_body(body, {}), {});
}

void check_body(const BodyDesc& body, const Settings& settings) {
    std::vector<ColliderEdit> colliders;
    convert_body(body, settings, colliders);
}

void check_collider(const NodeCollider& collider) {
    const ColliderDesc desc{.position = collider.pose.position,
                            .rotation = collider.pose.rotation,
                            .density = collider.density,
                            .surface_velocity = collider.surface_velocity,
                            .reports = collider.reports,
                            .trigger = collider.trigger};
    convert_collider(desc, Motion::Static, {});
}

void check_shape(const Shape& shape) { make_shape(shape, 0); }

void check_material(const Material& material) { surface_of(material); }

void check_joint(const JointDesc& joint) { model_of(joint); }

void check_world_settings(const Settings& settings) { check_settings(settings); }

void check_rules(const JointRules& rules) {
    if (const auto* composed = std::get_if<ComposedJoint>(&rules)) {
        for (std::size_t i = 0; i < composed->limits.size(); ++i)
            about([&] { return "limit " + std::to_string(i); },
                  [&] { check_axis_limit(composed->limits[i]); });
        for (std::size_t i = 0; i < composed->drives.size(); ++i) {
            const AxisDrive& rule = composed->drives[i];
            about([&] { return "drive " + std::to_string(i); },
                  [&] {
                      if (rule.coordinate < Coordinate::X || rule.coordinate > Coordinate::Cone)
                          refuse("coordinate is not a Coordinate");
                      check_freedom(rule.coordinate, {.drive = rule.drive});
                  });
        }
    }
    for (const JointType& type : joint_types(rules)) check_joint({.type = type});
}

}  // namespace cairn::core::scene
