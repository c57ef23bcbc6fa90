#pragma once

#include <cairn/math.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn {

namespace core {
struct Inside;
}

struct HullOptions {
    /// From 4 to 255. Past the budget, the points that add least are left out.
    std::uint32_t max_vertices = 64;
};

/// A flat polygon on the plane dot(normal, x) = offset. Corners run anticlockwise, seen from outside.
struct HullFace {
    Vec3 normal{};
    float offset = 0;
    std::vector<std::uint32_t> corners{};
};

/// An immutable convex polyhedron. Copies share it, and any number of colliders and worlds can use it.
/// A world keeps what its bodies need, so a hull can be destroyed at any time.
class Hull {
public:
    /// An empty hull, which no collider accepts.
    Hull() = default;

    /// The convex hull of the points, with coplanar faces merged. Throws if they span no volume.
    explicit Hull(std::span<const Vec3> points, const HullOptions& options = {});

    [[nodiscard]] std::span<const Vec3> vertices() const {
        return cooked_ ? std::span<const Vec3>(cooked_->vertices) : std::span<const Vec3>();
    }
    [[nodiscard]] std::span<const HullFace> faces() const {
        return cooked_ ? std::span<const HullFace>(cooked_->faces) : std::span<const HullFace>();
    }
    [[nodiscard]] bool empty() const { return cooked_ == nullptr; }

private:
    friend struct core::Inside;
    struct Mesh {
        std::vector<Vec3> vertices;
        std::vector<HullFace> faces;
    };
    std::shared_ptr<const Mesh> cooked_;
};

}  // namespace cairn
