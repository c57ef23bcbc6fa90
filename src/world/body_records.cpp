#include "world/body_records.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <span>
#include <string>

#include "geometry/cooking/mass.hpp"
#include "geometry/packing.hpp"
#include "state/features.hpp"
#include "state/filters.hpp"
#include "world/checks.hpp"

namespace cairn::core {
namespace {

bool is_watched(const Reports& reports) {
    return reports.touch || reports.persist || reports.impact_speed != infinity;
}

ColliderTraits traits_of(const ColliderDesc& desc) {
    const Reports& reports = desc.reports;
    if (reports.impact_speed != infinity) {
        check_not_negative("impact_speed", reports.impact_speed);
        if (desc.trigger) refuse("a trigger has no impacts to report");
    }
    if (desc.trigger_group != 0 && !desc.trigger) refuse("only a trigger can have a trigger_group");
    return {
        .surface_velocity = check_vector("surface_velocity", desc.surface_velocity),
        .impact_speed = min(reports.impact_speed, huge),
        .generation = 0,
        .body = none,
        .reports = (reports.touch || reports.persist ? collider_report::touch : 0) |
                   (reports.persist ? collider_report::persist : 0),
        .trigger_group = desc.trigger_group,
    };
}

/// Makes a collider's place relative to its body's centre of mass.
void center_on(Collider& collider, cairn::Vec3 center) {
    collider.local.position -= Vec3{center.x, center.y, center.z};
    collider.swing = length(collider.local.position) + collider.shape.core_reach;
}

u32 features_of(const ColliderDesc& desc) {
    const auto bounces = [](const Material& material) { return material.restitution > 0; };
    const bool restitution =
        bounces(desc.material) || std::ranges::any_of(material_table(desc.shape), bounces);
    const bool mesh = geometry_key(desc.shape) != nullptr && !std::holds_alternative<Convex>(desc.shape);
    const auto* triangles = std::get_if<Mesh>(&desc.shape);
    const bool sdf = triangles != nullptr && triangles->mesh.options().sdf_resolution != 0;
    return (restitution ? feature::restitution : 0) | (mesh ? feature::meshes : 0) |
           (sdf ? feature::distance_fields : 0) |
           (desc.surface_velocity != cairn::Vec3{} ? feature::belts : 0) |
           (desc.trigger ? feature::events | feature::triggers : 0) |
           (is_watched(desc.reports) ? feature::events | feature::contact_events : 0);
}

void check_mass_value(const char* name, float value) {
    if (value != infinity) check_range(name, value, 1e-30f, 1e30f);
}

MassProperties mass_of(const BodyDesc& desc) {
    if (desc.mass) check_mass_value("mass", *desc.mass);
    if (desc.center_of_mass) check_vector("center_of_mass", *desc.center_of_mass);
    if (desc.inertia) {
        for (const float moment : {desc.inertia->x, desc.inertia->y, desc.inertia->z})
            check_mass_value("inertia", moment);
    }
    check_rotation("inertia_rotation", desc.inertia_rotation);

    if (desc.motion == Motion::Dynamic) return body_mass(desc);
    const cairn::Vec3 center =
        desc.motion == Motion::Kinematic ? body_mass(desc).center_of_mass : cairn::Vec3{};
    return {infinity, center, {infinity, infinity, infinity}, {}};
}

u32 lock_bits(const Axes& axes) { return u32(axes.x) | u32(axes.y) << 1u | u32(axes.z) << 2u; }

u32 flags_of(const BodyDesc& desc, const MassProperties& mass, const Settings& settings) {
    if (u32(desc.motion) > u32(Motion::Dynamic)) refuse("motion is not a Motion");
    const bool moving = desc.linear_velocity != cairn::Vec3{} || desc.angular_velocity != cairn::Vec3{};
    if (moving && desc.motion == Motion::Static) refuse("a static body cannot have a velocity");
    if (moving && desc.asleep) refuse("a body that starts asleep cannot have a velocity");

    u32 flags = body_flag::exists | (desc.enabled ? body_flag::enabled : 0u) |
                (desc.continuous ? body_flag::continuous : 0u) |
                (desc.report_sleep ? body_flag::reports_sleep : 0u);
    if (desc.motion == Motion::Kinematic)
        flags |= body_flag::kinematic | (desc.enabled && moving ? body_flag::awake : 0u);
    if (desc.motion != Motion::Dynamic) return flags;

    flags |= body_flag::dynamic | lock_bits(desc.lock_translation) * body_flag::lock_translation |
             lock_bits(desc.lock_rotation) * body_flag::lock_rotation;
    if (desc.enabled && !(desc.asleep && desc.may_sleep && settings.sleep)) flags |= body_flag::awake;

    // A lock or an infinite moment stands for a bearing, which takes up the gyroscopic torque.
    const Vec3 inertia = {mass.inertia.x, mass.inertia.y, mass.inertia.z};
    const bool turns_freely = lock_bits(desc.lock_rotation) == 0 && largest(inertia) != infinity;
    if (turns_freely && largest(inertia) != smallest(inertia)) flags |= body_flag::gyroscopic;
    return flags;
}

BodyProperties properties_of(const BodyDesc& desc, const MassProperties& mass, u32 flags,
                             const Settings& settings) {
    const cairn::Vec3& i = mass.inertia;
    const float gravity_scale = check_range("gravity_scale", desc.gravity_scale, -1e6f, 1e6f);
    const float sleep_speed = check_not_negative(
        "sleep_threshold", desc.sleep_threshold.value_or(default_sleep_speed * settings.length_scale));
    return {
        .inertia_rotation = check_rotation("inertia_rotation", mass.inertia_rotation),
        .inverse_inertia = {1 / i.x, 1 / i.y, 1 / i.z},
        .inverse_mass = 1 / mass.mass,
        .euler = has(flags, body_flag::gyroscopic)
                     ? Vec3{(i.y - i.z) / i.x, (i.z - i.x) / i.y, (i.x - i.y) / i.z}
                     : Vec3{},
        .gravity_scale = mass.mass == infinity ? 0 : gravity_scale,
        .local_center = {mass.center_of_mass.x, mass.center_of_mass.y, mass.center_of_mass.z},
        // A body without colliders must still not sleep while it spins.
        .reach = desc.colliders.empty() ? settings.length_scale : 0,
        .linear_damping = check_not_negative("linear_damping", desc.linear_damping),
        .angular_damping = check_not_negative("angular_damping", desc.angular_damping),
        .sleep_speed = desc.may_sleep ? sleep_speed : -1,
        .thickness = huge,
    };
}

}  // namespace

ColliderEdit convert_collider(const ColliderDesc& desc, Motion motion, cairn::Vec3 center) {
    check_not_negative("density", desc.density);
    Collider record = {
        .shape = make_shape(desc.shape, 0),
        .local = {check_rotation("rotation", desc.rotation), check_vector("position", desc.position)},
        .swing = 0,
        .surface = surface_of(desc.material),
        .filter = filter_of(desc.filter),
        .padding = {},
    };
    center_on(record, center);
    const u32 status = u32(record.shape.kind) << collider_status::kind_shift |
                       (desc.trigger ? collider_status::trigger : 0) |
                       (is_watched(desc.reports) ? collider_status::watched : 0) |
                       (desc.trigger || motion != Motion::Dynamic ? collider_status::landmark : 0);
    return {record, traits_of(desc), none, none, none, status};
}

u32 features_of(const BodyDesc& desc) {
    u32 features = (desc.continuous ? feature::continuous : 0) | (desc.report_sleep ? feature::events : 0);
    for (const ColliderDesc& collider : desc.colliders) features |= features_of(collider);
    return features;
}

ConvertedBody convert_body(const BodyDesc& desc, const Settings& settings,
                           std::vector<ColliderEdit>& colliders) {
    const Vec3 position = check_vector("position", desc.position);
    const Quat rotation = check_rotation("rotation", desc.rotation);
    const Vec3 linear = check_vector("linear_velocity", desc.linear_velocity);
    const Vec3 angular = check_vector("angular_velocity", desc.angular_velocity);

    const std::size_t first = colliders.size();
    for (const ColliderDesc& collider : desc.colliders) {
        try {
            colliders.push_back(convert_collider(collider, desc.motion, {}));
        } catch (const Error& error) {
            refuse("collider " + std::to_string(colliders.size() - first) + ": " + error.what());
        }
    }

    const MassProperties mass = mass_of(desc);
    const u32 flags = flags_of(desc, mass, settings);
    BodyProperties properties = properties_of(desc, mass, flags, settings);
    for (ColliderEdit& added : std::span(colliders).subspan(first)) {
        Collider& collider = added.record;
        center_on(collider, mass.center_of_mass);
        properties.reach = max(properties.reach, length(collider.local.position) + collider.shape.reach);
        properties.thickness = min(properties.thickness, collider.shape.inner_radius);
    }

    const Spatial<float> velocity = spatial(free_axes(flags, body_flag::lock_translation) * linear,
                                            free_axes(flags, body_flag::lock_rotation) * angular);
    return {
        {pose_at(position, rotation, properties.local_center), properties, velocity, none, flags, none, 0},
        mass};
}

}  // namespace cairn::core
