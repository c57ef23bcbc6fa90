/// The examples of OMI_physics_*, by the Open Metaverse Interoperability Group and Aaron Franke.
#include <set>

#include "io/samples.hpp"

namespace cairn::test {
namespace {

class OmiSamples : public SampleFiles {
protected:
    template <class Kind>
    Kind static_shape(const std::string& path) {
        open(path);
        EXPECT_EQ(counts()[1], 1) << path;
        EXPECT_EQ(resolved().bodies.at(0).motion, Motion::Static) << path;
        return std::get<Kind>(resolved().bodies[0].colliders.at(0).shape);
    }

    /// For each trigger, by name, how many volumes it has.
    std::map<std::string, int> triggers() {
        std::map<std::string, int> volumes;
        for (const BodyDesc& body : resolved().bodies) {
            for (const ColliderDesc& collider : body.colliders) {
                if (collider.trigger) ++volumes[scene().description().nodes.at(collider.trigger_group).name];
            }
        }
        return volumes;
    }

    Vec3 place_of(NodeIndex node) {
        const Mat4 matrix = scene().world_matrices().at(node);
        return {matrix[12], matrix[13], matrix[14]};
    }

    /// The distance between the two nodes of a joint.
    float gap(NodeIndex joint) {
        return distance(place_of(joint),
                        place_of(scene().description().nodes.at(joint).joints.at(0).connected));
    }

    bool ignores(const std::string& extension) {
        const std::vector<Notice> notices = scene().notices();
        return std::any_of(notices.begin(), notices.end(), [&](const Notice& notice) {
            return notice.kind == NoticeKind::Unsupported &&
                   notice.subject.find(extension) != std::string::npos;
        });
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(OmiSamples);

using Volumes = std::map<std::string, int>;

TEST_P(OmiSamples, Shapes) {
    for (const char* path : {"omi/shape/box_collider.gltf", "omi/shape/default_box.gltf"})
        EXPECT_EQ(static_shape<Box>(path).half_extents, (Vec3{0.5f, 0.5f, 0.5f}));
    for (const char* path : {"omi/shape/capsule_collider.gltf", "omi-godot/capsule_collider.gltf"}) {
        const auto capsule = static_shape<Capsule>(path);
        EXPECT_EQ(std::pair(capsule.radius, capsule.height + 2 * capsule.radius), std::pair(0.5f, 2.0f));
    }
    EXPECT_EQ(static_shape<Sphere>("omi/shape/sphere_collider.gltf").radius, 0.5f);
    EXPECT_EQ(static_shape<Cylinder>("omi/shape/cylinder_collider.gltf").height, 2);
    EXPECT_GE(static_shape<Convex>("omi/shape/convex_hull.gltf").hull.vertices().size(), 4u);
    EXPECT_FALSE(static_shape<Mesh>("omi/shape/concave_trimesh_only.gltf").mesh.indices().empty());
}

TEST_P(OmiSamples, ABoxFalls) {
    open("omi/body/dynamic_box.gltf");
    EXPECT_EQ(std::get<Box>(resolved().bodies.at(0).colliders.at(0).shape).half_extents,
              (Vec3{0.5f, 1, 1.5f}));
    EXPECT_FLOAT_EQ(world().mass_properties(body("DynamicBox")).mass, 1);
    run(1);
    expect_near(position("DynamicBox"), {0, -4.905f, 0}, 0.1f);
}

TEST_P(OmiSamples, StaticBodiesStay) {
    for (const std::string name : {"static_body_motion", "static_compound_collider", "static_with_trigger"}) {
        open("omi/body/" + name + ".gltf");
        run(0.25f);
        EXPECT_EQ(position(1), Vec3{}) << name;
    }
    const ColliderDesc& ball = resolved().bodies.at(0).colliders.at(1);
    EXPECT_TRUE(ball.trigger);
    EXPECT_EQ(std::get<Sphere>(ball.shape).radius, 2);
}

TEST_P(OmiSamples, TriggersAreSingleOrCompound) {
    open("omi/body/compound_trigger.gltf");
    EXPECT_EQ(triggers(), (Volumes{{"CompoundTriggerL", 2}, {"SeparateTrigger", 1}}));
    open("omi/body/trigger_box.gltf");
    EXPECT_EQ(counts(), (Counts{0, 0, 1, 0}));
    open("omi-godot/collider_trigger_same_node.gltf");
    EXPECT_EQ(counts(), (Counts{0, 1, 1, 0}));
    EXPECT_EQ(scene().colliders(0).size(), 2u);
}

TEST_P(OmiSamples, ShapesMayLieAtAnyDepth) {
    open("omi/body/indirect_children.gltf");
    EXPECT_EQ(triggers(), (Volumes{{"TriggerDirect", 1}, {"TriggerIndirect", 1}, {"TriggerSameNode", 1}}));
    std::multiset<Motion> motions;
    for (const BodyDesc& each : resolved().bodies) {
        EXPECT_EQ(each.colliders.size(), 1u);
        motions.insert(each.motion);
    }
    EXPECT_EQ(motions.count(Motion::Kinematic), 3u);
    EXPECT_EQ(motions.count(Motion::Static), 3u);
}

TEST_P(OmiSamples, AMotionWithNoTypeFallsThroughTriggers) {
    open("omi/body/triggers.gltf");
    expect_the_cube_to_pass_three_triggers({"Triggers", "Standalone"});
}

TEST_P(OmiSamples, JoinedCapsulesFallOnTheFloor) {
    for (const bool welded : {false, true}) {
        open(welded ? "omi/joint/weld_joint.gltf" : "omi/joint/simple_joint.gltf");
        const auto capsule = std::get<Capsule>(resolved().bodies.at(0).colliders.at(0).shape);
        EXPECT_NEAR(capsule.height + 2 * capsule.radius, 0.5, 1e-6);
        const auto bend = [&] {
            return angle_between(rotate(state("BodyA").pose.rotation, x_axis),
                                 rotate(state("BodyB").pose.rotation, x_axis));
        };
        // The floor's top is at 0.125. BodyA's centre is over its edge, so later the pinned pair slips off.
        run(0.5f, [&] {
            EXPECT_LT(gap(4), rest_tolerance);
            EXPECT_GT(position("BodyB").y, 0.175f - rest_tolerance);
        });
        EXPECT_LT(position("BodyB").y, 0.35);
        EXPECT_EQ(std::abs(bend() - 20 * degree) < degree, welded) << bend() / degree;
    }
}

TEST_P(OmiSamples, ARopeHangs) {
    open("omi/joint/hanging_rope.gltf");
    float lowest = infinity;
    run(2, [&] {
        for (const NodeIndex joint : {4, 9, 14}) EXPECT_LT(gap(joint), rest_tolerance);
        lowest = std::min(lowest, position("RopeSegmentBottom").y);
    });
    EXPECT_NEAR(lowest, 0.15, 0.1);  // Two and a half links of 0.44 m, below a pin at 1.25.
}

TEST_P(OmiSamples, ABallSlidesAlongItsRail) {
    open("omi/joint/slider_ball.gltf");
    run(1);
    expect_near(position("Ball"), {0.25f, 0, 0});
    run(2);
    expect_near(position("Ball"), {1, 0, 0});
}

TEST_P(OmiSamples, ABallSwingsFromASlider) {
    open("omi/joint/swing_and_slide.gltf");
    const float arm = distance(position("Ball"), place_of(5));
    float lowest = infinity, farthest = -infinity;
    run(2, [&] {
        expect_joints_hold(rest_tolerance, 0.05f);
        lowest = std::min(lowest, position("Ball").y);
        farthest = std::max(farthest, place_of(5).x);
    });
    EXPECT_NEAR(lowest, 1 - arm, rest_tolerance);
    EXPECT_GT(farthest, -0.5);
}

TEST_P(OmiSamples, GravitySeatsAndVehiclesAreIgnored) {
    open("omi/gravity/ramp_gravity.glb");
    EXPECT_TRUE(ignores("OMI_physics_gravity"));
    EXPECT_EQ(triggers().size(), 1u);
    EXPECT_EQ(world().description(body("RampGravityColliderShape")).motion, Motion::Static);
    EXPECT_TRUE(std::holds_alternative<Mesh>(
        world().description(body("RampGravityColliderShape")).colliders.at(0).shape));

    open("omi-godot/simple_car.gltf");
    EXPECT_TRUE(ignores("OMI_seat") && ignores("OMI_vehicle_wheel"));
    EXPECT_EQ(counts(), (Counts{1, 2, 4, 0}));
    EXPECT_FLOAT_EQ(world().mass_properties(body("SimpleCar")).mass, 1000);
}

}  // namespace
}  // namespace cairn::test
