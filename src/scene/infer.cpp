/// Guesses the physics of a scene that has only meshes. The rules are in docs/scene-descriptions.md.
#include <algorithm>
#include <cairn/scene_desc.hpp>

#include "scene/checks.hpp"
#include "scene/owners.hpp"
#include "scene/paths.hpp"
#include "scene/placement.hpp"
#include "scene/soup.hpp"
#include "scene/upright.hpp"

namespace cairn::core::scene {
namespace {

/// A floor or a container covers at least this many times the ground of something in or on it.
constexpr double scenery_ratio = 4;

struct Outline {
    Extents extents{};
    bool sheet = false;  ///< It mostly faces one way, as a wall, a ramp or a landscape does.
};

Outline outline_of(const Soup& soup) {
    double area = 0;
    Vector facing;
    for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return widen(soup.points[soup.indices[i + k]]); };
        const Vector normal = cross(corner(1) - corner(0), corner(2) - corner(0));
        area += length(normal);
        facing = facing + normal;
    }
    return {soup.extents(), length(facing) > 0.5 * area};
}

/// A mesh as it is shown, in world space with Y up.
struct Piece {
    NodeIndex node = 0;
    bool sheet = false;
    Extents box{};

    [[nodiscard]] double footprint() const { return box.half().x * box.half().z; }
    /// Whether the point is straight above, in or below it.
    [[nodiscard]] bool spans(Vector point) const {
        return box.low.x <= point.x && point.x <= box.high.x && box.low.z <= point.z && point.z <= box.high.z;
    }
};

class Inference {
public:
    explicit Inference(SceneDesc& desc) : desc_(desc), hierarchy_(check(desc)), traits_(desc.nodes.size()) {
        mark_nodes();
        measure_pieces();
    }

    void run() {
        std::vector<Piece> loose, fixed;
        std::size_t given = 0, animated = 0;
        for (const Piece& piece : pieces_) {
            if (traits_[piece.node].taken) continue;
            const Motion motion = motion_of(piece);
            equip(piece.node, motion);
            (motion == Motion::Dynamic ? loose : fixed).push_back(piece);
            ++given;
            if (motion == Motion::Kinematic) ++animated;
        }
        note(given == 0 ? "no mesh is without physics, so no body is inferred"
                        : "bodies are inferred from meshes: " + std::to_string(loose.size()) + " dynamic, " +
                              std::to_string(animated) + " kinematic and " +
                              std::to_string(fixed.size() - animated) + " static");

        const auto has_floor = [&](const Piece& piece) {
            return std::ranges::any_of(fixed, [&](const Piece& floor) { return is_under(floor, piece); });
        };
        if (!has_static_collider_ && !std::ranges::all_of(loose, has_floor)) add_ground();
    }

private:
    struct Traits {
        bool hidden = false;
        bool animated = false;  ///< A track moves it, or a node above it.
        bool taken = false;     ///< Its mesh is the look of something that has physics.
    };

    void mark_nodes() {
        for (const Animation& animation : desc_.animations) {
            for (const Track& track : animation.tracks) mark_target(track);
        }
        Notices ignored;
        const std::vector<Owners> owners = find_owners(desc_, hierarchy_, ignored);
        for (const NodeIndex index : hierarchy_.order()) {
            const NodeDesc& node = desc_.nodes[index];
            const Traits above = node.parent ? traits_[*node.parent] : Traits{};
            Traits& own = traits_[index];
            own.hidden = above.hidden || !node.active || !node.visible;
            own.animated = own.animated || above.animated;
            own.taken = above.taken || node.body || !node.colliders.empty() || node.compound_trigger;
            if (owners[index].active && has_solid_collider(node) && !owners[index].mover)
                has_static_collider_ = true;
        }
        for (const NodeDesc& node : desc_.nodes) mark_looks(node);
    }

    void mark_target(const Track& track) {
        const auto target = node_of_pointer(track.pointer);
        if (!target || target->first >= traits_.size()) return;
        const auto [node, property] = *target;
        if (property == "/translation" || property == "/rotation" || property == "/scale")
            traits_[node].animated = true;
    }

    /// Some editors put a mesh's physics on its child, and a collider may borrow meshes from anywhere.
    void mark_looks(const NodeDesc& node) {
        if (node.parent && !node.mesh && (node.body || !node.colliders.empty()))
            traits_[*node.parent].taken = true;
        for (const NodeCollider& collider : node.colliders) {
            const auto* from = std::get_if<FromNode>(&collider.geometry);
            if (from && from->node) take_subtree(*from->node);
        }
    }

    void take_subtree(NodeIndex top) {
        for (const NodeIndex node : hierarchy_.subtree(top)) traits_[node].taken = true;
    }

    void measure_pieces() {
        const std::vector<Placement> placements = place_all(desc_, hierarchy_);
        std::vector<std::optional<Outline>> outlines(desc_.meshes.size());
        for (const NodeIndex index : hierarchy_.order()) {
            const NodeDesc& node = desc_.nodes[index];
            if (!node.mesh || traits_[index].hidden) continue;
            const SceneMesh& mesh = *desc_.meshes[*node.mesh];
            std::optional<Outline>& outline = outlines[*node.mesh];
            if (!outline) outline = outline_of(soup_of(mesh, mesh.weights));
            if (outline->extents.empty()) continue;

            Piece& piece = pieces_.emplace_back(Piece{index, outline->sheet});
            for (const Vector corner : outline->extents.corners())
                piece.box.add(upright_ * (placements[index].affine() * corner));
        }
        by_footprint_ = pieces_;
        std::ranges::stable_sort(by_footprint_, {}, &Piece::footprint);
    }

    static bool is_under(const Piece& low, const Piece& high) {
        return low.spans(high.box.center()) && low.box.low.y <= high.box.center().y;
    }

    /// A container has something smaller within its bounds, which its hull would throw out. A floor has
    /// something smaller over it, and nothing as large under it.
    [[nodiscard]] bool is_scenery(const Piece& piece) const {
        bool carries = false;
        for (const Piece& other : by_footprint_) {
            if (scenery_ratio * other.footprint() > piece.footprint()) break;
            if (other.node == piece.node || !is_under(piece, other)) continue;
            const bool within = other.box.center().y < piece.box.high.y;
            if (within && !hierarchy_.contains(piece.node, other.node)) return true;
            carries = carries || !within;
        }
        return carries && std::ranges::none_of(by_footprint_, [&](const Piece& other) {
                   return other.footprint() >= piece.footprint() && other.box.low.y < piece.box.low.y &&
                          is_under(other, piece);
               });
    }

    [[nodiscard]] Motion motion_of(const Piece& piece) const {
        // A skin places its vertices wherever their node is, so no body could carry them.
        if (desc_.nodes[piece.node].skin) return Motion::Static;
        if (traits_[piece.node].animated) return Motion::Kinematic;
        return piece.sheet || is_scenery(piece) ? Motion::Static : Motion::Dynamic;
    }

    void equip(NodeIndex index, Motion motion) {
        NodeDesc& node = desc_.nodes[index];
        if (motion != Motion::Static) node.body = NodeBody{.motion = motion};
        if (motion != Motion::Dynamic) return node.colliders.push_back({FromMesh{*node.mesh, Fit::Auto}});
        node.colliders.push_back({FromNode{}});
        take_subtree(index);
    }

    void add_ground() {
        Extents all;
        for (const Piece& piece : pieces_) all.add(piece.box.low);
        const Matrix back = transpose(upright_);
        const NodeIndex ground =
            desc_.add_node({.name = "ground", .transform = {narrow(all.low.y * back.y), to_quat(back)}});
        desc_.add_collider(ground, {.shape = Plane{}, .filter = desc_.default_filter});
        note("some meshes have no floor under them, so a ground plane is added beneath the lowest");
    }

    void note(const std::string& message) { desc_.notices.push_back({.message = message}); }

    SceneDesc& desc_;
    Matrix upright_ = to_matrix(upright(desc_.settings.gravity));
    Hierarchy hierarchy_;
    std::vector<Traits> traits_;
    std::vector<Piece> pieces_;  ///< Parents before their children.
    std::vector<Piece> by_footprint_;
    bool has_static_collider_ = false;
};

}  // namespace
}  // namespace cairn::core::scene

void cairn::SceneDesc::infer_bodies() {
    core::scene::Inference(*this).run();
    std::erase(notices, core::scene::no_physics_notice());
}
