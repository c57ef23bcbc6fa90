/// Covers concave meshes with convex hulls, through CoACD and the program `cairn-decompose`. It is absent
/// from WebAssembly. See docs/concave.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace cairn {

struct DecomposeOptions {
    /// How far the hulls may stray from the mesh, as a share of half its longest side. From 0.01 to 1.
    float concavity = 0.05f;
    std::optional<std::uint32_t> max_hulls{};  ///< It wins over `concavity`.
    std::uint32_t max_vertices = 32;           ///< Of each hull, from 4 to 255.
};

/// Takes seconds. An open or self-intersecting mesh is first wrapped in a closed one, which is a little
/// larger. Throws `ErrorCode::InvalidFile` if the program is not installed, or fails.
[[nodiscard]] std::vector<Hull> decompose(const TriangleMesh& mesh, const DecomposeOptions& options = {});

/// Replaces by hulls the colliders of dynamic bodies that are triangles without a distance field, or that
/// `Fit::Auto` would make one hull. Saving the scene keeps them.
void decompose(SceneDesc& scene, const DecomposeOptions& options = {});

}  // namespace cairn
