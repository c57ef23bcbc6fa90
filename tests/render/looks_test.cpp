/// A scene's meshes, colours, textures, skins and shadows.
#include "render/studio.hpp"

namespace cairn::render {
namespace {

constexpr Color red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1};

/// It faces the camera, and its texture's first row is at the top.
Primitive square(float half, std::optional<u32> appearance = 0) {
    return {.positions = {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
            .indices = {0, 1, 2, 0, 2, 3},
            .texcoords = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            .appearance = appearance};
}

NodeIndex add_mesh(SceneDesc& desc, Primitive primitive, NodeDesc node = {}) {
    node.mesh = desc.meshes.size();
    desc.meshes.push_back(std::make_shared<SceneMesh>(SceneMesh{.primitives = {std::move(primitive)}}));
    return desc.add_node(std::move(node));
}

Texture texture_from(std::string_view file) {
    const auto bytes = std::as_bytes(std::span(file));
    return {.bytes = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end()), .nearest = true};
}

class Looks : public testing::Test {
protected:
    void SetUp() override { CAIRN_SKIP_WITHOUT_RENDERER(); }
    Scene make_scene() { return Scene(desc, {.device = {.kind = DeviceKind::Cpu, .threads = 1}, .dt = 0.5}); }

    SceneDesc desc{.settings = {.gravity = {}}, .appearances = {{.color = red, .roughness = 1}}};
};

TEST_F(Looks, TexturesLieAsInGltfAndABadOneIsReported) {
    const Pixels quarters{uvec2(2), {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}};
    desc.appearances = {{.texture = texture_from(encode_png(quarters))},
                        {.name = "Moss", .color = green, .texture = texture_from("not a picture")}};
    add_mesh(desc, square(1));
    add_mesh(desc, square(0.4f, 1), {.transform = {{2, 0, 0}}});
    Scene scene = make_scene();
    Studio studio(scene);
    const Pixels picture = studio.picture();

    EXPECT_EQ(hue_at(picture, {-0.5f, 0.5f, 0}), 'r');
    EXPECT_EQ(hue_at(picture, {0.5f, 0.5f, 0}), 'g');
    EXPECT_EQ(hue_at(picture, {-0.5f, -0.5f, 0}), 'b');
    EXPECT_EQ(hue_at(picture, {0.5f, -0.5f, 0}), '-');
    EXPECT_EQ(hue_at(picture, {2, 0, 0}), 'g');
    EXPECT_EQ(studio.view.take_warnings(),
              std::vector<std::string>{
                  "the texture of material \"Moss\" is not shown: it is neither a PNG nor a JPEG"});
}

TEST_F(Looks, AlphaCountsAsTheMaterialSays) {
    const Color faint{0, 0, 1, 0.4f};
    desc.appearances.push_back({.color = faint});
    desc.appearances.push_back({.color = faint, .transparency = Transparency::Mask});
    desc.appearances.push_back({.color = faint, .transparency = Transparency::Blend});
    add_mesh(desc, square(3), {.transform = {{0, 0, -0.1f}}});
    for (u32 i = 1; i <= 3; ++i)
        add_mesh(desc, square(0.7f, i), {.transform = {{2.0f * float(i) - 4, 0, 0}}});
    add_mesh(desc, square(0.7f, 1), {.transform = {{0, 2, 0}}, .visible = false});
    Scene scene = make_scene();
    const Pixels picture = Studio(scene).picture();

    EXPECT_EQ(hue_at(picture, {-2, 0, 0}), 'b');
    EXPECT_EQ(hue_at(picture, {0, 0, 0}), 'r');
    const vec3 mixed = color_at(picture, pixel_of({2, 0, 0}));
    EXPECT_GT(std::min(mixed.r, mixed.b), 2 * mixed.g);
    EXPECT_EQ(hue_at(picture, {0, 2, 0}), 'r');
}

TEST_F(Looks, MeshesFollowTheirBodiesAnimationsAndClones) {
    desc.appearances.push_back({.color = blue});
    const NodeIndex carrier = desc.add_node({.body = NodeBody{.linear_velocity = {2, 0, 0}}});
    desc.add_collider(carrier, {.shape = Sphere{1}});
    add_mesh(desc, square(1),
             {.parent = carrier, .transform = {.translation = {0, 2, 0}, .scale = {-0.3f, 0.3f, 1}}});
    add_mesh(desc, square(0.3f, 1));
    desc.animations = {
        {.tracks = {{"/nodes/2/translation", Interpolation::Linear, {0, 1}, {0, -2, 0, -4, -2, 0}}},
         .autoplay = true}};
    Scene scene = make_scene();
    Studio studio(scene);
    const Pixels sky = studio.sky();
    scene.step();
    const Pixels picture = studio.picture();

    EXPECT_EQ(hue_at(picture, {1, 2, 0}), 'r');
    EXPECT_EQ(hue_at(picture, {1.5f, 2, 0}), '-');
    EXPECT_EQ(hue_at(picture, {-2, -2, 0}), 'b');
    EXPECT_EQ(color_at(picture, pixel_of({1, 0, 0})), color_at(sky, pixel_of({1, 0, 0})))
        << "the collider shows";

    scene.clone(carrier, {}, {{-2, 0, 0}});
    EXPECT_EQ(hue_at(studio.picture(), {-2, 2, 0}), 'r');
}

TEST_F(Looks, ASkinStretchesBetweenBodiesAndMorphs) {
    const NodeIndex still = desc.add_node({}),
                    flying = desc.add_node({.body = NodeBody{.linear_velocity = {4, 0, 0}}});
    desc.skins = {{.joints = {still, flying}}};
    Primitive strip = square(0.5f);
    strip.influences = {{0, 1}, {1, 1}, {1, 1}, {0, 1}};
    strip.morph_targets = {std::vector<Vec3>(4, {0, 2, 0})};
    add_mesh(desc, strip, {.transform = {{0, -50, 0}}, .skin = 0, .weights = {0.5f}});
    Scene scene = make_scene();
    Studio studio(scene);
    const Pixels sky = studio.sky();
    const Patch before = difference(sky, studio.picture());
    scene.step();
    const Patch after = difference(sky, studio.picture());

    expect_at(before, {0, 1, 0});
    expect_at(after, {1, 1, 0});
    EXPECT_NEAR(float(after.area) / float(before.area), 3, 0.2f);
}

TEST_F(Looks, AShadowFallsAwayFromTheSun) {
    desc.appearances = {{}};
    add_mesh(desc, square(4));
    add_mesh(desc, square(0.4f), {.transform = {{-1, 1.5f, 1.5f}}});
    Scene scene = make_scene();
    const vec3 sun = uniforms_of({}, vec2(side), 1, 1, 1)[0].sun;
    const vec3 shaded = vec3(-1, 1.5f, 1.5f) - sun * (1.5f / sun.z);

    for (const Quality quality : {draft_quality, Quality{.shadow_size = 1024}}) {
        const Pixels picture = Studio(scene, quality).picture();
        const auto light_at = [&](vec3 point) { return color_at(picture, pixel_of(point)).r; };
        for (const vec3 aside : {vec3(0.7f, 0, 0), vec3(-0.7f, 0, 0), vec3(0, 0.7f, 0), vec3(0, -0.7f, 0)})
            EXPECT_LT(light_at(shaded), 0.85f * light_at(shaded + aside));
    }
}

}  // namespace
}  // namespace cairn::render
