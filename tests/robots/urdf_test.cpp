#include "robots/support.hpp"

namespace cairn::test {
namespace {

using Urdf = RobotFiles;

std::string urdf_link(const std::string& name, double mass = 1,
                      const std::string& moments = "ixx='1' iyy='1' izz='1'") {
    return "<link name='" + name + "'><inertial><mass value='" + std::to_string(mass) + "'/><inertia " +
           moments + " ixy='0' ixz='0' iyz='0'/></inertial></link>";
}

std::string urdf_joint(const std::string& type, const std::string& parent, const std::string& child,
                       const std::string& inside = "") {
    return "<joint name='to_" + child + "' type='" + type + "'><parent link='" + parent + "'/><child link='" +
           child + "'/>" + inside + "</joint>";
}

const NodeBody& body_named(const SceneDesc& scene, const char* name) {
    return scene.nodes[scene.find(name)].body.value();
}

TEST_F(Urdf, BodiesAreMujocos) {
    expect_the_same_bodies(load_scene(robot_fixtures / "crane.urdf"), Mujoco(robot_fixtures / "crane.urdf"));
}

// MuJoCo is no reference for this: it takes the tensor in the link's axes.
TEST_F(Urdf, AnInertiaIsInTheAxesOfItsOrigin) {
    const SceneDesc scene =
        urdf(R"(<link name="brick"><inertial><origin rpy="1.5707963 0 1.5707963"/><mass value="1"/>
        <inertia ixx="2" iyy="3" izz="4" ixy="0" ixz="0" iyz="0"/></inertial></link>)");
    const MassDesc& mass = body_named(scene, "brick").mass;
    // A roll and then a yaw about fixed axes take X to Y, Y to Z, and Z to X.
    for (const auto& [axis, moment] : {std::pair(y_axis, 2), std::pair(z_axis, 3), std::pair(x_axis, 4)}) {
        const Vec3 in_axes = rotate(inverse(mass.inertia_rotation), axis);
        EXPECT_NEAR(dot(*mass.inertia, times(in_axes, in_axes)), moment, 1e-5);
    }
}

TEST_F(Urdf, EachJointHasAnActuatorInTheFilesOrder) {
    const SceneDesc scene = load_scene(robot_fixtures / "crane.urdf");
    std::vector<std::pair<std::string, float>> found;
    for (const Actuator& actuator : scene.actuators)
        found.emplace_back(scene.nodes[actuator.joint].name, actuator.high);
    EXPECT_EQ(found,
              (decltype(found){{"slew", infinity}, {"luff", 80}, {"hoist", 200}, {"balance", infinity}}));
    EXPECT_EQ(scene.actuators[2].coordinate, Coordinate::X);
    EXPECT_TRUE(scene.notices.empty());
}

TEST_F(Urdf, AJointStopsAtItsLimit) {
    Scene scene = on_the_cpu(
        urdf(urdf_link("world") + urdf_link("lift") +
             urdf_joint("prismatic", "world", "lift",
                        "<axis xyz='0 0 -2'/><limit lower='-1' upper='0.3' effort='1' velocity='1'/>")));
    run_for(scene, 1);
    EXPECT_LT(distance(scene.world().pose(*scene.body(scene.find("lift"))).position, {0, 0, -0.3f}), 2e-3);
}

TEST_F(Urdf, AFixedBaseDoesNotJamTheLinkInIt) {
    const auto block = [](const std::string& name) {
        return "<link name='" + name +
               "'><collision><geometry><box size='1 1 1'/></geometry></collision></link>";
    };
    for (const char* type : {"continuous", "planar"}) {
        Scene scene = on_the_cpu(urdf(block("base") + block("turret") +
                                      urdf_joint(type, "base", "turret", "<axis xyz='0 0 1'/>")));
        const Body turret = *scene.body(scene.find("turret"));
        scene.world().set_velocity(turret, {.angular = z_axis});
        run_for(scene, 0.1);
        EXPECT_TRUE(scene.world().contacts().empty()) << type;
        EXPECT_NEAR(scene.world().velocity(turret).angular.z, 1, 1e-4) << type;
    }
}

TEST_F(Urdf, AJointStartsWithinItsLimits) {
    const auto limited = [&](const char* type, const std::string& range) {
        return urdf(urdf_link("world") + urdf_link("calf") + "<link name='foot'/>" +
                    urdf_joint(type, "world", "calf",
                               "<origin xyz='0 0 1'/><axis xyz='0 0 1'/><limit effort='1' velocity='0' " +
                                   range + "/>") +
                    urdf_joint("fixed", "calf", "foot", "<origin xyz='1 0 0'/>"));
    };
    const auto expect_start = [](const SceneDesc& desc, float coordinate, Vec3 foot) {
        EXPECT_TRUE(tells(desc, "to_calf", "starts at the nearer"));
        EXPECT_LT(distance(place_of(desc, desc.find("foot")), foot), 1e-5);
        Scene scene = on_the_cpu(desc);
        EXPECT_NEAR(scene.world().state(scene.world().articulations().at(0)).at(0).position, coordinate,
                    1e-5);
    };
    expect_start(limited("revolute", "lower='-2' upper='-1'"), -1, {std::cos(1.0f), -std::sin(1.0f), 1});
    expect_start(limited("revolute", "lower='4' upper='5'"), 4, {std::cos(4.0f), std::sin(4.0f), 1});
    expect_start(limited("prismatic", "lower='0.5' upper='2'"), 0.5f, {1, 0, 1.5f});
}

TEST_F(Urdf, HugeBoundsAreNone) {
    const SceneDesc scene =
        urdf(urdf_link("world") + urdf_link("wheel") +
             urdf_joint("revolute", "world", "wheel",
                        "<limit lower='-1e16' upper='1e16' effort='1e16' velocity='0'/>"));
    const auto hinge = std::get<HingeJoint>(resolve(scene).joints.at(0).desc.type);
    EXPECT_EQ(hinge.limit.low, -infinity);
    EXPECT_EQ(hinge.limit.high, infinity);
    EXPECT_EQ(hinge.drive.max_force, infinity);
}

TEST_F(Urdf, ALockedJointHasNoActuator) {
    const Scene scene = on_the_cpu(urdf(
        urdf_link("world") + urdf_link("stiff") + urdf_link("loose") +
        urdf_joint("revolute", "world", "stiff", "<limit lower='0' upper='0' effort='0' velocity='0'/>") +
        urdf_joint("continuous", "stiff", "loose")));
    EXPECT_EQ(scene.world().layout(scene.world().articulations().at(0)).dofs.size(), 1u);
    ASSERT_EQ(scene.description().actuators.size(), 1u);
    EXPECT_EQ(scene.description().actuators[0].name, "to_loose");
}

TEST_F(Urdf, APlanarJointSlidesDownItsPlane) {
    Scene scene = on_the_cpu(urdf(urdf_link("world") + urdf_link("puck") +
                                  urdf_joint("planar", "world", "puck", "<axis xyz='1 2 2'/>")));
    run_for(scene, 1);
    const Vec3 normal{1 / 3.0f, 2 / 3.0f, 2 / 3.0f}, gravity{0, 0, -9.81f};
    const Vec3 velocity = scene.world().state(*scene.body(scene.find("puck"))).velocity.linear;
    EXPECT_LT(distance(velocity, gravity - dot(gravity, normal) * normal), 0.01) << velocity;
}

TEST_F(Urdf, TheRootIsFixedIfItHasNoMass) {
    const auto motion = [&](const std::string& links, Base base) {
        const SceneDesc scene =
            urdf(links + urdf_link("arm") + urdf_joint("continuous", "root", "arm"), {.base = base});
        EXPECT_EQ(bool(tells(scene, "root", "--base")), base == Base::Auto);
        return body_named(scene, "root").motion;
    };
    const std::string trunk = urdf_link("trunk") + urdf_joint("fixed", "root", "trunk");
    EXPECT_EQ(motion(urdf_link("root", 0), Base::Auto), Motion::Static);
    EXPECT_EQ(motion(urdf_link("root", 0) + trunk, Base::Auto), Motion::Dynamic);
    EXPECT_EQ(motion(urdf_link("root"), Base::Auto), Motion::Dynamic);
    EXPECT_EQ(motion(urdf_link("root"), Base::Fixed), Motion::Static);
    EXPECT_EQ(motion(urdf_link("root", 0), Base::Floating), Motion::Dynamic);
}

TEST_F(Urdf, AFloatingJointFreesItsChild) {
    const std::string text = "<link name='world'/>" + urdf_link("drone") + urdf_link("rotor") +
                             urdf_joint("floating", "world", "drone") +
                             urdf_joint("continuous", "drone", "rotor");
    for (const Base base : {Base::Auto, Base::Floating, Base::Fixed}) {
        Scene scene = on_the_cpu(urdf(text, {.base = base}));
        run_for(scene, 1);
        const Body rotor = *scene.body(scene.find("rotor"));
        EXPECT_NEAR(scene.world().state(rotor).velocity.linear.z, base == Base::Fixed ? 0 : -9.81, 0.01);
    }
}

TEST_F(Urdf, AnImpossibleInertiaIsMended) {
    for (const char* moments : {"ixx='1' iyy='1' izz='3'", "ixx='-1' iyy='1' izz='1'"}) {
        const SceneDesc scene = urdf(urdf_link("odd", 2, moments));
        EXPECT_TRUE(tells(scene, "odd", "impossible"));
        const auto [x, y, z] = body_named(scene, "odd").mass.inertia.value();
        EXPECT_GT(std::min({x, y, z}), 0);
        EXPECT_LE(2 * std::max({x, y, z}), 1.0001f * (x + y + z));
    }
    EXPECT_FALSE(tells(urdf(urdf_link("plate", 2, "ixx='1' iyy='2' izz='3'")), "", "inertia"));
    EXPECT_TRUE(tells(urdf(urdf_link("point", 2, "ixx='0' iyy='0' izz='0'")), "point", "zero"));
}

TEST_F(Urdf, OnlyALinkBetweenJointsStaysMassless) {
    const SceneDesc scene =
        urdf("<link name='world'/><link name='cross'/><link name='flag'/>" + urdf_link("bob") +
             urdf_joint("continuous", "world", "cross") + urdf_joint("continuous", "cross", "bob") +
             urdf_joint("continuous", "bob", "flag"));
    EXPECT_EQ(body_named(scene, "cross").mass.mass, 1e-9f);
    EXPECT_EQ(body_named(scene, "flag").mass.mass, 1e-3f);
    EXPECT_TRUE(tells(scene, "flag", "no mass"));
    EXPECT_FALSE(tells(scene, "cross", ""));
}

TEST_F(Urdf, WhatIsNotSimulatedIsNamed) {
    const SceneDesc scene = urdf(
        urdf_link("world") + urdf_link("left") + urdf_link("right") + "<gazebo/>" +
        urdf_joint("revolute", "world", "left", "<limit lower='1' upper='-1' effort='1' velocity='2'/>") +
        urdf_joint("continuous", "world", "right", "<mimic joint='to_left'/>"));
    EXPECT_TRUE(tells(scene, "to_right", "mimic"));
    EXPECT_TRUE(tells(scene, "to_left", "velocity"));
    EXPECT_TRUE(tells(scene, "to_left", "lower limit is above"));
    EXPECT_TRUE(tells(scene, "", "<gazebo>"));
}

TEST_F(Urdf, AnElementThatIsNotReadIsNamed) {
    const SceneDesc scene = urdf(urdf_link("world") + R"(<link name="paw"><contact/><colision/>
            <visual name="fur"><orgin/><geometry><sphere radius="1"/></geometry></visual></link>)" +
                                 urdf_joint("continuous", "world", "paw", "<dynamic damping='1'/>"));
    for (const char* tag : {"<contact>", "<colision>", "<orgin>"})
        EXPECT_TRUE(tells(scene, "link \"paw\"", tag));
    EXPECT_TRUE(tells(scene, "joint \"to_paw\"", "<dynamic>"));
    EXPECT_HAS(refusal("<robot name='r'><link name='paw'><xacro:inertia/></link></robot>"), "xacro");
}

TEST_F(Urdf, FaultsNameTheLinkOrJoint) {
    const auto with = [&](const std::string& text) {
        return refusal("<robot name='r'>" + urdf_link("base") + text + "</robot>");
    };
    const std::string paw = urdf_link("paw"), hinge = urdf_joint("continuous", "base", "paw");
    EXPECT_HAS(with(hinge), "paw");
    EXPECT_HAS(with(paw), "paw");
    EXPECT_HAS(with(urdf_link("paw", -1) + hinge), "link \"paw\": the mass is negative");
    EXPECT_HAS(with(urdf_link("paw", 1, "ixx='1e60' iyy='1' izz='1'") + hinge), "link \"paw\"");
    EXPECT_HAS(with(urdf_link("paw", 1, "ixx='much' iyy='1' izz='1'") + hinge), "paw");
    EXPECT_HAS(with(paw + urdf_joint("continuous", "base", "paw", "<axis xyz='0 0 0'/>")), "to_paw");
    EXPECT_HAS(with(paw + urdf_joint("revolute", "base", "paw")), "to_paw");
    EXPECT_HAS(with(paw + hinge +
                    "<joint name='again' type='fixed'><parent link='base'/><child link='paw'/></joint>"),
               "link \"paw\" is the child of two joints");
    EXPECT_HAS(
        with(paw + urdf_link("toe") + urdf_joint("fixed", "paw", "toe") + urdf_joint("fixed", "toe", "paw")),
        "link \"paw\" hangs from a ring");
    EXPECT_HAS(with("<xacro:leg side='left'/>"), "xacro");
}

}  // namespace
}  // namespace cairn::test
