#include "scene/stage/roles.hpp"

#include <algorithm>

namespace cairn::core::scene::live {
namespace {

/// How an animated node acts on the bodies below it.
enum class Pull {
    None,
    Gentle,  ///< It takes those that are not dynamic. glTF keeps a dynamic body independent of one above it.
    Firm,
};

Motion authored_motion(const NodeDesc& node) { return node.body ? node.body->motion : Motion::Static; }

Owner default_owner(Motion motion, Pull pull) {
    if (pull >= (motion == Motion::Dynamic ? Pull::Firm : Pull::Gentle)) return Owner::Animation;
    return motion == Motion::Static ? Owner::Scene : Owner::Physics;
}

Motion motion_under(Owner owner, Motion authored) {
    if (owner == Owner::Scene) return Motion::Static;
    return owner == Owner::Animation || authored == Motion::Kinematic ? Motion::Kinematic : Motion::Dynamic;
}

template <class T>
T claim_on(NodeIndex node, const std::map<NodeIndex, T>& claims, T otherwise) {
    const auto found = claims.find(node);
    return found == claims.end() ? otherwise : found->second;
}

}  // namespace

Cast cast_roles(const SceneDesc& desc, const Hierarchy& hierarchy, std::span<const Owners> owners,
                const Claims& claims) {
    Cast cast{.roles = std::vector<Role>(desc.nodes.size())};
    std::vector<Pull> pulls(desc.nodes.size());
    for (const NodeIndex index : hierarchy.order()) {
        const NodeDesc& node = desc.nodes[index];
        const Claims::Tracks tracks = claim_on(index, claims.tracks, {});
        Pull pull = tracks.pose ? Pull::Firm : node.parent ? pulls[*node.parent] : Pull::None;
        Role& role = cast.roles[index];
        if (node.parent) role.carrier = cast.roles[*node.parent].carrier;

        if (owners[index].is_body) {
            role.owner = claim_on(index, claims.chosen, default_owner(authored_motion(node), pull));
            role.motion = motion_under(role.owner, authored_motion(node));
            if (role.owner == Owner::Animation) {
                pull = node.body ? Pull::Gentle : std::max(pull, Pull::Gentle);
                if (role.carrier) cast.followers.push_back(index);
            } else {
                pull = Pull::None;
                if (role.owner == Owner::Physics || role.carrier) role.carrier = index;
            }
        } else if (pull != Pull::None) {
            role.owner = Owner::Animation;
        }
        pulls[index] = tracks.scale ? std::max(pull, Pull::Gentle) : pull;
    }
    return cast;
}

}  // namespace cairn::core::scene::live
