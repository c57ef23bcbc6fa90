/// `cairn inspect`. The text is made from the JSON, so that the two cannot disagree.
#include <cairn/gltf.hpp>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/inspection.hpp"
#include "apps/cairn/report.hpp"
#include "apps/cairn/staged.hpp"
#include "src/io/importers/robot_summary.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;

void add_file(const GltfInfo& info, Json& json) {
    constexpr const char* support_names[] = {"read", "cosmetic", "unsupported"};
    json["generator"] = info.generator;
    json["copyright"] = info.copyright;
    json["physics"] = info.dialect;
    json["scenes"] = info.scenes;
    json["loaded_scene"] = info.scene ? Json(*info.scene) : Json();
    json["not_shown"] = info.not_shown;
    json["extensions"] = Json::array();
    for (const GltfExtension& extension : info.extensions) {
        json["extensions"].push_back({{"name", extension.name},
                                      {"required", extension.required},
                                      {"support", support_names[static_cast<int>(extension.support)]}});
    }
}

void add_robot(const core::RobotSummary& robot, const Scene& scene, Json& json) {
    Json links = Json::array(), joints = Json::array();
    for (const core::RobotSummary::Link& link : robot.links) {
        const Mat4 place = scene.description().world_matrix(link.node);
        links.push_back({{"node", link.node},
                         {"name", scene.description().nodes[link.node].name},
                         {"mass", link.mass},
                         {"position", {place[12], place[13], place[14]}}});
    }
    std::size_t freedoms = 0;
    for (const core::RobotSummary::Joint& joint : robot.joints) {
        joints.push_back({{"name", joint.name}, {"type", joint.type}});
        freedoms += joint.degrees_of_freedom;
    }
    const auto [x, y, z] = robot.center_of_mass;
    json["robot"] = {
        {"format", robot.format},      {"links", std::move(links)},
        {"joints", std::move(joints)}, {"degrees_of_freedom", freedoms},
        {"motors", robot.motors},      {"tendons", robot.tendons},
        {"sensors", robot.sensors},    {"mass", robot.mass},
        {"center_of_mass", {x, y, z}}, {"time_step", robot.time_step ? Json(*robot.time_step) : Json()}};
}

/// What the file says, whether or not it is in the scene that was loaded.
void add_nodes(const SceneDesc& tree, Json& json) {
    std::size_t motion = 0, collider = 0, trigger = 0, joint = 0, triangles = 0;
    for (const NodeDesc& node : tree.nodes) {
        const auto triggers = static_cast<std::size_t>(std::count_if(
            node.colliders.begin(), node.colliders.end(), [](const NodeCollider& c) { return c.trigger; }));
        motion += node.body.has_value();
        collider += node.colliders.size() > triggers;
        trigger += triggers != 0 || node.compound_trigger.has_value();
        joint += !node.joints.empty();
    }
    for (const auto& mesh : tree.meshes) {
        for (const Primitive& primitive : mesh->primitives) triangles += primitive.indices.size() / 3;
    }
    json["nodes"] = tree.nodes.size();
    json["nodes_with"] = {{"motion", motion}, {"collider", collider}, {"trigger", trigger}, {"joint", joint}};
    json["meshes"] = tree.meshes.size();
    json["triangles"] = triangles;
    json["skins"] = tree.skins.size();
    json["graphs"] = tree.behaviors.size();
}

void add_animations(const Scene& scene, Json& json) {
    json["animations"] = Json::array();
    for (std::uint32_t i = 0; i < scene.description().animations.size(); ++i) {
        const Animation& animation = scene.description().animations[i];
        json["animations"].push_back({{"name", animation.name},
                                      {"seconds", scene.animation(i).duration},
                                      {"tracks", animation.tracks.size()},
                                      {"plays", animation.autoplay}});
    }
}

const char* name_of_motion(Motion motion) {
    return motion == Motion::Dynamic ? "dynamic" : motion == Motion::Kinematic ? "kinematic" : "static";
}

/// What is simulated.
void add_world(const Scene& scene, Json& json) {
    constexpr const char* shape_names[] = {"sphere", "box",  "capsule", "cylinder", "plane",
                                           "hull",   "mesh", "terrain", "voxels"};
    static_assert(std::size(shape_names) == std::variant_size_v<Shape>);
    const World& world = scene.world();
    const std::vector<Body> bodies = world.bodies();
    const std::vector<BodyDesc> descs = world.descriptions(bodies);

    std::map<std::string, std::size_t> motions, colliders, triggers;
    Json list = Json::array();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        ++motions[name_of_motion(descs[i].motion)];
        for (const ColliderDesc& collider : descs[i].colliders)
            ++(collider.trigger ? triggers : colliders)[shape_names[collider.shape.index()]];
        const NodeIndex node = scene.node(bodies[i]).value();
        const float mass = world.mass_properties(bodies[i]).mass;
        list.push_back({{"node", node},
                        {"name", scene.description().nodes[node].name},
                        {"motion", name_of_motion(descs[i].motion)},
                        {"mass", std::isinf(mass) ? Json() : Json(mass)},
                        {"colliders", descs[i].colliders.size()}});
    }
    json["motions"] = motions;
    json["colliders"] = colliders;
    json["triggers"] = triggers;
    json["joints"] = world.joints().size();
    json["bodies"] = std::move(list);
}

void add_articulations(const Scene& scene, Json& json) {
    json["articulations"] = Json::array();
    for (const Articulation articulation : scene.world().articulations()) {
        const ArticulationLayout layout = scene.world().layout(articulation);
        const auto name_of = [&](auto handle) {
            return scene.description().nodes[scene.node(handle).value()].name;
        };
        Json dofs = Json::array();
        for (const Dof& dof : layout.dofs) dofs.push_back(name_of(dof.joint));
        json["articulations"].push_back({{"node", scene.node(layout.links[0]).value()},
                                         {"name", name_of(layout.links[0])},
                                         {"floating", layout.floating},
                                         {"bodies", layout.links.size()},
                                         {"degrees_of_freedom", dofs.size() + (layout.floating ? 6 : 0)},
                                         {"dofs", dofs}});
    }
}

void add_actuators(const SceneDesc& tree, Json& json) {
    constexpr const char* control_names[] = {"position", "velocity", "effort"};
    const auto bound = [](float end) { return std::isinf(end) ? Json() : Json(end); };
    json["actuators"] = Json::array();
    for (const Actuator& actuator : tree.actuators) {
        json["actuators"].push_back({{"name", actuator.name},
                                     {"joint", tree.nodes[actuator.joint].name},
                                     {"control", control_names[static_cast<int>(actuator.control)]},
                                     {"gain", actuator.gain},
                                     {"low", bound(actuator.low)},
                                     {"high", bound(actuator.high)}});
    }
}

void add_notices(const Scene& scene, const std::vector<std::string>& warnings, Json& json) {
    for (const char* kind : {"unsupported", "approximated", "assumed"}) json[kind] = Json::array();
    for (const std::string& warning : warnings)
        json["assumed"].push_back({{"subject", ""}, {"message", warning}});
    for (const Notice& notice : scene.notices()) {
        json[notice.kind == NoticeKind::Unsupported    ? "unsupported"
             : notice.kind == NoticeKind::Approximated ? "approximated"
                                                       : "assumed"]
            .push_back({{"subject", notice.subject}, {"message", notice.message}});
    }
}

}  // namespace

ExitStatus inspect(const RunOptions& options) {
    Input input = load_tree(options);
    const Scene scene(std::move(*input.tree),
                      {.device = {.kind = DeviceKind::Cpu, .threads = 1}, .exact = options.file.exact});

    Json json = {{"file", options.scene}};
    if (const std::optional<GltfInfo> info = gltf_info(scene.description())) add_file(*info, json);
    if (const auto* robot = dynamic_cast<const core::RobotSummary*>(scene.description().source.get()))
        add_robot(*robot, scene, json);
    add_nodes(scene.description(), json);
    add_animations(scene, json);
    add_world(scene, json);
    add_articulations(scene, json);
    add_actuators(scene.description(), json);
    add_notices(scene, input.warnings, json);
    if (options.common.json) {
        print_json(json);
    } else {
        std::cout << inspection_text(json);
    }
    return Done;
}

}  // namespace cairn::cli
