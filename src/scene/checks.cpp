#include "scene/checks.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/refusal.hpp"
#include "scene/notices.hpp"
#include "scene/owners.hpp"

namespace cairn::core::scene {
namespace {

void check_index(const char* name, std::optional<std::uint32_t> index, std::size_t count) {
    if (!index || *index < count) return;
    refuse(std::string(name) + " is " + std::to_string(*index) + ", but there are only " +
           std::to_string(count));
}

bool all_finite(float value) { return std::isfinite(value); }
bool all_finite(Vec3 v) { return all_finite(v.x) && all_finite(v.y) && all_finite(v.z); }
bool all_finite(const Influence& influence) { return all_finite(influence.weight); }
bool all_finite(const Mat4& matrix) {
    return std::all_of(matrix.begin(), matrix.end(), [](float value) { return all_finite(value); });
}

template <class Item>
void check_finite(const char* name, const std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!all_finite(items[i])) refuse(name + ("[" + std::to_string(i)) + "] is not finite");
    }
}

/// A list that is empty, or has an item for each of something else.
void check_length(const char* name, std::size_t length, std::size_t expected) {
    if (length == 0 || length == expected) return;
    refuse(std::string(name) + " has " + std::to_string(length) + " items, not " + std::to_string(expected));
}

/// Checks each item, and adds its place to an error.
template <class Item, class Check>
void check_list(const char* list, const std::vector<Item>& items, const Check& check_item) {
    for (std::size_t i = 0; i < items.size(); ++i)
        about([&] { return list + ("/" + std::to_string(i)); }, [&] { check_item(items[i]); });
}

void check_fit(Fit fit) {
    if (fit < Fit::Auto || fit > Fit::Triangles) refuse("fit is not a Fit");
}

void check_track(const Track& track) {
    if (track.interpolation < Interpolation::Step || track.interpolation > Interpolation::CubicSpline)
        refuse("interpolation is not an Interpolation");
    if (track.times.empty()) refuse("it has no keys");
    check_finite("times", track.times);
    if (!std::is_sorted(track.times.begin(), track.times.end())) refuse("times must not decrease");
    const std::size_t each = track.times.size() * (track.interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (track.values.empty() || track.values.size() % each != 0) {
        refuse("it has " + std::to_string(track.values.size()) + " values, but its keys need a multiple of " +
               std::to_string(each));
    }
    if (std::any_of(track.values.begin(), track.values.end(), [](float value) { return std::isnan(value); }))
        refuse("a value is NaN");
}

class SceneChecker {
public:
    explicit SceneChecker(const SceneDesc& desc) : desc_(desc), hierarchy_(desc) {}

    Hierarchy run() {
        about([] { return "/settings"; }, [&] { check_world_settings(desc_.settings); });
        check_list("/shapes", desc_.shapes, check_shape);
        check_list("/materials", desc_.materials, check_material);
        check_list("/joint_rules", desc_.joint_rules, check_rules);
        check_list("/actuators", desc_.actuators, [&](const Actuator& each) { check_actuator(each); });
        check_list("/meshes", desc_.meshes, [&](const auto& mesh) { check_mesh(mesh.get()); });
        check_list("/skins", desc_.skins, [&](const Skin& skin) { check_skin(skin); });
        check_list("/animations", desc_.animations,
                   [](const Animation& animation) { check_list("tracks", animation.tracks, check_track); });
        check_list("/behaviors", desc_.behaviors, [](const auto& behavior) {
            if (!behavior) refuse("it is null");
        });
        for (NodeIndex node = 0; node < desc_.nodes.size(); ++node)
            about([&] { return label(desc_, node); }, [&] { check_parts(node); });
        return std::move(hierarchy_);
    }

private:
    void check_mesh(const SceneMesh* mesh) {
        if (!mesh) refuse("it is null");
        check_finite("weights", mesh->weights);
        joints_needed_.push_back(0);
        check_list("primitives", mesh->primitives, [&](const Primitive& each) { check_primitive(each); });
    }

    void check_primitive(const Primitive& primitive) {
        const std::size_t count = primitive.positions.size();
        check_finite("positions", primitive.positions);
        if (primitive.indices.size() % 3 != 0) refuse("the number of indices is not a multiple of 3");
        for (const std::uint32_t index : primitive.indices) check_index("a vertex's index", index, count);
        check_length("normals", primitive.normals.size(), count);
        check_length("texcoords", primitive.texcoords.size(), count);
        check_length("colors", primitive.colors.size(), count);
        check_list("morph_targets", primitive.morph_targets, [&](const std::vector<Vec3>& shifts) {
            check_length("it", shifts.size(), count);
            check_finite("displacement", shifts);
        });
        if (!primitive.influences.empty() && (count == 0 || primitive.influences.size() % count != 0))
            refuse("influences must be equally many for each vertex");
        check_finite("influences", primitive.influences);
        for (const auto [joint, weight] : primitive.influences) {
            if (weight != 0) joints_needed_.back() = std::max(joints_needed_.back(), joint + std::size_t{1});
        }
        check_index("appearance", primitive.appearance, desc_.appearances.size());
    }

    void check_skin(const Skin& skin) const {
        for (const NodeIndex joint : skin.joints) check_index("a joint's node", joint, desc_.nodes.size());
        check_length("inverse_binds", skin.inverse_binds.size(), skin.joints.size());
        check_finite("inverse_binds", skin.inverse_binds);
    }

    void check_actuator(const Actuator& actuator) const {
        check_node(desc_, actuator.joint);
        if (desc_.nodes[actuator.joint].joints.empty()) refuse("its node has no joint");
        if (std::size_t(actuator.coordinate) >= coordinate_count) refuse("coordinate is not a Coordinate");
        if (actuator.control < Control::Position || actuator.control > Control::Effort)
            refuse("control is not a Control");
        if (!all_finite(actuator.gain)) refuse("gain is not finite");
        if (!(actuator.low <= actuator.high)) refuse("low must not be above high");
    }

    void check_parts(NodeIndex index) const {
        const NodeDesc& node = desc_.nodes[index];
        check_transform(node.transform);
        check_index("mesh", node.mesh, desc_.meshes.size());
        check_index("skin", node.skin, desc_.skins.size());
        check_finite("weights", node.weights);
        if (node.mesh && node.skin && joints_needed_[*node.mesh] > desc_.skins[*node.skin].joints.size()) {
            refuse("its mesh needs " + std::to_string(joints_needed_[*node.mesh]) +
                   " joints, but its skin has " + std::to_string(desc_.skins[*node.skin].joints.size()));
        }
        if (node.body) check_body(*node.body);
        check_list("colliders", node.colliders, [&](const NodeCollider& each) { check_references(each); });
        check_list("joints", node.joints, [&](const NodeJoint& joint) {
            check_index("connected", joint.connected, desc_.nodes.size());
            check_index("rules", joint.rules, desc_.joint_rules.size());
            check_joint({.break_force = joint.break_force,
                         .break_torque = joint.break_torque,
                         .passive = joint.passive});
        });
        if (node.articulation) {
            check_list("ignored_pairs", node.articulation->ignored_pairs, [&](const NodePair& pair) {
                for (const NodeIndex side : {pair.a, pair.b}) check_node(desc_, side);
            });
        }
        if (node.compound_trigger)
            about([] { return "compound_trigger"; }, [&] { check_compound(index, *node.compound_trigger); });
    }

    void check_references(const NodeCollider& collider) const {
        check_collider(collider);
        check_index("material", collider.material, desc_.materials.size());
        check_index("filter", collider.filter, desc_.filters.size());
        if (const auto* shared = std::get_if<SharedShape>(&collider.geometry)) {
            check_index("shape", shared->shape, desc_.shapes.size());
        } else if (const auto* mesh = std::get_if<FromMesh>(&collider.geometry)) {
            check_index("mesh", mesh->mesh, desc_.meshes.size());
            check_fit(mesh->fit);
        } else {
            const auto& from = std::get<FromNode>(collider.geometry);
            check_index("node", from.node, desc_.nodes.size());
            check_fit(from.fit);
        }
    }

    void check_compound(NodeIndex node, const CompoundTrigger& compound) const {
        check_index("filter", compound.filter, desc_.filters.size());
        check_list("parts", compound.parts, [&](NodeIndex part) {
            check_node(desc_, part);
            if (part == node || !hierarchy_.contains(node, part) || !has_trigger(desc_.nodes[part]))
                refuse("it must name a descendant that has a trigger");
        });
    }

    const SceneDesc& desc_;
    Hierarchy hierarchy_;
    std::vector<std::size_t> joints_needed_;  ///< By mesh: the fewest that its skin may have.
};

}  // namespace

Hierarchy check(const SceneDesc& desc) { return SceneChecker(desc).run(); }

}  // namespace cairn::core::scene
