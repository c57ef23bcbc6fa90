#include "publish/layout.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/render.hpp>
#include <cstdint>
#include <string>

#include "state/deformables.hpp"

namespace cairn::core {

static_assert(sizeof(RenderPose) == 2 * sizeof(Quad) && sizeof(RenderBounds) == 2 * sizeof(Quad) &&
              sizeof(RenderParticle) == 2 * sizeof(Quad));
static_assert(shown::exists == pose_flag::exists && shown::enabled == pose_flag::enabled &&
              shown::dynamic == pose_flag::dynamic && shown::kinematic == pose_flag::kinematic &&
              shown::asleep == pose_flag::asleep && none == no_body);

RenderLayout RenderLayout::of(u32 worlds, u32 rows, u32 slots, u32 skin_blocks, u32 motes, bool bounds,
                              bool matrices) {
    // The coarsest alignment that WebGPU may demand of a binding.
    constexpr std::size_t alignment = 256;
    constexpr std::uint64_t largest =
        std::min<std::uint64_t>(std::uint64_t{none - 1} * sizeof(u32), PTRDIFF_MAX);

    RenderLayout layout = {
        .worlds = worlds, .rows = rows, .slots = slots, .skin_blocks = skin_blocks, .motes = motes};
    const auto append = [&](u32 count, std::uint64_t each) {
        const std::uint64_t offset = (layout.size + alignment - 1) / alignment * alignment;
        const std::uint64_t bytes = each * count * worlds;
        const std::uint64_t end = offset + (bytes + sizeof(Quad) - 1) / sizeof(Quad) * sizeof(Quad);
        if (end > largest) {
            throw Error(ErrorCode::OutOfMemory, "the buffer of published poses needs " + std::to_string(end) +
                                                    " bytes or more, and may have " +
                                                    std::to_string(largest));
        }
        layout.size = std::size_t(end);
        return ByteRange{std::size_t(offset), std::size_t(bytes)};
    };
    layout.previous = append(rows, sizeof(RenderPose));
    layout.current = append(rows, sizeof(RenderPose));
    layout.visual_bodies = append(slots, sizeof(u32));
    if (bounds) layout.bounds = append(slots, sizeof(RenderBounds));
    if (matrices) layout.matrices = append(slots, sizeof(Mat4));
    if (skin_blocks != 0) {
        layout.vertices = append(skin_blocks * block_particles, sizeof(RenderVertex));
        layout.indices = append(skin_blocks * block_faces, 3 * sizeof(u32));
    }
    if (motes != 0) layout.particles = append(motes, sizeof(RenderParticle));
    return layout;
}

Packing RenderLayout::packing(void* buffer, Span<u32> world_number) const {
    const auto start = [](ByteRange range) {
        return range.size == 0 ? none : u32(range.offset / sizeof(Quad));
    };
    return {.quads = {static_cast<Quad*>(buffer)},
            .world = world_number,
            .rows = rows,
            .slots = slots,
            .previous = start(previous),
            .current = start(current),
            .visual_bodies = start(visual_bodies),
            .bounds = start(bounds),
            .matrices = start(matrices)};
}

}  // namespace cairn::core
