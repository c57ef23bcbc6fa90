#include "io/usda/draft.hpp"

namespace cairn::usda {
namespace {

/// `resolve` has given the notices already.
std::vector<core::scene::Owners> owners_in(const SceneDesc& desc, const core::scene::Hierarchy& hierarchy) {
    core::scene::Notices repeated;
    return find_owners(desc, hierarchy, repeated);
}

}  // namespace

Draft::Draft(const SceneDesc& desc)
    : scene(desc),
      resolved(resolve(desc)),
      hierarchy(desc),
      owners(owners_in(desc, hierarchy)),
      placements(place_all(desc, hierarchy)),
      nodes(desc.nodes.size()),
      joints(resolved.joints.size()) {
    for (const Notice& notice : resolved.notices) notices.add(notice.kind, notice.subject, notice.message);
    for (const NodeIndex body : resolved.body_nodes) {
        for (std::optional<NodeIndex> node = body; node && !nodes[*node].rigid;
             node = desc.nodes[*node].parent)
            nodes[*node].rigid = true;
    }
    for (std::uint32_t i = 0; i < joints.size(); ++i) {
        const IndexedJoint& joint = resolved.joints[i];
        nodes[resolved.joint_nodes[i]].joints.push_back(i);
        for (const std::optional<std::uint32_t> side : {joint.a, joint.b}) {
            if (side) nodes[resolved.body_nodes[*side]].jointed = true;
        }
    }
    for (const Actuator& actuator : desc.actuators) {
        const std::vector<std::uint32_t>& own = nodes[actuator.joint].joints;
        if (!own.empty()) joints[own.front()].actuators.push_back(&actuator);
    }
}

void Draft::note(NoticeKind kind, NodeIndex node, std::string_view message) {
    notices.add(kind, core::scene::label(scene, node), std::string(message));
}

void Draft::lose_if(bool has, NodeIndex node, const char* what) {
    if (has) note(NoticeKind::Unsupported, node, std::string("USD Physics has no ") + what);
}

void Draft::note_physx(NodeIndex node, const char* what) {
    note(NoticeKind::Approximated, node,
         std::string("USD Physics has no ").append(what).append(", so PhysX's attribute is written"));
}

Prim& Draft::scope(Prim*& slot, const char* name, const char* kind) const {
    if (!slot) slot = &top->add(kind, name);
    return *slot;
}

Placement Draft::left_over(std::optional<NodeIndex> node) const {
    return node && nodes[*node].rigid ? placements[*node].unposed() : Placement{};
}

void add_scale(Prim& prim, const Placement& left_over) {
    using namespace core::scene;
    const Matrix map = left_over.linear();
    const Vector along = diagonal(map);
    const double across =
        length(Vector{map.x.y, map.x.z, map.y.x}) + length(Vector{map.y.z, map.z.x, map.z.y});
    if (across > 1e-6 * length(along)) {
        prim.add_operation("matrix4d", "transform:above", to_mat4({map}));
    } else if (length(along - Vector{1, 1, 1}) > 1e-6) {
        prim.add_operation("float3", "scale:above", narrow(along));
    }
}

void add_pose(Prim& prim, const Pose& pose) {
    if (pose.position != Vec3{}) prim.add_operation("double3", "translate", pose.position);
    if (pose.rotation != Quat{}) prim.add_operation("quatf", "orient", pose.rotation);
}

}  // namespace cairn::usda
