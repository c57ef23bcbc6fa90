#include "render/meshes.hpp"

#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <numbers>

#include "render/pixels.hpp"

namespace cairn::render {
namespace {

float outline_length(const Shape& shape) {
    float length = 0;
    for (const Vertex& vertex : outline_of(shape, tessellate(shape, 48)).vertices)
        length += glm::distance(vertex.position, vertex.normal) / 4;
    return length;
}

TEST(Outlines, HaveEachEdgeAndCircleOnce) {
    constexpr float circle = 2 * std::numbers::pi;
    EXPECT_NEAR(outline_length(Box{{1, 2, 3}}), 8 * (1 + 2 + 3), 1e-3f);
    EXPECT_NEAR(outline_length(Sphere{1}), 3 * circle, 0.05f);
    EXPECT_NEAR(outline_length(Capsule{1, 3}), 4 * circle + 4 * 3, 0.05f);
    EXPECT_NEAR(outline_length(Cylinder{1, 3}), 2 * circle + 4 * 3 + 8, 0.05f);
    const std::vector<Vec3> corners{{0, 0, 0}, {3, 0, 0}, {3, 0, 4}, {0, 0, 4}};
    EXPECT_NEAR(outline_length(Mesh{TriangleMesh(corners, std::vector<u32>{0, 2, 1, 0, 3, 2})}), 14 + 5,
                1e-3f);
}

TEST(Skins, KeepTheFourStrongestJoints) {
    const Primitive point{.positions = {{}}, .influences = {{0, 1}, {1, 8}, {2, 4}, {3, 0.5f}, {4, 3}}};
    const Vertex vertex = triangles_of(point).vertices.at(0);
    EXPECT_EQ(vertex.joints, (std::array<std::uint16_t, 4>{1, 2, 4, 0}));
    EXPECT_NEAR(vertex.weights[0], 0xFFFF / 2.0, 1);
}

TEST(Images, AreHalvedInLinearLightAndRefusedIfCutShort) {
    const Pixels stripes{{2, 1}, {0, 0, 0, 255, 255, 255, 255, 255}};
    EXPECT_NEAR(halved(stripes).bytes.at(0), 188, 1);

    const std::string file = encode_png(stripes);
    const auto bytes = std::as_bytes(std::span(file));
    EXPECT_EQ(decode_image(bytes).bytes, stripes.bytes);
    EXPECT_THROW(decode_image(bytes.first(45)), Error);
}

}  // namespace
}  // namespace cairn::render
