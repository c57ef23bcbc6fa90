#include "io/gltf/mesh_shapes.hpp"

namespace cairn::gltf {
namespace {

/// Deviations below this share of a hull's size go unmentioned.
constexpr double negligible = 1e-3;

Vector summed_normal(const Mesh& mesh) {
    Vector sum;
    for (const auto& [a, b, c] : mesh.triangles) {
        sum = sum + cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
    }
    return sum;
}

/// Compares a mesh with the hull that stands in for it.
class Gauge {
public:
    explicit Gauge(const Hull& hull) : hull_(hull) {
        const double share = 1 / static_cast<double>(hull.vertices().size());
        for (const Vec3 vertex : hull.vertices()) center_ = center_ + share * widen(vertex);
        for (const Vec3 vertex : hull.vertices())
            size_ = std::max(size_, 2 * length(widen(vertex) - center_));
    }

    /// How far vertices stick out of the hull, as a share of its size.
    [[nodiscard]] double shortfall(const Mesh& mesh) const {
        double worst = 0;
        for (const Vector vertex : mesh.vertices) worst = std::max(worst, height(vertex));
        return worst;
    }

    /// Whether the triangles lie on the hull's surface, face outwards and enclose all of it.
    [[nodiscard]] bool is_filled_by(const Mesh& mesh) const {
        double volume = 0;
        for (const auto& corners : mesh.triangles) {
            const Vector a = mesh.vertices[corners[0]], b = mesh.vertices[corners[1]],
                         c = mesh.vertices[corners[2]];
            if (height((1.0 / 3) * (a + b + c)) < -negligible) return false;
            volume += cone_volume(a, b, c);
        }
        return volume >= (1 - negligible) * hull_volume();
    }

private:
    /// Above the hull's surface, as a share of its size.
    [[nodiscard]] double height(Vector point) const {
        double highest = -size_;
        for (const HullFace& face : hull_.faces()) {
            highest = std::max(highest, dot(widen(face.normal), point) - face.offset);
        }
        return highest / size_;
    }

    [[nodiscard]] double cone_volume(Vector a, Vector b, Vector c) const {
        return determinant({a - center_, b - center_, c - center_}) / 6;
    }

    [[nodiscard]] double hull_volume() const {
        double volume = 0;
        for (const HullFace& face : hull_.faces()) {
            const auto corner = [&](std::size_t i) { return widen(hull_.vertices()[face.corners[i]]); };
            for (std::size_t i = 2; i < face.corners.size(); ++i) {
                volume += cone_volume(corner(0), corner(i - 1), corner(i));
            }
        }
        return volume;
    }

    const Hull& hull_;
    Vector center_;
    double size_ = 0;
};

std::vector<std::string> differences(const Mesh& mesh, MeshUse use, const Wrapping& wrapping) {
    if (mesh.compressed)
        return {"Draco and meshopt meshes cannot be decoded yet, so the bounding box stands in"};
    if (wrapping.flat) return {};

    std::vector<std::string> warnings;
    const Gauge gauge(std::get<Convex>(wrapping.fitted.shape).hull);
    if (use == MeshUse::Surface) {
        warnings.emplace_back(
            gauge.is_filled_by(mesh)
                ? "the triangle mesh is closed and convex, so it is simulated as a solid of the "
                  "same shape"
                : "concave or open triangle meshes are not simulated yet, so the convex hull "
                  "stands in and fills every hollow");
    }
    if (const double shortfall = gauge.shortfall(mesh); shortfall > negligible) {
        warnings.push_back("the hull is cut down to 255 vertices, which moves its surface by less than " +
                           std::to_string(std::lround(std::ceil(100 * shortfall))) + "% of its size");
    }
    return warnings;
}

}  // namespace

MeshShape::MeshShape(const Mesh& mesh, MeshUse use)
    : front_(summed_normal(mesh)),
      wrapping_(wrap(mesh.vertices, front_)),
      warnings_(differences(mesh, use, wrapping_)) {}

FittedShape MeshShape::mapped(const Matrix& map) const {
    FittedShape fitted = wrapping_.fitted;
    if (!wrapping_.flat && is_plain_scale(map)) {
        std::get<Convex>(fitted.shape).scale = narrow(diagonal(map));
    } else {
        // Normals follow the cofactor matrix, and a mirror reverses the winding along with it.
        const Matrix cofactor{cross(map.y, map.z), cross(map.z, map.x), cross(map.x, map.y)};
        const double winding = determinant(map) < 0 ? -1 : 1;
        fitted = wrap(transformed(map, wrapping_.corners), winding * (cofactor * front_)).fitted;
    }
    fitted.warnings.insert(fitted.warnings.end(), warnings_.begin(), warnings_.end());
    return fitted;
}

}  // namespace cairn::gltf
