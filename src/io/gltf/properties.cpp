#include "io/gltf/properties.hpp"

namespace cairn::gltf {
namespace {

/// An absent mode states no preference. Were it "average", it would outrank every other mode.
Combine read_combine(const Value& mode) {
    if (!mode) return Combine::Any;
    if (mode.text() == "average") return Combine::Average;
    if (mode.text() == "minimum") return Combine::Minimum;
    if (mode.text() == "maximum") return Combine::Maximum;
    if (mode.text() == "multiply") return Combine::Multiply;
    mode.fail("is " + gltf::quoted(mode.text()) + ", not average, minimum, maximum or multiply");
}

/// JSON has no infinity, so zero stands for it.
float read_mass_or_moment(const Value& value) {
    return value.non_negative(value.number()) == 0 ? infinity : narrow(value.positive(0));
}

void read_mass(const Node& node, const Value& motion, BodyDesc& body, Warnings& warnings) {
    if (const Value mass = motion["mass"]) body.mass = read_mass_or_moment(mass);
    const Matrix axes = read_rotation(motion["inertiaOrientation"]);
    if (const Value moments = motion["inertiaDiagonal"]) {
        (void)moments.numbers<3>();
        body.inertia = Vec3{read_mass_or_moment(moments.element(0)), read_mass_or_moment(moments.element(1)),
                            read_mass_or_moment(moments.element(2))};
        body.inertia_rotation = to_quat(axial_mirror(node.world) * axes);
    } else if (axes != Matrix{}) {
        warnings.add(node.label(), "inertiaOrientation has no effect without inertiaDiagonal");
    }
}

}  // namespace

Matrix axial_mirror(const Placement& world) {
    return scaling(determinant(scaling(world.mirror)) * world.mirror);
}

Material read_material(const Value& material, Warnings& warnings) {
    const double restitution = material["restitution"].non_negative(0);
    if (restitution > 1) warnings.add(material.pointer(), "a restitution above 1 is taken as 1");
    return {.friction = narrow(material["dynamicFriction"].non_negative(0.6)),
            .static_friction = narrow(material["staticFriction"].non_negative(0.6)),
            .restitution = narrow(std::min(restitution, 1.0)),
            .friction_combine = read_combine(material["frictionCombine"]),
            .restitution_combine = read_combine(material["restitutionCombine"])};
}

BodyDesc read_body(const Node& node, Warnings& warnings) {
    const Placement& world = node.world;
    BodyDesc body{
        .motion = Motion::Static, .position = narrow(world.position), .rotation = to_quat(world.rotation)};
    const Value motion = physics_of(node.json)["motion"];
    if (!motion) return body;

    body.motion = motion["isKinematic"].boolean(false) ? Motion::Kinematic : Motion::Dynamic;
    body.gravity_scale = narrow(motion["gravityFactor"].number(1));
    // Velocities are in the node's axes, but in m/s whatever its scale.
    body.linear_velocity = narrow(world.rotation * (world.mirror * read_vector(motion["linearVelocity"])));
    body.angular_velocity =
        narrow(world.rotation * (axial_mirror(world) * read_vector(motion["angularVelocity"])));
    if (const Value center = motion["centerOfMass"]) {
        body.center_of_mass = narrow(world.stretch * (world.mirror * read_vector(center)));
    }
    if (body.motion == Motion::Dynamic) read_mass(node, motion, body, warnings);
    return body;
}

}  // namespace cairn::gltf
