/// Soft bodies, cloth and rope. See docs/deformables.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/heat.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace cairn {

namespace core {
struct CookedDeformable;
struct Inside;
}  // namespace core

enum class ElementKind {
    Tetrahedron,
    Triangle,
    Segment,
};

/// The immutable rest shape of a soft body, a cloth or a rope. Copies share it, and any number of deformables
/// and worlds can use it.
class DeformableMesh {
public:
    /// An empty mesh, which no deformable accepts.
    DeformableMesh() = default;

    /// Four indices make a tetrahedron, in either order. What is drawn is their boundary or, if one is given,
    /// a skin of triangles, whose vertices follow the nearest tetrahedra.
    static DeformableMesh solid(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                std::span<const Vec3> skin_vertices = {},
                                std::span<const std::uint32_t> skin_indices = {});
    /// Fills a closed mesh with tetrahedra, from a lattice of so many cells along its longest side, and makes
    /// the mesh their skin.
    static DeformableMesh filled(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                 std::uint32_t resolution = 8);
    /// A solid box about the origin, of five tetrahedra to a cell. The vertices run along x, then y, then z.
    static DeformableMesh block(Vec3 size, std::uint32_t cells_x, std::uint32_t cells_y,
                                std::uint32_t cells_z);

    /// Three indices make a triangle. The threads run along `warp` and across it, as far as each triangle
    /// lets them.
    static DeformableMesh cloth(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                Vec3 warp = {1, 0, 0});
    /// A level rectangle about the origin, of two triangles to a cell. The vertices run along x, then z.
    static DeformableMesh sheet(float size_x, float size_z, std::uint32_t cells_x, std::uint32_t cells_z);

    /// A segment joins each point to the next.
    static DeformableMesh rope(std::span<const Vec3> points);
    static DeformableMesh line(Vec3 from, Vec3 to, std::uint32_t segments);

    [[nodiscard]] ElementKind kind() const;
    [[nodiscard]] std::span<const Vec3> vertices() const;
    /// Four, three or two for each element.
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    [[nodiscard]] bool empty() const { return cooked_ == nullptr; }

private:
    friend struct core::Inside;
    explicit DeformableMesh(std::shared_ptr<const core::CookedDeformable> cooked)
        : cooked_(std::move(cooked)) {}

    std::shared_ptr<const core::CookedDeformable> cooked_;
};

struct SoftMaterial {
    float young_modulus = 1e5f;  ///< Pa
    float poisson_ratio = 0.4f;  ///< From 0 to less than 0.5.
    float density = 1000;        ///< kg/m³
    float damping = 0.01f;       ///< Viscosity over stiffness, s.
};

enum class SoftPreset { Rubber, Jelly, Flesh, Foam, Silicone, Stiff };

SoftMaterial soft_material(SoftPreset preset);

struct SoftBody {
    DeformableMesh mesh{};
    SoftMaterial material{};
    float thickness = 0.01f;  ///< It collides as if its boundary were a sheet of this thickness.
};

struct Cloth {
    DeformableMesh mesh{};
    float density = 0.2f;       ///< kg/m²
    float stretch = 1e4f;       ///< Tension over strain along the threads, N/m. It may be `infinity`.
    float shear = 20;           ///< N/m. It may be `infinity`.
    float bending = 2e-5f;      ///< Moment per width over curvature, N m.
    float damping = 0.01f;      ///< Viscosity over stiffness, s.
    float strength = infinity;  ///< A triangle tears under this tension, N/m.
    float thickness = 0.01f;
    float drag = 1;  ///< Its coefficients in the air.
    float lift = 0.5f;
    std::optional<Fibers> fibers{};
};

struct Rope {
    DeformableMesh mesh{};
    float radius = 0.015f;
    float density = 0.6f;       ///< kg/m
    float stretch = 1e5f;       ///< Tension over strain, EA, in N. It may be `infinity`.
    float bending = 2e-3f;      ///< Moment over curvature, EI, in N m².
    float twist = 2e-3f;        ///< Torque over twist per length, GJ, in N m².
    float damping = 0.01f;      ///< Viscosity over stiffness, s.
    float strength = infinity;  ///< A segment breaks under this tension, N.
    bool keeps_shape = false;   ///< It springs back to the curve of its mesh, and not to a straight line.
    float drag = 1.2f;          ///< Its coefficient in air that crosses it.
    std::optional<Fibers> fibers{};
};

using DeformableForm = std::variant<SoftBody, Cloth, Rope>;

struct DeformableDesc {
    DeformableForm form{};
    float friction = 0.6f;
    Filter filter{};
    bool self_collision = false;
    /// Nothing of it ever passes through itself or another deformable. This implies `self_collision`.
    bool penetration_free = false;
    /// It takes at least so many in a step, up to 4096: by default 16, and 64 for a rope. They bound its
    /// stiffness. All the deformables of a world take the most that one of them asks for.
    std::optional<std::uint32_t> substeps{};
    float gravity_scale = 1;
    float linear_damping = 0.05f;  ///< 1/s
    Vec3 wind{};                   ///< Of the air about a cloth or a rope, on top of the world's.
    float air_density = 1.2f;      ///< kg/m³
    bool may_sleep = true;
};

/// Names a soft body, a cloth or a rope until it is removed.
struct Deformable {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Deformable&, const Deformable&) = default;
};

struct HeldVertex {
    std::uint32_t vertex = 0;
    Body body{};  ///< Null for a pin.
};

struct DeformableState {
    std::vector<Vec3> positions{};  ///< Of the mesh's vertices, in world space.
    std::vector<Vec3> velocities{};
    std::vector<Quat> rotations{};  ///< Of a rope's segments, each of which lies along its own x.
    std::vector<HeldVertex> held{};
    std::vector<std::uint32_t> torn{};  ///< The triangles or segments that have given way.
    /// These three are by vertex, and empty without `Fibers`. The first is that of the outermost fibres left.
    std::vector<float> temperatures{};
    std::vector<float> fibers_left{};  ///< From 1 to 0.
    std::vector<float> water{};        ///< As a share of the dry mass that it began with.
    float mass = 0;
    Vec3 center_of_mass{};
    Vec3 velocity{};
    bool awake = false;
};

/// What to draw, in world space. A triangle that is torn has one index thrice.
struct DeformableSurface {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
    std::vector<std::uint32_t> indices{};
};

/// Where a deformable's surface lies in `RenderPoses::vertices` and `indices`, for as long as it exists.
struct SurfaceRange {
    std::uint32_t first_vertex = 0, vertex_count = 0;
    std::uint32_t first_index = 0, index_count = 0;
};

}  // namespace cairn
