#include "io/gltf/targets.hpp"

#include <charconv>

#include "io/gltf/joints.hpp"

namespace cairn::gltf {
namespace {

using Steps = std::vector<std::string>;

/// None of the names that matter here needs an escape.
Steps steps_of(const Value& pointer) {
    const std::string& text = pointer.text();
    if (!text.starts_with('/')) pointer.fail("must start with a slash");
    Steps steps;
    for (const char letter : text) {
        if (letter == '/') {
            steps.emplace_back();
        } else {
            steps.back() += letter;
        }
    }
    return steps;
}

std::string pointer_of(const Steps& steps) {
    std::string pointer;
    for (const std::string& step : steps) pointer.append("/").append(step);
    return pointer;
}

std::optional<std::size_t> as_index(const std::string& step) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc() || end != step.data() + step.size()) return {};
    return index;
}

/// Follows the pointer as far as the file goes: what has a default may be missing from it.
void check_indices(const Value& pointer, const Steps& steps, Value place) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const bool is_list = place.is_array() || (i == 1 && steps[0] != "extensions");
        if (!is_list && !place.is_object()) return;
        const std::optional<std::size_t> index = as_index(steps[i]);
        if (is_list && (!index || *index >= place.size())) {
            pointer.fail("is " + gltf::quoted(pointer.text()) + ", but the length of " + place.pointer() +
                         " is " + std::to_string(place.size()));
        }
        place = is_list ? place.element(index.value()) : place[steps[i]];
    }
}

/// Returns whether the pointer is into the file's physics.
bool respell(Steps& steps, const Spelling& spelling) {
    const std::size_t name = steps[0] == "nodes" ? 3 : 1;
    if (steps.size() < name + 2 || steps[name - 1] != "extensions" || !spelling.reads(steps[name]))
        return false;
    const bool is_shape = steps[name] == spelling.shape_extension;
    if (steps[name] == "OMI_physics_joint" && steps[name + 1] == "enableCollision")
        steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(name) + 1, "joint");
    steps[name] = is_shape ? "KHR_implicit_shapes" : "KHR_physics_rigid_bodies";
    if (is_shape) steps[name + 1] = "shapes";
    if (steps[name + 1] == "physicsJointLimits") steps[name + 1] = "physicsJoints";
    return true;
}

Target physics_target(Steps steps, const Spelling& spelling) {
    Target target{.pointers = {pointer_of(steps)}};
    if (steps.size() == 7 && steps[2] == "physicsJoints" && steps[4] == "limits") {
        const Value limits = spelling.joints.element(as_index(steps[3]).value_or(0))["limits"];
        if (const std::optional<std::size_t> other = angular_half(limits, as_index(steps[5]).value_or(0))) {
            steps[5] = std::to_string(*other);
            target.pointers.push_back(pointer_of(steps));
        }
    }
    return target;
}

Target leave_out(const Value& json, const std::string& reason, Notices& notices) {
    notices.add(NoticeKind::Unsupported, json.pointer(), reason + ", so the channel is left out");
    return {};
}

Target weights_target(const Value& json, const std::string& pointer, const SceneMesh* mesh,
                      Notices& notices) {
    const std::size_t count =
        mesh && !mesh->primitives.empty() ? mesh->primitives[0].morph_targets.size() : 0;
    if (count == 0) return leave_out(json, "there are no morph targets", notices);
    return {{pointer}, "SCALAR", count};
}

Target node_target(const Value& json, std::size_t node, const std::string& path, const SceneDesc& scene,
                   Notices& notices) {
    const std::string pointer = "/nodes/" + std::to_string(node) + "/" + path;
    if (path == "translation" || path == "scale") return {{pointer}, "VEC3"};
    if (path == "rotation") return {{pointer}, "VEC4"};
    if (path != "weights") return leave_out(json, gltf::quoted(path) + " cannot be animated", notices);
    const std::optional<std::uint32_t> mesh = scene.nodes[node].mesh;
    return weights_target(json, pointer, mesh ? scene.meshes[*mesh].get() : nullptr, notices);
}

}  // namespace

Target read_target(Reading& in, const Value& json, const SceneDesc& scene) {
    const Value pointer = json["extensions"]["KHR_animation_pointer"]["pointer"];
    if (!pointer) {
        if (!json["node"]) return leave_out(json, "it names no node", in.notices);
        return node_target(json, json["node"].index_into(in.document["nodes"]), json["path"].text(), scene,
                           in.notices);
    }

    Steps steps = steps_of(pointer);
    check_indices(pointer, steps, in.document.root());
    if (respell(steps, in.spelling)) return physics_target(steps, in.spelling);
    if (steps.size() == 3 && steps[0] == "nodes")
        return node_target(json, as_index(steps[1]).value(), steps[2], scene, in.notices);
    if (steps.size() == 3 && steps[0] == "meshes" && steps[2] == "weights")
        return weights_target(json, pointer.text(), scene.meshes[as_index(steps[1]).value()].get(),
                              in.notices);
    if (steps[0] == "nodes" || steps[0] == "meshes") return {.pointers = {pointer.text()}};
    return leave_out(json, "only nodes, morph weights and physics are animated", in.notices);
}

}  // namespace cairn::gltf
