/// Small pictures from a camera on the Z axis, and ways to measure them.
#pragma once

#include <gtest/gtest.h>

#include "render/view.hpp"
#include "support/devices.hpp"

#define CAIRN_SKIP_WITHOUT_RENDERER()                                                                  \
    if (const auto& drawing = cairn::test::device_info(cairn::DeviceKind::WebGpu); !drawing.available) \
    GTEST_SKIP() << "webgpu is not available: " << drawing.description

namespace cairn::render {

inline constexpr u32 side = 160;
inline constexpr float eye_z = 10;

/// Where a pinhole at (0, 0, eye_z) shows a point.
inline vec2 pixel_of(vec3 point) {
    return 0.5f * side * (1.0f + vec2(point.x, -point.y) / ((eye_z - point.z) * Camera::slope));
}

inline vec3 color_at(const Pixels& pixels, uvec2 at) {
    const std::uint8_t* bytes = &pixels.bytes.at(4 * (at.y * pixels.size.x + at.x));
    return {bytes[0], bytes[1], bytes[2]};
}

/// 'r', 'g' or 'b' if that channel is well over the others, as it is nowhere in the sky. Else '-'.
inline char hue_at(const Pixels& pixels, vec3 point) {
    const vec3 color = color_at(pixels, pixel_of(point));
    for (int i = 0; i < 3; ++i) {
        if (color[i] > 1.8f * std::max(color[(i + 1) % 3], color[(i + 2) % 3])) return "rgb"[i];
    }
    return '-';
}

struct Patch {
    u32 area = 0;
    vec2 center{0};
};

/// The pixels in which two pictures differ.
inline Patch difference(const Pixels& a, const Pixels& b) {
    Patch patch;
    for (u32 i = 0; i < side * side; ++i) {
        const uvec2 at{i % side, i / side};
        if (color_at(a, at) == color_at(b, at)) continue;
        patch.center += (vec2(at) + 0.5f - patch.center) / float(++patch.area);
    }
    return patch;
}

inline void expect_at(const Patch& patch, vec3 point, float pixels = 0.75f) {
    ASSERT_GT(patch.area, 0u);
    EXPECT_NEAR(patch.center.x, pixel_of(point).x, pixels);
    EXPECT_NEAR(patch.center.y, pixel_of(point).y, pixels);
}

struct Studio {
    Graphics graphics;
    View view;

    explicit Studio(const Source& source, Quality quality = draft_quality) : view(graphics, source, quality) {
        view.camera.stand({0, 0, eye_z}, vec3(0));
    }
    explicit Studio(World& world) : Studio(Source{{&world, 1}}) {}
    explicit Studio(Scene& scene, Quality quality = draft_quality)
        : Studio(Source{{&scene.world(), 1}, &scene}, quality) {}

    Pixels picture(float alpha = 1) { return view.picture(uvec2(side), alpha); }

    /// From behind all that there is.
    Pixels sky() {
        const Camera camera = view.camera;
        view.camera.target.z -= 1000;
        Pixels pixels = picture();
        view.camera = camera;
        return pixels;
    }
};

}  // namespace cairn::render
