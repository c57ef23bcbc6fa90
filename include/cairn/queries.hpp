/// Rays, shape casts, overlaps and closest points. See docs/queries.md.
#pragma once

#include <cairn/world.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cairn {

namespace core {
class QueryRunner;
class ResidentRays;
}  // namespace core

/// A direction may have any length above zero. No query sees its `ignore` body, if it names one.
struct Ray {
    Vec3 origin{};
    Vec3 direction{};
    float max_distance = infinity;
    Body ignore{};
};

/// A convex shape that moves along a line without turning.
struct ShapeCast {
    Shape shape{};
    Pose start{};
    Vec3 direction{};
    float max_distance = infinity;
    Body ignore{};
};

/// Finds what overlaps a convex shape, or lies within `max_distance` of it.
struct ShapeQuery {
    Shape shape{};
    Pose pose{};
    float max_distance = 0;
    Body ignore{};
};

/// Finds the points of surfaces that are closest to a point.
struct PointQuery {
    Vec3 point{};
    float max_distance = infinity;
    Body ignore{};
};

template <class T>
concept Query = std::same_as<T, Ray> || std::same_as<T, ShapeCast> || std::same_as<T, ShapeQuery> ||
    std::same_as<T, PointQuery>;

/// A vector, array or span of queries of one kind.
template <class T>
concept QueryBatch =
    Query<typename T::value_type> && std::convertible_to<const T&, std::span<const typename T::value_type>>;

/// Which colliders a query sees. By default, all but triggers.
struct QueryFilter {
    /// Only those that a collider with this filter would collide with.
    std::optional<Filter> collides_like{};
    /// Only those whose `Filter::membership` shares a bit with this, whatever their own mask.
    std::optional<std::uint64_t> mask{};
    std::optional<std::vector<Body>> include{};  ///< Only those of these bodies.
    std::vector<Body> exclude{};
    bool triggers = false;
};

struct Hit {
    Body body{};
    Collider collider{};
    std::optional<std::uint32_t> triangle{};  ///< Of a mesh, a height field or voxels.
    /// Along a ray or cast. For an overlap or point, the gap, which is negative by the depth of an overlap.
    float distance = 0;
    Vec3 point{};         ///< On the collider's surface.
    Vec3 normal{};        ///< Unit, out of the collider.
    bool inside = false;  ///< The query began inside the collider, or overlapping it.
    friend bool operator==(const Hit&, const Hit&) = default;
};

/// Asks questions of a world as it is after all steps and edits so far, and waits for the answers. A batch
/// is answered in one trip to the device. Like its world, it serves one thread at a time.
class Queries {
public:
    /// It may outlive the world, whose state it then keeps.
    explicit Queries(const World& world);
    ~Queries();
    Queries(Queries&&) noexcept;
    Queries& operator=(Queries&&) noexcept;

    /// Of hits at one distance, the collider with the lowest index wins.
    template <Query Q>
    [[nodiscard]] std::optional<Hit> closest(const Q& query, const QueryFilter& filter = {}) {
        return find_closest(std::span(&query, 1), filter)[0];
    }
    template <Query Q>
    [[nodiscard]] bool any(const Q& query, const QueryFilter& filter = {}) {
        return find_any(std::span(&query, 1), filter)[0];
    }
    /// Each collider's closest hit, by distance and then by index. There is no limit to their number.
    template <Query Q>
    [[nodiscard]] std::vector<Hit> all(const Q& query, const QueryFilter& filter = {}) {
        return std::move(find_all(std::span(&query, 1), filter)[0]);
    }

    template <QueryBatch B>
    [[nodiscard]] std::vector<std::optional<Hit>> closest(const B& batch, const QueryFilter& filter = {}) {
        return find_closest<typename B::value_type>(batch, filter);
    }
    template <QueryBatch B>
    [[nodiscard]] std::vector<bool> any(const B& batch, const QueryFilter& filter = {}) {
        return find_any<typename B::value_type>(batch, filter);
    }
    template <QueryBatch B>
    [[nodiscard]] std::vector<std::vector<Hit>> all(const B& batch, const QueryFilter& filter = {}) {
        return find_all<typename B::value_type>(batch, filter);
    }

private:
    friend class RayBatch;

    template <class Q>
    std::vector<std::optional<Hit>> find_closest(std::span<const Q> batch, const QueryFilter& filter);
    template <class Q>
    std::vector<bool> find_any(std::span<const Q> batch, const QueryFilter& filter);
    template <class Q>
    std::vector<std::vector<Hit>> find_all(std::span<const Q> batch, const QueryFilter& filter);

    std::unique_ptr<core::QueryRunner> runner_;
};

/// Rays that stay on the device with their closest hits, as for a lidar or a depth camera.
class RayBatch {
public:
    RayBatch(const Queries& queries, std::span<const Ray> rays);
    ~RayBatch();
    RayBatch(RayBatch&&) noexcept;
    RayBatch& operator=(RayBatch&&) noexcept;

    [[nodiscard]] std::size_t size() const;

    /// Casts the rays, which are taken to be in `frame`. On a GPU it returns without waiting for them.
    void cast(const Pose& frame = {}, const QueryFilter& filter = {});

    /// These read the last cast's hits, whatever has happened to the world since.
    [[nodiscard]] std::vector<std::optional<Hit>> hits() const;
    [[nodiscard]] std::vector<std::optional<Hit>> hits(std::size_t first, std::size_t count) const;

private:
    std::unique_ptr<core::ResidentRays> rays_;
};

}  // namespace cairn
