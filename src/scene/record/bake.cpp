/// A scene's motion as an animation.
#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/scene.hpp>

#include "scene/hierarchy.hpp"
#include "scene/notices.hpp"
#include "scene/record/flipbook.hpp"
#include "scene/record/frames.hpp"
#include "scene/record/keys.hpp"
#include "scene/record/stand_ins.hpp"

namespace cairn::core::scene {
namespace {

std::string pointer_to(NodeIndex node, const char* property) {
    return "/nodes/" + std::to_string(node) + "/" + property;
}

/// The keys of a node's transform.
class Path {
public:
    /// `noise` is how far rounding may have moved the translation.
    void add(float time, const Transform& transform, double noise) {
        const auto add_vector = [&](Keys& keys, Vec3 v, double tolerance) {
            keys.add(time, std::array{v.x, v.y, v.z}, narrow(tolerance));
        };
        add_vector(translation_, transform.translation, noise);
        add_vector(scale_, transform.scale, 4e-6 * length(widen(transform.scale)));
        rotation_.add(time, transform.rotation);
    }

    [[nodiscard]] Transform start() const {
        const std::span<const float> t = translation_.first(), q = rotation_.first(), s = scale_.first();
        return {{t[0], t[1], t[2]}, {q[0], q[1], q[2], q[3]}, {s[0], s[1], s[2]}};
    }

    void finish(NodeIndex node, std::vector<Track>& tracks) {
        if (translation_.changes()) tracks.push_back(translation_.finish(pointer_to(node, "translation")));
        if (rotation_.changes()) tracks.push_back(rotation_.finish(pointer_to(node, "rotation")));
        if (scale_.changes()) tracks.push_back(scale_.finish(pointer_to(node, "scale")));
    }

private:
    Keys translation_, rotation_, scale_;
};

/// A body that turns below an unevenly scaled parent would need a shear, and so leaves that parent. This is
/// its path in the world, and the shear that it has from the start.
struct WorldPath {
    Path path{};
    std::optional<Affine> shear{};
    bool needed = false;
    bool exact = true;

    void add(float time, const Affine& world, Vec3 signs) {
        const Decomposed plain = decompose(world, signs);
        const Affine rest = inverse(to_affine(plain.transform)).value_or(Affine{}) * world;
        if (time == 0 && !plain.exact) shear = Affine{rest.linear};
        const Affine left = shear ? inverse(*shear).value_or(Affine{}) * rest : rest;
        exact = exact && is_plain_scale(left.linear);
        path.add(time, plain.transform, 0);
    }
};

struct NodeRecord {
    Path local{};
    Keys weights{}, visible{};
    std::unique_ptr<WorldPath> world{};  ///< Only of a body that has a parent.
};

bool is_body(const Scene& scene, NodeIndex node) {
    const std::optional<Body> body = scene.body(node);
    return body && scene.node(*body) == node;
}

/// Whether each node is drawn, or moves a skin that is.
std::vector<bool> shown_nodes(const Scene& scene) {
    const SceneDesc& desc = scene.description();
    std::vector<bool> shown(desc.nodes.size());
    for (NodeIndex node = 0; node < shown.size(); ++node) {
        if (!desc.nodes[node].mesh || !scene.attachments()[node].visible) continue;
        shown[node] = true;
        if (!desc.nodes[node].skin) continue;
        for (const NodeIndex joint : desc.skins[*desc.nodes[node].skin].joints) shown[joint] = true;
    }
    return shown;
}

/// Whether a mesh stands for what each node carries. For a body, that is any that moves with it. Scenery
/// often has its colliders below its mesh.
std::vector<bool> covered_nodes(const Scene& scene) {
    const SceneDesc& desc = scene.description();
    const Hierarchy hierarchy(desc);
    const std::vector<bool> shown = shown_nodes(scene);
    std::vector<bool> below = shown, covered(shown.size());
    for (auto node = hierarchy.order().rbegin(); node != hierarchy.order().rend(); ++node) {
        const NodeDesc& own = desc.nodes[*node];
        if (own.parent && !own.body && below[*node]) below[*own.parent] = true;
    }
    std::vector<bool> inherited(shown.size());
    for (const NodeIndex node : hierarchy.order()) {
        const NodeDesc& own = desc.nodes[node];
        inherited[node] = own.body ? below[node] : shown[node] || (own.parent && inherited[*own.parent]);
        covered[node] = inherited[node] || below[node];
    }
    return covered;
}

std::vector<BareCollider> bare_colliders(const Scene& scene) {
    const World& world = scene.world();
    const std::vector<bool> covered = covered_nodes(scene);
    const std::vector<Mat4> matrices = scene.world_matrices();
    std::vector<BareCollider> bare;
    std::vector<Body> bodies;
    for (NodeIndex node = 0; node < covered.size(); ++node) {
        if (covered[node]) continue;
        for (const Collider handle : scene.colliders(node)) {
            const ColliderDesc collider = world.description(handle);
            if (collider.trigger) continue;
            bare.push_back({node, collider.shape, {}, affine_of({collider.position, collider.rotation})});
            bodies.push_back(world.body_of(handle));
        }
    }
    const std::vector<BodyDesc> owners = world.descriptions(bodies);
    for (std::size_t i = 0; i < bare.size(); ++i) {
        BareCollider& collider = bare[i];
        collider.in_world = affine_of({owners[i].position, owners[i].rotation}) * collider.in_world;
        collider.in_node = inverse(to_affine(matrices[collider.node])).value_or(Affine{}) * collider.in_world;
        collider.motion = owners[i].motion;
        collider.body = bodies[i].index;
    }
    return bare;
}

SceneDesc without_physics(SceneDesc desc) {
    for (NodeDesc& node : desc.nodes) {
        node.body.reset();
        node.colliders.clear();
        node.compound_trigger.reset();
        node.joints.clear();
    }
    // Gravity says which way is up.
    return {.settings = {.gravity = desc.settings.gravity},
            .nodes = std::move(desc.nodes),
            .meshes = std::move(desc.meshes),
            .appearances = std::move(desc.appearances),
            .skins = std::move(desc.skins),
            .source = std::move(desc.source)};
}

class MotionRecorder {
public:
    explicit MotionRecorder(const Scene& scene)
        : scene_(scene), baked_(without_physics(scene.description())), records_(baked_.nodes.size()) {
        for (NodeIndex node = 0; node < records_.size(); ++node) {
            if (baked_.nodes[node].parent && is_body(scene, node))
                records_[node].world = std::make_unique<WorldPath>();
        }
        add_stand_ins(baked_, bare_colliders(scene));
        if (!scene.world().particle_groups().empty())
            notices_.add(NoticeKind::Unsupported, "",
                         "particles are simulated, but an animation cannot show them");
    }

    void sample(float time) {
        const std::vector<NodeDesc>& nodes = scene_.description().nodes;
        const auto same_parent = [](const NodeDesc& a, const NodeDesc& b) { return a.parent == b.parent; };
        if (!std::ranges::equal(nodes, std::span(baked_.nodes).first(records_.size()), same_parent))
            throw Error(ErrorCode::InvalidArgument, "the scene's node tree changed while it was baked");

        const std::vector<Mat4> matrices = scene_.world_matrices();
        for (NodeIndex index = 0; index < nodes.size(); ++index) {
            const NodeDesc& node = nodes[index];
            NodeRecord& record = records_[index];
            if (is_body(scene_, index)) {
                sample_body(time, node, to_affine(matrices[index]), matrices, record);
            } else {
                record.local.add(time, node.transform, 0);
            }
            if (node.mesh) {
                const std::vector<float>& usual = scene_.description().meshes[*node.mesh]->weights;
                sample_weights(time, node.weights.empty() ? usual : node.weights, *node.mesh, record);
            }
            record.visible.add(time, std::array{node.visible ? 1.0f : 0.0f}, 0);
        }
    }

    SceneDesc finish(const std::optional<Flipbook>& deformables) {
        Animation animation{.name = "Simulation", .autoplay = true};
        for (NodeIndex node = 0; node < records_.size(); ++node) {
            NodeRecord& record = records_[node];
            if (record.world && record.world->needed) {
                move_to_root(node, *record.world, animation.tracks);
            } else {
                set_start(node, record.local.start());
                record.local.finish(node, animation.tracks);
            }
            if (record.weights.changes())
                animation.tracks.push_back(record.weights.finish(pointer_to(node, "weights")));
            if (record.visible.changes()) {
                animation.tracks.push_back(record.visible.finish(
                    pointer_to(node, "extensions/KHR_node_visibility/visible"), Interpolation::Step));
            }
        }
        if (deformables) deformables->add_to(baked_, animation.tracks);
        if (animation.tracks.empty())
            notices_.add(NoticeKind::Assumed, "", "nothing moved, so nothing is animated");
        if (!animation.tracks.empty()) baked_.animations.push_back(std::move(animation));
        baked_.notices = notices_.list();
        return std::move(baked_);
    }

private:
    static void sample_body(float time, const NodeDesc& node, const Affine& world,
                            std::span<const Mat4> matrices, NodeRecord& record) {
        const Vec3 signs = node.transform.scale;
        if (!node.parent) return record.local.add(time, decompose(world, signs).transform, 0);

        const std::optional<Affine> to_parent = inverse(to_affine(matrices[*node.parent]));
        const Decomposed local =
            to_parent ? decompose(*to_parent * world, signs) : Decomposed{.exact = false};
        // World matrices are floats, whose rounding grows with the distance from the origin.
        const double noise = to_parent ? 5e-7 * length(to_parent->linear * world.translation) : 0;
        record.local.add(time, local.transform, noise);
        if (!record.world) return;
        record.world->add(time, world, signs);
        record.world->needed = record.world->needed || !local.exact;
    }

    void sample_weights(float time, std::vector<float> weights, std::uint32_t mesh,
                        NodeRecord& record) const {
        const std::vector<Primitive>& primitives = scene_.description().meshes[mesh]->primitives;
        weights.resize(primitives.empty() ? 0 : primitives.front().morph_targets.size());
        if (!weights.empty()) record.weights.add(time, weights, 0);
    }

    /// What only differs by rounding stays as it was authored.
    void set_start(NodeIndex node, const Transform& start) {
        Transform& transform = baked_.nodes[node].transform;
        const std::optional<Affine> back = inverse(to_affine(transform));
        if (!back || !moves_nothing(*back * to_affine(start))) transform = start;
    }

    void move_to_root(NodeIndex node, WorldPath& world, std::vector<Track>& tracks) {
        const std::string subject = label(baked_, node);
        notices_.add(NoticeKind::Assumed, subject,
                     "it turns below an uneven scale, so it has left its parent");
        if (!world.exact)
            notices_.add(NoticeKind::Approximated, subject, "its shear changes, and is kept as it began");

        NodeIndex carrier = node;
        baked_.nodes[node].parent.reset();
        baked_.nodes[node].transform = {};
        if (world.shear) {
            carrier = baked_.add_node({});
            const NodeIndex frame = add_frame(baked_, carrier, *world.shear);
            baked_.nodes[node].parent = frame;
        }
        baked_.nodes[carrier].transform = world.path.start();
        world.path.finish(carrier, tracks);
    }

    const Scene& scene_;
    SceneDesc baked_;
    std::vector<NodeRecord> records_;
    Notices notices_;
};

}  // namespace
}  // namespace cairn::core::scene

cairn::SceneDesc cairn::bake(Scene& scene, const BakeOptions& options) {
    if (options.every == 0) throw Error(ErrorCode::InvalidArgument, "a bake's `every` must be at least 1");
    core::scene::MotionRecorder recorder(scene);
    std::optional<core::scene::Flipbook> deformables;
    if (!scene.world().deformables().empty()) deformables.emplace();
    const std::uint64_t between_pages =
        std::uint64_t{options.every} *
        (options.steps / options.every / core::scene::Flipbook::most_samples + 1);
    for (std::uint64_t step = 0; step <= options.steps; ++step) {
        if (step != 0) scene.step();
        const auto time = float(double(step) * scene.dt());
        if (step % options.every == 0 || step == options.steps) recorder.sample(time);
        if (deformables && (step % between_pages == 0 || step == options.steps))
            deformables->sample(scene.world(), time);
    }
    return recorder.finish(deformables);
}
