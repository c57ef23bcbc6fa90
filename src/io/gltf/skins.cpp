#include "io/gltf/skins.hpp"

namespace cairn::gltf {
namespace {

Skin read_skin(Reading& in, const Value& json) {
    Skin skin;
    const Value nodes = in.document["nodes"];
    for (const Value& joint : json["joints"].elements())
        skin.joints.push_back(static_cast<NodeIndex>(joint.index_into(nodes)));
    skin.inverse_binds.assign(skin.joints.size(), identity_matrix);
    if (const Value reference = json["inverseBindMatrices"]) {
        const Elements& matrices = in.accessors.elements(reference, {"MAT4"});
        if (matrices.count() < skin.joints.size())
            reference.fail("has fewer matrices than the skin has joints");
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            std::copy_n(matrices[i], 16, skin.inverse_binds[i].begin());
    }
    return skin;
}

std::size_t joints_needed(const SceneMesh& mesh) {
    std::size_t needed = 0;
    for (const Primitive& primitive : mesh.primitives) {
        for (const Influence& influence : primitive.influences)
            needed = std::max<std::size_t>(needed, influence.joint + 1);
    }
    return needed;
}

}  // namespace

void read_skins(Reading& in, SceneDesc& scene) {
    const Value list = in.document["skins"], nodes = in.document["nodes"];
    for (const Value& json : list.elements()) scene.skins.push_back(read_skin(in, json));

    std::vector<std::size_t> needed;
    needed.reserve(scene.meshes.size());
    for (const auto& mesh : scene.meshes) needed.push_back(joints_needed(*mesh));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        NodeDesc& node = scene.nodes[i];
        const std::optional<std::uint32_t> skin = nodes.element(i)["skin"].optional_index(list);
        if (!skin || !node.mesh) continue;
        if (needed[*node.mesh] > 0 && needed[*node.mesh] <= scene.skins[*skin].joints.size()) {
            node.skin = skin;
        } else {
            in.notices.add(
                NoticeKind::Unsupported, with_name(nodes.element(i)),
                "the mesh names no joints, or some that the skin lacks, so it keeps its rest pose");
        }
    }
}

}  // namespace cairn::gltf
