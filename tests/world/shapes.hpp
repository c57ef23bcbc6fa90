/// Samples of every kind of shape, and seeded scenes of them.
#pragma once

#include <random>

#include "fixture.hpp"

namespace cairn::test {

struct NamedShape {
    const char* name;
    Shape shape;
};

/// Every kind of shape that has a volume, each about 1 m in size with its top and bottom on its Y axis.
const std::vector<NamedShape>& solid_shapes();

/// A solid shape, `factor` times as large.
Shape scaled(Shape shape, float factor);

/// The corners of a cube about the origin.
std::vector<Vec3> cube_corners(float size);

/// A square in the plane y = 0, about the origin, of `cells` × `cells` pairs of triangles.
Mesh sheet_mesh(float size, std::uint32_t cells);

/// How far a solid shape reaches in a unit direction.
float extent(const Shape& shape, Vec3 direction);

/// A floor, and four walls at `half_width` from the origin.
void add_pen(World& world, float half_width);

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) { return low + (high - low) * (float(engine_() >> 8) / 0x1p24f); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Vec3 vector(float size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
    Quat rotation() { return {between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}; }
    const Shape& shape() { return solid_shapes()[below(solid_shapes().size())].shape; }

    /// A tumbling body of any shape, at times a compound, bouncy or damped.
    BodyDesc body(Vec3 position);

private:
    std::mt19937 engine_;
};

}  // namespace cairn::test
