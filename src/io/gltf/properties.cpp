#include "io/gltf/properties.hpp"

namespace cairn::gltf {
namespace {

/// JSON has no infinity, so KHR's zero stands for it.
float read_mass_or_moment(const Value& value) {
    return value.non_negative(value.number()) == 0 ? infinity : narrow(value.positive(0));
}

MassDesc read_mass(const Value& motion) {
    MassDesc mass{.inertia_rotation = motion["inertiaOrientation"].rotation()};
    if (motion["mass"]) mass.mass = read_mass_or_moment(motion["mass"]);
    if (motion["centerOfMass"]) mass.center_of_mass = motion["centerOfMass"].vector();
    if (const Value moments = motion["inertiaDiagonal"]) {
        (void)moments.numbers<3>();
        mass.inertia = Vec3{read_mass_or_moment(moments.element(0)), read_mass_or_moment(moments.element(1)),
                            read_mass_or_moment(moments.element(2))};
    }
    return mass;
}

/// OMI has defaults where KHR asks the colliders, and its zero is not infinite.
void apply_omi_defaults(MassDesc& mass, const std::string& subject, Notices& notices) {
    if (mass.mass == infinity) notices.add(NoticeKind::Assumed, subject, "a mass of zero is taken as 1 kg");
    if (!mass.mass || mass.mass == infinity) mass.mass = 1;
    mass.center_of_mass = mass.center_of_mass.value_or(Vec3{});
    if (!mass.inertia) return;
    const int zeros =
        (mass.inertia->x == infinity) + (mass.inertia->y == infinity) + (mass.inertia->z == infinity);
    if (zeros == 1 || zeros == 2)
        notices.add(NoticeKind::Assumed, subject,
                    "a moment of inertia is zero, so all three come from the colliders");
    if (zeros > 0) mass.inertia.reset();
}

Motion read_omi_type(const Value& type, const std::string& subject, Notices& notices) {
    if (type) return Motion(type.choice({"static", "kinematic", "dynamic"}));
    notices.add(NoticeKind::Assumed, subject, "the motion has no type, so it is taken as dynamic");
    return Motion::Dynamic;
}

}  // namespace

Material read_material(Reading& in, const Value& material) {
    note_unknown(
        material,
        {"staticFriction", "dynamicFriction", "restitution", "frictionCombine", "restitutionCombine"},
        in.notices);
    // In KHR an absent mode states no preference. Were it "average", it would outrank every other mode.
    const Combine unstated = in.spelling.dialect == Dialect::Omi ? Combine::Average : Combine::Any;
    const auto read_combine = [&](const Value& mode) {
        return mode ? Combine(mode.choice({"average", "minimum", "maximum", "multiply"})) : unstated;
    };
    const double restitution = material["restitution"].non_negative(0);
    if (restitution > 1)
        in.notices.add(NoticeKind::Approximated, material.pointer(), "a restitution above 1 is taken as 1");
    return {.friction = narrow(material["dynamicFriction"].non_negative(0.6)),
            .static_friction = narrow(material["staticFriction"].non_negative(0.6)),
            .restitution = narrow(std::min(restitution, 1.0)),
            .friction_combine = read_combine(material["frictionCombine"]),
            .restitution_combine = read_combine(material["restitutionCombine"])};
}

NodeBody read_motion(Reading& in, const Value& motion, const Value& node) {
    const bool omi = in.spelling.dialect == Dialect::Omi;
    note_unknown(motion,
                 {omi ? "type" : "isKinematic", "mass", "centerOfMass", "inertiaDiagonal",
                  "inertiaOrientation", "linearVelocity", "angularVelocity", "gravityFactor"},
                 in.notices);
    NodeBody body{.linear_velocity = motion["linearVelocity"].vector(),
                  .angular_velocity = motion["angularVelocity"].vector(),
                  .mass = read_mass(motion),
                  .gravity_scale = narrow(motion["gravityFactor"].number(1))};
    if (omi) {
        const std::string subject = with_name(node);
        body.motion = read_omi_type(motion["type"], subject, in.notices);
        apply_omi_defaults(body.mass, subject, in.notices);
        if (body.motion == Motion::Static) body.linear_velocity = body.angular_velocity = {};
    } else if (motion["isKinematic"].boolean(false)) {
        body.motion = Motion::Kinematic;
    }
    const Quat axes = body.mass.inertia_rotation;
    if (!body.mass.inertia && Vec3{axes.x, axes.y, axes.z} != Vec3{})
        in.notices.add(NoticeKind::Assumed, with_name(node),
                       "inertiaOrientation has no effect without inertiaDiagonal");
    return body;
}

}  // namespace cairn::gltf
