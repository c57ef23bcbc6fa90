#include <cairn/queries.hpp>
#include <set>
#include <sstream>

#include "robots/support.hpp"

namespace cairn::test {
namespace {

class MjcfContacts : public RobotFiles {
protected:
    /// Spheres that all overlap, on trees with every way of attaching a body.
    std::string random_model() {
        constexpr int bodies = 9;
        std::ostringstream text;
        int geoms = 0, depth = 0;
        const auto add_geoms = [&] {
            for (int count = 1 + below(2); count > 0; --count) {
                text << "<geom name='g" << geoms++ << "' size='1' pos='" << uniform(-0.3, 0.3) << " 0 "
                     << uniform(-0.3, 0.3) << "' contype='" << below(4) << "' conaffinity='" << below(4)
                     << "'/>";
            }
        };
        // MuJoCo's islands refuse a pair of static geoms.
        text << "<option><flag island='disable' filterparent='" << (below(4) == 0 ? "disable" : "enable")
             << "'/></option><worldbody>";
        add_geoms();
        for (int body = 0; body < bodies; ++body) {
            for (; depth > 0 && below(3) == 0; --depth) text << "</body>";
            const char* joints[] = {"", "<joint/>", "<joint/><joint axis='1 0 0'/>", "<freejoint/>"};
            text << "<body name='b" << body << "' pos='0 0.01 0'>" << joints[below(depth++ == 0 ? 4 : 3)];
            add_geoms();
        }
        for (; depth > 0; --depth) text << "</body>";
        text << "</worldbody><contact>";
        for (int i = 0; i < 3; ++i)
            text << "<exclude body1='b" << i << "' body2='b" << i + 1 + below(bodies - i - 1) << "'/>";
        for (int i = 0; i < 2; ++i)
            text << "<pair geom1='g" << 2 * i << "' geom2='g" << 2 * i + 1 + below(geoms - 2 * i - 1)
                 << "'/>";
        return text.str() + "</contact>";
    }
};

TEST_F(MjcfContacts, TheSamePairsCollide) {
    using Pairs = std::set<std::pair<std::string, std::string>>;
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
        const std::string text = random_model();
        Scene scene = on_the_cpu(mjcf(text), 1e-4);
        scene.step();
        Pairs ours, theirs;
        const auto name = [&](Collider collider) {
            return scene.description().nodes[*scene.node(collider)].name;
        };
        for (const Contact& contact : scene.world().contacts())
            ours.emplace(std::minmax(name(contact.collider_a), name(contact.collider_b)));

        const Mujoco reference(last);
        for (int i = 0; i < reference.data->ncon; ++i) {
            const auto [a, b] = reference.data->contact[i].geom;
            // A pair within one body is listed, but can exert no force.
            const auto body = [&](int geom) {
                return reference.model->body_weldid[reference.model->geom_bodyid[geom]];
            };
            if (body(a) != body(b))
                theirs.emplace(std::minmax(reference.name(mjOBJ_GEOM, a), reference.name(mjOBJ_GEOM, b)));
        }
        const auto only_in = [](Pairs pairs, const Pairs& others) {
            std::erase_if(pairs, [&](const auto& pair) { return others.contains(pair); });
            return pairs;
        };
        EXPECT_EQ(only_in(ours, theirs), Pairs{}) << text;
        EXPECT_EQ(only_in(theirs, ours), Pairs{}) << text;
    }
}

TEST_F(MjcfContacts, AnAddedBodyMeetsWhatADefaultGeomWould) {
    Scene scene = on_the_cpu(mjcf(R"(<worldbody>
        <geom type="plane" size="1 1 1" pos="0 0 1" contype="2" conaffinity="2"/>
        <geom type="plane" size="1 1 1" contype="0" conaffinity="3"/></worldbody>)"));
    const Body ball = scene.world().add_body({.position = {0, 0, 2}, .colliders = {{.shape = Sphere{0.1f}}}});
    run_for(scene, 1.5);
    EXPECT_NEAR(scene.world().pose(ball).position.z, 0.1, 2e-3);
}

TEST_F(MjcfContacts, RaysMeetTheSameSurfaces) {
    const std::pair<const char*, float> geoms[] = {{"type='sphere' size='0.5'", 1e-4f},
                                                   {"type='capsule' size='0.3 0.4'", 1e-4f},
                                                   {"type='cylinder' size='0.3 0.5'", 1e-3f},
                                                   {"type='box' size='0.3 0.4 0.5'", 1e-4f},
                                                   {"type='ellipsoid' size='0.3 0.4 0.5'", 0.03f},
                                                   {"type='plane' size='0 0 1'", 1e-4f},
                                                   {"type='mesh' mesh='wedge'", 1e-4f},
                                                   {"type='hfield' hfield='hills'", 1e-4f}};
    for (const auto& [geom, tolerance] : geoms) {
        const Scene scene = on_the_cpu(mjcf(std::string(R"(<asset>
            <mesh name="wedge" scale="1 -2 1.5" vertex="-1 -0.3 -0.3  1 -0.3 -0.3  0 0.5 -0.3  0.1 0 0.4"/>
            <hfield name="hills" nrow="3" ncol="4" size="0.5 0.7 0.3 0.1" elevation="0 1 3 2  4 0 2 1  1 3 0 5"/>
            </asset><worldbody><geom pos="1 2 3" euler="10 15 40" )") +
                                            geom + "/></worldbody>"));
        const Mujoco reference(last);
        Queries queries(scene.world());
        for (int i = 0; i < 30; ++i) {
            const mjtNum origin[] = {uniform(0.85, 1.15), uniform(1.85, 2.15), 5}, down[] = {0, 0, -1};
            int hit = 0;
            const mjtNum expected = mj_ray(reference.model.get(), reference.data.get(), origin, down, nullptr,
                                           true, -1, &hit, nullptr);
            const std::optional<Hit> ours = queries.closest(Ray{vec3_at(origin), vec3_at(down)});
            ASSERT_TRUE(ours) << geom;
            EXPECT_NEAR(ours->distance, expected, tolerance) << geom;
        }
    }
}

TEST_F(MjcfContacts, ABlockSlowsByTheFrictionThatMujocoChooses) {
    const std::pair<const char*, const char*> cases[] = {
        {"friction='0.2'", "friction='0.5'"},
        {"friction='0.6'", "friction='0.3' condim='1'"},
        {"friction='0.3'", "friction='0.6' condim='1' contype='0'"},
        {"condim='1'", "condim='1'"},
        {"friction='0.9'", "friction='0.3' priority='1'"},
        {"friction='0.1'", "friction='0.4' priority='1'"}};
    for (const auto& [floor, block] : cases) {
        Scene scene = on_the_cpu(mjcf(std::string("<worldbody><geom type='plane' size='1 1 1' ") + floor +
                                      "/><body name='block' pos='0 0 0.0499'><freejoint/>"
                                      "<geom type='box' size='0.3 0.3 0.05' " +
                                      block + "/></body></worldbody>"));
        const mjContact contact = Mujoco(last).data->contact[0];
        const Body body = *scene.body(scene.find("block"));
        scene.world().set_velocity(body, {.linear = {5, 0, 0}});
        run_for(scene, 0.5);
        const double friction = (5 - scene.world().state(body).velocity.linear.x) / (0.5 * 9.81);
        EXPECT_NEAR(friction, contact.dim == 1 ? 0 : contact.friction[0], 0.01) << floor << " and " << block;
        EXPECT_FALSE(tells(scene.description(), "", "friction"));
    }
    EXPECT_TRUE(tells(mjcf(R"(<worldbody><geom size="1" friction="0.1"/>
        <body><freejoint/><geom name="ice" size="1" friction="0.5" condim="1"/></body></worldbody>)"),
                      "ice", "friction"));
}

TEST_F(MjcfContacts, GroupsAndMaterialsDecideWhatIsShown) {
    const SceneDesc scene = mjcf(R"(<asset><material name="paint" rgba="1 0.5 0 0.5"/></asset><worldbody>
        <geom name="skin" size="1" material="paint" contype="0" conaffinity="0"/>
        <geom name="bone" size="1" group="3"/></worldbody>)");
    const NodeDesc &skin = scene.nodes[scene.find("skin")], &bone = scene.nodes[scene.find("bone")];
    EXPECT_TRUE(skin.colliders.empty());
    EXPECT_FALSE(bone.mesh);
    EXPECT_EQ(bone.colliders.size(), 1u);
    const Appearance& paint = scene.appearances.at(*scene.meshes.at(*skin.mesh)->primitives.at(0).appearance);
    EXPECT_NEAR(paint.color.g, 0.214, 1e-3);  // One half in sRGB.
    EXPECT_EQ(paint.transparency, Transparency::Blend);
}

}  // namespace
}  // namespace cairn::test
