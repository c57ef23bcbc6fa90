/// A sheet that hangs from one edge, as both `bench-cloth` and `peer-jolt-cloth` run it.
#pragma once

#include <CLI/CLI.hpp>
#include <cairn/deformable.hpp>
#include <cstdio>

#include "scenes/timing.hpp"
#include "scenes/vectors.hpp"

namespace cairn::bench {

struct HangingCloth {
    std::uint32_t cells = 63;
    std::uint32_t substeps = 16;
    std::uint32_t steps = 300;
    bool bending = false;

    static constexpr float size = 2, damping = 2, dt = 1.0f / 60;

    /// It starts level, and its first row is pinned.
    [[nodiscard]] DeformableMesh mesh() const { return DeformableMesh::sheet(size, size, cells, cells); }

    void declare(CLI::App& app) {
        app.add_option("--cells", cells, "Along each side (default: 63)")->check(CLI::Range(1, 1500));
        app.add_option("--substeps", substeps, "In each step (default: 16)")->check(CLI::Range(1, 4096));
        app.add_option("--steps", steps, "Steps to take (default: 300)")->check(CLI::Range(1, 100'000));
        app.add_flag("--bending", bending, "Also solve a hinge at each edge");
    }

    /// `positions` is called after the last step. The stretch is that of the columns of edges.
    void run(const auto& step, const auto& positions) const {
        const scenes::Stopwatch clock;
        for (std::uint32_t i = 0; i < steps; ++i) step();
        const double milliseconds = clock.milliseconds() / steps;
        const std::vector<Vec3> points = positions();
        double hanging = 0;
        for (std::size_t i = cells + 1; i < points.size(); ++i)
            hanging += scenes::distance(points[i], points[i - cells - 1]);
        std::printf("%zu vertices, %u substeps: %.3f ms a step, stretched by %.2f %%\n", points.size(),
                    substeps, milliseconds, 100 * (hanging / (cells + 1) / size - 1));
    }
};

}  // namespace cairn::bench
