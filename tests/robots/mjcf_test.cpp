#include <algorithm>
#include <map>
#include <sstream>

#include "robots/support.hpp"

namespace cairn::test {
namespace {

using Mjcf = RobotFiles;

const Drive& drive_of(const SceneDesc& scene, const Actuator& actuator) {
    const auto& type = std::get<JointType>(scene.joint_rules[scene.nodes[actuator.joint].joints.at(0).rules]);
    const auto* hinge = std::get_if<HingeJoint>(&type);
    return hinge ? hinge->drive : std::get<SliderJoint>(type).drive;
}

TEST_F(Mjcf, BodiesAreMujocos) {
    const SceneDesc scene = load_scene(robot_fixtures / "crab.xml");
    const Mujoco reference(robot_fixtures / "crab.xml");
    expect_the_same_bodies(scene, reference);
    EXPECT_LT(distance(place_of(scene, scene.find("shell/arm/claw/tip")), vec3_at(reference.data->site_xpos)),
              1e-6);
    EXPECT_EQ(scene.settings.gravity, (Vec3{0, 0, -9.81f}));
    EXPECT_TRUE(scene.nodes[scene.find("shell")].articulation);
    // The floor, five that move, and two between the arm's joints.
    EXPECT_EQ(resolve(scene).bodies.size(), 8u);
}

TEST_F(Mjcf, JointsStartAtTheirReference) {
    const Scene scene = on_the_cpu(load_scene(robot_fixtures / "crab.xml"));
    const auto position = [&](const char* name) {
        return scene.world().state(scene.joints(scene.find(name)).at(0)).main.position;
    };
    EXPECT_NEAR(position("swing"), 20 * degree, 1e-5);
    EXPECT_NEAR(position("stretch"), 0.05, 1e-5);
    EXPECT_NEAR(position("lift"), 0, 1e-5);
}

TEST_F(Mjcf, ALimitYieldsAsFarAsMujocos) {
    for (const std::string softness :
         {"", "solreflimit='0.05 2'", "solreflimit='-500 -60' solimplimit='0.8 0.8'"}) {
        for (const std::string type : {"hinge", "ball"}) {
            std::ostringstream text;
            text << "<worldbody><body name='flap'><joint type='" << type << "' axis='0 1 0' range='0 20' "
                 << softness << "/><geom size='0.01' pos='0.02 0 0'/></body></worldbody>";
            Scene scene = on_the_cpu(mjcf(text.str()));
            Mujoco reference(last);
            run_for(scene, 4);
            while (reference.data->time < 4) mj_step(reference.model.get(), reference.data.get());
            const float beyond = angle_of(quat_at(reference.data->xquat + 4)) - 20 * degree;
            const Quat ours = scene.world().pose(*scene.body(scene.find("flap"))).rotation;
            EXPECT_NEAR(angle_of(ours) - 20 * degree, beyond, 0.02 * beyond) << type << ' ' << softness;
        }
    }
}

TEST_F(Mjcf, ActuatorsApplyMujocosForces) {
    std::string bodies;
    for (const char name : std::string("abcdef")) {
        bodies += std::string("<body><geom size='0.1' contype='0'/><joint name='") + name + "' " +
                  (name == 'c'   ? "type='slide'"
                   : name == 'f' ? "actuatorfrcrange='-2 2'"
                                 : "") +
                  "/></body>";
    }
    const SceneDesc scene = mjcf("<worldbody>" + bodies + R"(</worldbody><actuator>
        <position joint="e" kp="7" gear="2"/>
        <motor joint="b" gear="-3" ctrlrange="-0.5 1" forcerange="-0.2 0.8"/>
        <position joint="a" kp="20" kv="3" gear="1.5" forcerange="-25 25"/>
        <velocity joint="c" kv="4" gear="-2" ctrlrange="-1 1"/>
        <general joint="d" gainprm="5" biastype="affine" biasprm="1 -8 -0.5"/>
        <velocity joint="e" kv="2"/>
        <motor joint="f" gear="3"/></actuator>)");
    Mujoco reference(last);
    mjData& data = *reference.data;
    ASSERT_EQ(scene.actuators.size(), 7u);

    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 6; ++i) data.qpos[i] = uniform(-1, 1), data.qvel[i] = uniform(-2, 2);
        std::map<int, Drive> drives;
        for (int i = 0; i < 7; ++i) {
            const Actuator& actuator = scene.actuators[i];
            const int joint = scene.nodes[actuator.joint].name.at(0) - 'a';
            Drive& drive = drives.try_emplace(joint, drive_of(scene, actuator)).first->second;
            data.ctrl[i] = uniform(-2, 2);
            (actuator.control == Control::Effort     ? drive.effort
             : actuator.control == Control::Position ? drive.position
                                                     : drive.velocity) =
                actuator.gain * std::clamp(float(data.ctrl[i]), actuator.low, actuator.high);
        }
        reference.forward();
        for (const auto& [joint, drive] : drives) {
            const double force = drive.stiffness * (drive.position - data.qpos[joint]) +
                                 drive.damping * (drive.velocity - data.qvel[joint]) + drive.effort;
            EXPECT_NEAR(std::clamp<double>(force, -drive.max_force, drive.max_force),
                        data.qfrc_actuator[joint], 1e-4)
                << "joint " << joint;
        }
    }
}

TEST_F(Mjcf, EqualitiesHoldWhereMujocosDo) {
    const SceneDesc desc = mjcf(R"(<default><geom size="0.05" contype="0" conaffinity="0"/>
          <equality solref="0.004 1" solimp="0.999 0.999"/></default>
        <worldbody>
          <site name="peg" pos="1 0 1" euler="0 30 0"/>
          <body name="bob" pos="0.3 0 1"><freejoint/><geom/></body>
          <body name="sign" pos="0 2 1" euler="10 20 30"><freejoint/><geom/></body>
          <body name="letter" pos="0 3 1"><freejoint/><geom/></body>
          <body name="hat" pos="1 0 0.98"><freejoint/><geom/><site name="loop" pos="0 0 0.05" euler="10 10 0"/></body>
          <body name="loose" pos="0 5 1"><freejoint/><geom/></body>
        </worldbody>
        <equality>
          <connect name="string" body1="bob" anchor="-0.3 0 0"/>
          <weld body1="sign" anchor="0 2.1 1"/>
          <weld body1="sign" body2="letter" relpose="0.1 0.05 0 0.9 0.1 0.2 0.3" anchor="0 0.02 0.03"/>
          <weld site1="peg" site2="loop"/>
          <connect body1="loose" anchor="0 0 0" active="false"/>
        </equality>)");
    EXPECT_TRUE(desc.nodes[desc.find("string")].joints.at(0).closes_loop);
    Scene scene = on_the_cpu(desc);
    Mujoco reference(last);
    run_for(scene, 2);
    while (reference.data->time < 1.999) mj_step(reference.model.get(), reference.data.get());

    const auto pose = [&](int body) {
        return scene.world().pose(*scene.body(scene.find(reference.name(mjOBJ_BODY, body))));
    };
    EXPECT_NEAR(distance(pose(1).position, {0, 0, 1}), 0.3, 2e-3);
    for (const int welded : {2, 3, 4}) {
        EXPECT_LT(distance(pose(welded).position, vec3_at(reference.data->xpos + 3 * welded)), 0.01)
            << welded;
        for (const Vec3 axis : {x_axis, y_axis}) {
            EXPECT_LT(distance(rotate(pose(welded).rotation, axis),
                               rotate(quat_at(reference.data->xquat + 4 * welded), axis)),
                      0.05)
                << welded;
        }
    }
    EXPECT_LT(pose(5).position.z, -15);
}

TEST_F(Mjcf, AFourBarLinkageSwingsAsMujocos) {
    Scene scene = on_the_cpu(mjcf(R"(<option timestep="0.0005"/>
        <default><geom type="capsule" size="0.02" contype="0"/><joint axis="0 1 0" damping="0.05"/></default>
        <worldbody><body name="crank"><joint/><geom fromto="0 0 0 0.2 0 -0.2"/>
          <body name="rod" pos="0.2 0 -0.2"><joint/><geom fromto="0 0 0 0.5 0 -0.1"/>
            <body name="rocker" pos="0.5 0 -0.1"><joint/><geom fromto="0 0 0 -0.2 0 0.3"/></body></body></body>
        </worldbody>
        <equality><connect body1="rocker" anchor="-0.2 0 0.3" solref="0.001 1"/></equality>)"));
    Mujoco reference(last);
    const Body rocker = *scene.body(scene.find("rocker"));
    const Vec3 start = scene.world().pose(rocker).position;
    run_for(scene, 0.5);
    for (int step = 0; step < 1000; ++step) mj_step(reference.model.get(), reference.data.get());
    EXPECT_GT(distance(scene.world().pose(rocker).position, start), 0.2);
    EXPECT_LT(distance(scene.world().pose(rocker).position, vec3_at(reference.data->xpos + 9)), 5e-3);
}

TEST_F(Mjcf, IncludesAndMeshesAreFoundFromTheFile) {
    write("meshes/peak.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    write("parts/rock.xml",
          "<mujoco><body name='rock'><freejoint/><geom type='mesh' mesh='peak'/></body></mujoco>");
    const SceneDesc scene = mjcf(R"(<compiler meshdir="meshes"/><asset><mesh file="peak.obj"/></asset>
        <worldbody><include file="parts/rock.xml"/></worldbody>)");
    const BodyDesc rock = resolve(scene).bodies.at(0);
    EXPECT_NEAR(*rock.mass, 1000, 0.01);
    EXPECT_EQ(std::get<Convex>(rock.colliders.at(0).shape).hull.vertices().size(), 4u);
}

TEST_F(Mjcf, TheBaseCanBeChosen) {
    const std::string text = R"(<default><geom size="0.1"/></default><worldbody>
        <body name="walker"><freejoint/><geom/><body><joint/><geom/></body></body>
        <body name="stand"><geom/><body><joint/><geom/></body></body>
        <body name="ball"><freejoint/><geom/></body>
        <body name="hand" mocap="true"><geom/></body>
        <body name="table"><geom/></body></worldbody>)";
    for (const Base base : {Base::Auto, Base::Fixed, Base::Floating}) {
        const SceneDesc scene = mjcf(text, {.base = base});
        const auto node = [&](const char* name) { return scene.nodes[scene.find(name)]; };
        EXPECT_EQ(node("walker").body->motion, base == Base::Fixed ? Motion::Static : Motion::Dynamic);
        EXPECT_EQ(node("stand").body->motion, base == Base::Floating ? Motion::Dynamic : Motion::Static);
        EXPECT_TRUE(node("walker").articulation && node("stand").articulation);
        EXPECT_EQ(node("ball").body->motion, Motion::Dynamic);
        EXPECT_FALSE(node("ball").articulation);
        EXPECT_EQ(node("hand").body->motion, Motion::Kinematic);
        EXPECT_FALSE(node("table").body);
    }
}

TEST_F(Mjcf, FlagsAndCompensationApply) {
    const SceneDesc scene =
        mjcf(R"(<option gravity="1 2 -3"><flag limit="disable" contact="disable" damper="disable"/></option>
        <worldbody><body name="arm" gravcomp="0.75">
          <joint name="arm" range="0 1" damping="2" frictionloss="3"/><geom size="0.1"/></body></worldbody>)");
    const ResolvedScene resolved = resolve(scene);
    EXPECT_EQ(scene.settings.gravity, (Vec3{1, 2, -3}));
    EXPECT_EQ(scene.nodes[scene.find("arm[0]")].body->gravity_scale, 0.25f);
    EXPECT_EQ(scene.nodes[scene.find("arm[1]")].joints.at(0).passive, Passive{.friction = 3});
    EXPECT_TRUE(resolved.bodies.at(0).colliders.empty());
    EXPECT_EQ(std::get<HingeJoint>(resolved.joints.at(0).desc.type).limit.high, infinity);
}

TEST_F(Mjcf, WhatIsNotSimulatedIsNamed) {
    const SceneDesc scene = mjcf(R"(<option timestep="0.004" viscosity="0.1"/>
        <worldbody>
          <body><joint name="a"/><joint name="b" axis="1 0 0"/><geom name="pad" size="0.1" condim="4" margin="0.01" solref="0.1 1"/></body>
          <body><joint name="drift" type="free" damping="1"/><geom size="0.1"/></body>
          <body gravcomp="1"><joint name="hip" type="ball"/><geom size="0.1"/>
            <body><joint name="knee" actuatorgravcomp="true" actuatorfrcrange="-1 1"/><geom size="0.1"/></body></body>
        </worldbody>
        <tendon><fixed name="cord"><joint joint="a" coef="1"/></fixed></tendon>
        <equality><joint name="gears" joint1="a" joint2="b"/></equality>
        <actuator>
          <motor name="winch" tendon="cord"/><motor name="first" joint="a"/><motor name="second" joint="a"/>
          <intvelocity name="creep" joint="b" actrange="-1 1"/><position name="slow" joint="b" timeconst="0.1"/>
          <motor name="twist" jointinparent="hip"/><velocity name="ratchet" joint="knee" forcerange="0 1"/>
        </actuator>
        <sensor><jointpos name="dial" joint="a"/></sensor>
        <keyframe><key name="home"/></keyframe>)");
    const std::pair<const char*, const char*> expected[] = {{"", "time step of 0.004 s"},
                                                            {"", "fluid"},
                                                            {"", "solref"},
                                                            {"pad", "torsional"},
                                                            {"pad", "margin"},
                                                            {"drift", "damping"},
                                                            {"cord", "tendons"},
                                                            {"gears", "equalities"},
                                                            {"winch", "tendons"},
                                                            {"second", "second actuator"},
                                                            {"creep", "only actuators"},
                                                            {"slow", "filter"},
                                                            {"twist", "axes of the body"},
                                                            {"ratchet", "widened"},
                                                            {"knee", "compensated in full"},
                                                            {"dial", "sensors"},
                                                            {"home", "keyframes"}};
    for (const auto& [subject, message] : expected) EXPECT_TRUE(tells(scene, subject, message)) << message;
    EXPECT_EQ(scene.notices.size(), std::size(expected));
    EXPECT_EQ(scene.actuators.size(), 4u);
}

TEST_F(Mjcf, FaultsNameTheBody) {
    const auto with_paw = [&](const std::string& assets, const std::string& inside) {
        return refusal("<mujoco><asset>" + assets + "</asset><worldbody><body name='paw'><joint/>" + inside +
                       "</body></worldbody></mujoco>");
    };
    const std::string missing = with_paw("<mesh file='gone.stl'/>", "<geom type='mesh' mesh='gone'/>");
    EXPECT_HAS(missing, "paw");
    EXPECT_HAS(missing, "gone.stl");
    EXPECT_HAS(with_paw("", "<geom type='mesh' mesh='unknown'/>"), "paw");
    EXPECT_HAS(with_paw("", "<inertial pos='0 0 0' mass='1' diaginertia='1 1 3'/>"), "paw");
    EXPECT_HAS(with_paw("", ""), "paw");
    EXPECT_HAS(with_paw("", "<gem/>"), "gem");
    EXPECT_HAS(refusal("<mujoco><include file='lost.xml'/></mujoco>"), "lost.xml");
    EXPECT_HAS(refusal("<mujoco><worldbody></mujoco>"), "not well-formed");
    EXPECT_HAS(refusal("<sdf/>"), "\"sdf\"");
}

}  // namespace
}  // namespace cairn::test
