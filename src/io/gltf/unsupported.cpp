#include "io/gltf/unsupported.hpp"

#include <set>

#include "io/gltf/properties.hpp"

namespace cairn::gltf {
namespace {

struct Family {
    std::string_view prefix;
    std::string_view consequence;  ///< Empty if there is none, or if it is reported where it arises.
};

constexpr std::string_view older_draft =
    "older drafts of glTF physics are not read yet, so what they describe is left out";

constexpr Family families[] = {
    {"MSFT_rigid_bodies", older_draft},
    {"MSFT_collision_primitives", older_draft},
    {"MSFT_physics", older_draft},
    {"KHR_rigid_bodies", older_draft},
    {"KHR_collision_shapes", older_draft},
    {"OMI_", "OMI extensions are not read yet, so what they describe is left out"},
    {"KHR_interactivity", "behaviour graphs are not run"},
    {"KHR_physics_rigid_bodies", ""},
    {"KHR_implicit_shapes", ""},
    {"KHR_mesh_quantization", ""},
    {"KHR_draco_mesh_compression", ""},
    {"KHR_meshopt_compression", ""},
    {"EXT_meshopt_compression", ""},
    {"EXT_mesh_gpu_instancing", ""},
    {"KHR_animation_pointer", ""},
    {"KHR_lights_", ""},
    {"KHR_materials_", ""},
    {"KHR_texture_", ""},
    {"EXT_lights_", ""},
    {"EXT_texture_", ""},
};

void warn_of_extensions(const Document& document, const NodeTree& tree, Warnings& warnings) {
    std::set<std::string> required;
    for (const Value& name : document["extensionsRequired"].elements()) required.insert(name.text());
    std::set<std::string> used = required;
    for (const Value& name : document["extensionsUsed"].elements()) used.insert(name.text());
    // Files written by hand often leave their extensions undeclared.
    for (const std::string& name : document["extensions"].keys()) used.insert(name);
    for (const Node& node : tree.nodes) {
        for (const std::string& name : node.json["extensions"].keys()) used.insert(name);
    }

    for (const std::string& name : used) {
        const auto* family = std::find_if(std::begin(families), std::end(families), [&](const Family& known) {
            return name.starts_with(known.prefix);
        });
        if (family != std::end(families)) {
            if (!family->consequence.empty())
                warnings.add(gltf::quoted(name), std::string(family->consequence));
        } else if (required.contains(name) || name.find("physics") != name.npos) {
            warnings.add(gltf::quoted(name), "the extension is unknown, and is ignored");
        }
    }
}

}  // namespace

void warn_of_unsupported(const Document& document, const NodeTree& tree, Warnings& warnings) {
    warn_of_extensions(document, tree, warnings);
    for (const Value& animation : document["animations"].elements()) {
        warnings.add(animation.pointer(),
                     "animations are not played yet; nodes start from their rest transforms");
    }

    std::vector<bool> in_scene(tree.nodes.size());
    for (const std::size_t index : tree.scene) in_scene[index] = true;
    for (const Node& node : tree.nodes) {
        if (!physics_of(node.json)) continue;
        if (!in_scene[node.index]) {
            warnings.add(node.label(), "nodes outside the default scene are left out");
        } else if (node.json["extensions"]["EXT_mesh_gpu_instancing"]) {
            warnings.add(node.label(), "instances get no bodies of their own; only the node does");
        }
    }
}

}  // namespace cairn::gltf
