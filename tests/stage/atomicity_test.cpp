/// Random calls, good and bad, go to one scene, and only those that it accepts go to its twin. If a refused
/// call left any trace, the two would part.
#include <random>

#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Atomicity);

using Call = std::function<void(Scene&)>;

SceneDesc workshop() {
    SceneDesc desc;
    const NodeIndex egg = add(desc, free_at({0, 3, 0}), ball(0.4f));
    const NodeIndex crate = add(desc, free_at({2, 1, 0}));
    const NodeIndex part = add(desc, fixed_at({1, 0, 0}, crate), collider(Capsule{0.2f, 0.5f}));
    const NodeIndex group = desc.add_node(fixed_at({-3, 1, 0}));
    add(desc, fixed_at({0, 0, 2}, group));
    const NodeIndex cart = add(desc, free_at({}, group, {.motion = Motion::Kinematic}));
    const NodeIndex rider = add(desc, free_at({0, 1.2f, 0}, cart));
    const NodeIndex flag = add(desc, free_at({0, 2, 0}, rider), ball(0.2f));
    add(desc, fixed_at({0, 1, 0}), {.shape = Box{{2, 1, 2}}, .trigger = true});
    add(desc, fixed_at({0, -0.5f, 0}), collider(Plane{}));

    desc.joint_rules.emplace_back(ComposedJoint{.limits = {{.axes = {true, true, true}, .limit = {0, 3}}},
                                                .drives = {{Coordinate::AroundY, {.damping = 5}}}});
    desc.nodes[part].joints.push_back({.connected = egg});
    desc.add_joint(group, rider, RopeJoint{2});
    autoplay(desc, slide(group, {-3, 1, 0}, {-3, 2, 1}, 0.2f), {.loop = true});
    desc.animations.push_back(
        {.tracks = {slide(flag, {0, 2, 0}, {1, 2, 0}, 0.3f), swivel(part, {}, turn(z_axis, 1), 0.3f)}});
    desc.animations.push_back({.tracks = {slide(crate, {1, 1, 1}, {2, 2, 2}, 0.3f, "scale")}});
    return desc;
}

class CallMaker {
public:
    explicit CallMaker(unsigned seed) : random_(seed) {}

    Call next(const Scene& scene) {
        const auto node = [&] { return NodeIndex(below(scene.description().nodes.size() + 1)); };
        const auto animation = std::uint32_t(below(4));
        switch (below(16)) {
            case 0:
            case 1:
                return [at = node(), to = transform()](Scene& s) { s.set_transform(at, to); };
            case 2:
                return [at = node(), to = Owner(below(4))](Scene& s) { s.set_owner(at, to); };
            case 3:
                return [at = node()](Scene& s) { s.set_owner(at, std::nullopt); };
            case 4:
                return [animation, speed = number()](Scene& s) { s.play(animation, {.speed = speed}); };
            case 5:
                return [animation, time = number() / 8](Scene& s) { s.seek(animation, time); };
            case 6:
                return [animation](Scene& s) { s.stop(animation); };
            case 7: {
                const std::optional<NodeIndex> parent = below(2) == 0 ? std::optional(node()) : std::nullopt;
                return [root = node(), parent, to = transform()](Scene& s) { s.clone(root, parent, to); };
            }
            case 8: {
                SceneDesc desc = workshop();
                const Transform to = transform();
                desc.nodes[below(desc.nodes.size())].transform = to;
                return [desc, keep = below(4) != 0](Scene& s) { s.rebuild(desc, keep); };
            }
            case 9:
                return [](Scene& s) { s.recook(); };
            default:
                return setting(scene, node());
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    /// Mostly from 0.5 to 2.
    float number() {
        constexpr std::array odd{-1.0f, 0.0f, infinity, NAN};
        return below(12) == 0 ? odd.at(below(odd.size())) : 0.5f + float(below(7)) / 4;
    }

    Transform transform() {
        const float size = number();
        // An unequal scale is refused only late, when the colliders below it are made.
        return {{number(), number(), number()},
                turn(y_axis, float(below(3))),
                {below(3) == 0 ? number() : size, size, size}};
    }

    Call setting(const Scene& scene, NodeIndex node) {
        const std::array<std::string, 14> pointers{pointer_to(node, "scale"),
                                                   pointer_to(node, "rotation"),
                                                   pointer_to(node, "visible"),
                                                   pointer_to(node, "motion/mass"),
                                                   pointer_to(node, "motion/inertiaDiagonal"),
                                                   pointer_to(node, "motion/linearVelocity"),
                                                   pointer_to(node, "motion/gravityFactor"),
                                                   pointer_to(node, "motion/isKinematic"),
                                                   "/shapes/0/sphere/radius",
                                                   "/shapes/1/box/size",
                                                   "/shapes/2/capsule/radiusTop",
                                                   "/physicsMaterials/1/restitution",
                                                   "/physicsJoints/0/limits/0/min",
                                                   "/physicsJoints/0/drives/0/stiffness"};
        const std::string& pointer = pointers.at(below(pointers.size()));
        std::vector<double> value(scene.property(pointer) ? scene.get(pointer).size() : 1);
        for (double& each : value) each = number();
        return [pointer, value](Scene& s) { s.set(pointer, value); };
    }

    std::mt19937 random_;
};

bool accepts(Scene& scene, const Call& call) {
    try {
        call(scene);
        return true;
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::InvalidArgument) << error.what();
        return false;
    }
}

/// What can be seen of a scene, as numbers.
std::vector<double> outside_of(const Scene& scene) {
    const std::uint64_t hash = scene.world().hash();
    std::vector<double> seen{double(hash >> 32), double(std::uint32_t(hash)), double(scene.revision()),
                             scene.time(), double(scene.notices().size())};
    const std::vector<Mat4> matrices = scene.world_matrices(0.5f);
    for (NodeIndex node = 0; node < matrices.size(); ++node) {
        const Attachment& attachment = scene.attachments()[node];
        for (const Mat4& matrix : {matrices[node], attachment.matrix, scene.description().world_matrix(node)})
            seen.insert(seen.end(), matrix.begin(), matrix.end());
        seen.insert(seen.end(), {double(attachment.visible), double(scene.owner(node)),
                                 double(scene.colliders(node).size()), double(scene.joints(node).size())});
    }
    for (std::uint32_t i = 0; i < 3; ++i)
        seen.insert(seen.end(), {scene.animation(i).time, double(scene.animation(i).state)});
    return seen;
}

/// A scene that is made afresh from `current` is the reference for what the edits have made of this one.
void expect_like_a_fresh_one(const Scene& scene) {
    SceneDesc desc = scene.current();
    desc.animations.clear();
    const Scene fresh(desc, {.device = {.kind = DeviceKind::Cpu, .threads = 1}});
    for (NodeIndex node = 0; node < desc.nodes.size(); ++node) {
        const Attachment &kept = scene.attachments()[node], &found = fresh.attachments()[node];
        for (std::size_t i = 0; i < 4 && kept.body.has_value() == found.body.has_value(); ++i) {
            const Vec3 expected = column(found.matrix, i);
            EXPECT_TRUE(is_near(column(kept.matrix, i), expected, 1e-3f * (1 + length(expected)))) << node;
        }
        EXPECT_EQ(kept.visible, found.visible) << node;

        const std::vector<Collider> edited = scene.colliders(node), made = fresh.colliders(node);
        ASSERT_EQ(edited.size(), made.size()) << node;
        if (edited.empty()) continue;
        const auto extents = [](const Scene& of, Collider handle) {
            Vec3 most{};
            for (const Vec3 p : tessellate(of.world().description(handle).shape, 8).positions)
                most = {std::max(most.x, p.x), std::max(most.y, p.y), std::max(most.z, p.z)};
            return most;
        };
        const Vec3 size = extents(fresh, made[0]), offset = fresh.world().description(made[0]).position;
        EXPECT_TRUE(is_near(extents(scene, edited[0]), size, 1e-3f * (1 + length(size)))) << node;
        EXPECT_TRUE(
            is_near(scene.world().description(edited[0]).position, offset, 1e-3f * (1 + length(offset))))
            << node;
    }
}

TEST_P(Atomicity, ARefusedCallLeavesNoTrace) {
    const unsigned seeds = kind() != DeviceKind::Cpu ? 2 : large_tests_wanted() ? 1000 : 16;
    int accepted = 0, refused = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const bool exact = seed % 2 == 0;
        Scene scene = open(workshop(), {.exact = exact}), twin = open(workshop(), {.exact = exact});
        CallMaker calls(seed);
        for (int i = 0; i < 60; ++i) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", call " + std::to_string(i));
            for (const Call& call : {calls.next(scene), Call(&Scene::step)}) {
                if (accepts(scene, call)) {
                    ++accepted;
                    ASSERT_TRUE(accepts(twin, call));
                } else {
                    ++refused;
                }
                ASSERT_EQ(outside_of(scene), outside_of(twin));
            }
        }
        SCOPED_TRACE("seed " + std::to_string(seed));
        EXPECT_TRUE(is_valid(scene.world()));
        if (exact) expect_like_a_fresh_one(scene);
    }
    EXPECT_GT(refused, 10 * seeds);
    EXPECT_GT(accepted, 70 * seeds);
}

TEST_P(Atomicity, ARestoreTakesBackAnyCalls) {
    Scene scene = open(workshop()), twin = open(workshop());
    CallMaker calls(7);
    for (int round = 0; round < (software() ? 3 : 20); ++round) {
        const Capture capture = scene.capture();
        for (int i = 0; i < 6; ++i) {
            accepts(scene, calls.next(scene));
            scene.step();
        }
        scene.restore(capture);

        const Call call = calls.next(scene);
        ASSERT_EQ(accepts(scene, call), accepts(twin, call));
        take_steps(scene, 2);
        take_steps(twin, 2);
        ASSERT_EQ(scene.world().hash(), twin.world().hash()) << round;
        ASSERT_EQ(scene.world_matrices(0.5f), twin.world_matrices(0.5f)) << round;
    }
}

}  // namespace
}  // namespace cairn::test
