/// What nodes share: shapes, materials, the rules of joints, meshes, skins and animations.
#include "geometry/refusal.hpp"
#include "scene/stage/property_group.hpp"

namespace cairn::core::scene::live {
namespace {

template <class Kind>
PropertyGroup<Kind> shape_group(PropertyTable& table, const std::string& name) {
    return {table, "/shapes/{}/" + name,
            [](const SceneDesc& desc, Indices at) { return std::get_if<Kind>(item(desc.shapes, at.i)); },
            [](Edit& edit, Indices at) { edit.shape_changed(at.i); }};
}

template <class Round>
void set_radii(Round& round, double bottom, double top) {
    round.radius = float(bottom);
    round.top_radius = float(top) == round.radius ? std::nullopt : std::optional(float(top));
}

template <class Round>
void add_round(const PropertyGroup<Round>& group) {
    group.add("/height", &Round::height);
    group.add(
        "/radiusBottom", PropertyType::Float, [](const Round& round) { return value_of(round.radius); },
        [](Round& round, Numbers value) {
            set_radii(round, value[0], round.top_radius.value_or(round.radius));
        });
    group.add(
        "/radiusTop", PropertyType::Float,
        [](const Round& round) { return value_of(round.top_radius.value_or(round.radius)); },
        [](Round& round, Numbers value) { set_radii(round, round.radius, value[0]); });
}

void add_shapes(PropertyTable& table) {
    shape_group<Sphere>(table, "sphere").add("/radius", &Sphere::radius);
    shape_group<Box>(table, "box")
        .add(
            "/size", PropertyType::Float3,
            [](const Box& box) { return value_of(narrow(2 * widen(box.half_extents))); },
            [](Box& box, Numbers value) { box.half_extents = narrow(widen(vec3_of(value)) / 2); });
    add_round(shape_group<Capsule>(table, "capsule"));
    add_round(shape_group<Cylinder>(table, "cylinder"));

    const PropertyGroup<Plane> planes = shape_group<Plane>(table, "plane");
    planes.add("/doubleSided", &Plane::two_sided);
    const auto add_size = [&](std::string_view name, float Plane::*half) {
        planes.add(
            name, PropertyType::Float, [half](const Plane& plane) { return value_of(2 * plane.*half); },
            [half](Plane& plane, Numbers value) { plane.*half = float(value[0] / 2); });
    };
    add_size("/sizeX", &Plane::half_x);
    add_size("/sizeZ", &Plane::half_z);
}

void add_materials(PropertyTable& table) {
    const PropertyGroup<Material> materials{
        table, "/physicsMaterials/{}",
        [](const SceneDesc& desc, Indices at) { return item(desc.materials, at.i); },
        [](Edit& edit, Indices at) { edit.material_changed(at.i); }};
    materials.add("/restitution", &Material::restitution);
    materials.add(
        "/staticFriction", PropertyType::Float,
        [](const Material& material) {
            return value_of(material.static_friction.value_or(material.friction));
        },
        [](Material& material, Numbers value) { material.static_friction = float(value[0]); });
    materials.add(
        "/dynamicFriction", PropertyType::Float,
        [](const Material& material) { return value_of(material.friction); },
        [](Material& material, Numbers value) {
            material.static_friction = material.static_friction.value_or(material.friction);
            material.friction = float(value[0]);
        });
}

const ComposedJoint* composed_joint(const SceneDesc& desc, Indices at) {
    return std::get_if<ComposedJoint>(item(desc.joint_rules, at.i));
}

const Limit* limit_at(const SceneDesc& desc, Indices at) {
    const ComposedJoint* joint = composed_joint(desc, at);
    return joint != nullptr && at.j < joint->limits.size() ? &joint->limits[at.j].limit : nullptr;
}

const Drive* drive_at(const SceneDesc& desc, Indices at) {
    const ComposedJoint* joint = composed_joint(desc, at);
    return joint != nullptr && at.j < joint->drives.size() ? &joint->drives[at.j].drive : nullptr;
}

void add_joint_rules(PropertyTable& table) {
    const auto changed = [](Edit& edit, Indices at) { edit.rules_changed(at.i); };
    const PropertyGroup<Limit> limits{table, "/physicsJoints/{}/limits/{}", limit_at, changed};
    limits.add("/min", &Limit::low);
    limits.add("/max", &Limit::high);
    limits.add("/stiffness", &Limit::stiffness);
    limits.add("/damping", &Limit::damping);

    const PropertyGroup<Drive> drives{table, "/physicsJoints/{}/drives/{}", drive_at, changed};
    drives.add("/maxForce", &Drive::max_force);
    drives.add("/positionTarget", &Drive::position);
    drives.add("/velocityTarget", &Drive::velocity);
    drives.add("/stiffness", &Drive::stiffness);
    drives.add("/damping", &Drive::damping);
}

void check_appearance(Edit& edit, Indices at) {
    const Appearance& look = edit.rig().desc.appearances[at.i];
    for (const float factor :
         {look.color.r, look.color.g, look.color.b, look.color.a, look.metallic, look.roughness})
        check_range("a factor", factor, 0, 1);
    check_range("alphaCutoff", look.alpha_cutoff, 0, std::numeric_limits<float>::max());
}

void add_appearances(PropertyTable& table) {
    const PropertyGroup<Appearance> looks{
        table, "/materials/{}",
        [](const SceneDesc& desc, Indices at) { return item(desc.appearances, at.i); }, check_appearance};
    looks.add("/alphaCutoff", &Appearance::alpha_cutoff);
    looks.add("/pbrMetallicRoughness/metallicFactor", &Appearance::metallic);
    looks.add("/pbrMetallicRoughness/roughnessFactor", &Appearance::roughness);
    looks.add(
        "/pbrMetallicRoughness/baseColorFactor", PropertyType::Float4,
        [](const Appearance& look) {
            return Value{look.color.r, look.color.g, look.color.b, look.color.a};
        },
        [](Appearance& look, Numbers n) {
            look.color = {float(n[0]), float(n[1]), float(n[2]), float(n[3])};
        });
}

void add_meshes_and_skins(PropertyTable& table) {
    using IndexGroup = PropertyGroup<std::uint32_t>;
    const auto index = [](const std::uint32_t& value) { return value_of(value); };

    PropertyGroup<SceneMesh>{table, "/meshes/{}",
                             [](const SceneDesc& desc, Indices at) {
                                 return at.i < desc.meshes.size() ? desc.meshes[at.i].get() : nullptr;
                             }}
        .add_count("/primitives.length", [](const SceneMesh& mesh) { return mesh.primitives.size(); });
    const auto appearance = [](const SceneDesc& desc, Indices at) {
        const Primitive* primitive =
            at.i < desc.meshes.size() ? item(desc.meshes[at.i]->primitives, at.j) : nullptr;
        return primitive != nullptr && primitive->appearance ? &*primitive->appearance : nullptr;
    };
    IndexGroup{table, "/meshes/{}", appearance}.add("/primitives/{}/material", PropertyType::Int, index);

    PropertyGroup<Skin>{table, "/skins/{}",
                        [](const SceneDesc& desc, Indices at) { return item(desc.skins, at.i); }}
        .add_count("/joints.length", [](const Skin& skin) { return skin.joints.size(); });
    const auto joint = [](const SceneDesc& desc, Indices at) {
        return at.i < desc.skins.size() ? item(desc.skins[at.i].joints, at.j) : nullptr;
    };
    IndexGroup{table, "/skins/{}", joint}.add("/joints/{}", PropertyType::Int, index);
}

void add_playheads(PropertyTable& table) {
    const PropertyGroup<Animation> animations{table, "/animations/{}", [](const SceneDesc& desc, Indices at) {
                                                  return item(desc.animations, at.i);
                                              }};
    const auto add_time = [&](std::string_view name, double (Playhead::*time)() const) {
        animations.add(name, PropertyType::Float).read = [time](const Rig& rig, const World&, Indices at) {
            return value_of((rig.playheads[at.i].*time)());
        };
    };
    add_time("/minTime", &Playhead::first_key);
    add_time("/maxTime", &Playhead::duration);
    add_time("/playhead", &Playhead::key_time);
    add_time("/virtualPlayhead", &Playhead::time);
    animations.add("/isPlaying", PropertyType::Bool).read = [](const Rig& rig, const World&, Indices at) {
        return value_of(rig.playheads[at.i].state() == PlayState::Playing);
    };
}

void add_lengths(PropertyTable& table) {
    const PropertyGroup<SceneDesc> scene{table, "", [](const SceneDesc& desc, Indices) { return &desc; }};
    const auto add = [&](std::string_view name, auto list) {
        scene.add(name, PropertyType::Int).read = [list](const Rig& rig, const World&, Indices) {
            return value_of(double((rig.desc.*list).size()));
        };
    };
    add("/nodes.length", &SceneDesc::nodes);
    add("/meshes.length", &SceneDesc::meshes);
    add("/materials.length", &SceneDesc::appearances);
    add("/skins.length", &SceneDesc::skins);
    add("/animations.length", &SceneDesc::animations);
    add("/shapes.length", &SceneDesc::shapes);
    add("/physicsMaterials.length", &SceneDesc::materials);
    add("/physicsJoints.length", &SceneDesc::joint_rules);
    add("/collisionFilters.length", &SceneDesc::filters);
}

}  // namespace

PropertyTable make_property_table() {
    PropertyTable table;
    add_node_properties(table);
    add_motion_properties(table);
    add_shapes(table);
    add_materials(table);
    add_joint_rules(table);
    add_appearances(table);
    add_meshes_and_skins(table);
    add_playheads(table);
    add_lengths(table);
    return table;
}

}  // namespace cairn::core::scene::live
