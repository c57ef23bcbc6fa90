#include "gameplay/fracture/voronoi.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <map>
#include <string>
#include <utility>

#include "gameplay/fracture/cells.hpp"
#include "gameplay/fracture/sites.hpp"
#include "geometry/cooking/solid.hpp"
#include "geometry/packing.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

/// The most that a joint can be given. Beyond it, a bond never breaks.
constexpr double greatest_bond_load = 1e15;
/// Neighbours get no bond where they share less than this of the mean area.
constexpr double least_bond_share = 0.05;

void check_fracture(const BodyDesc& whole, const FractureDesc& desc) {
    if (desc.pieces < 2 || desc.pieces > 1024)
        refuse("pieces must be from 2 to 1024, got " + std::to_string(desc.pieces));
    if (desc.bond_strength != infinity) check_range("bond_strength", desc.bond_strength, 0, 1e15f);
    if (whole.center_of_mass || whole.inertia || whole.mass == infinity)
        refuse("fragments could not keep a centre of mass, an inertia or an infinite mass that was given");
    if (std::ranges::all_of(whole.colliders, &ColliderDesc::trigger))
        refuse("the body has no solid collider to break");
    for (const ColliderDesc& collider : whole.colliders) {
        if (collider.trigger) continue;
        const std::string subject = "collider " + std::to_string(&collider - whole.colliders.data());
        const ShapeKind kind = make_shape(collider.shape, 0).kind;
        if (kind == ShapeKind::Mesh || kind == ShapeKind::Plane)
            refuse(subject + " is not a convex solid, and so cannot break" +
                   (std::holds_alternative<Mesh>(collider.shape) ? "; decompose its mesh into hulls first"
                                                                 : ""));
        if (collider.density == 0) refuse(subject + " has no density, so its fragments would have no mass");
    }
}

/// Nothing for a sliver that is too thin for floats.
std::optional<ColliderDesc> collider_of_shard(const Shard& shard, ColliderDesc collider) {
    const std::vector<Vector> corners = shard.shape.corners();
    Vector sum;
    for (const Vector corner : corners) sum = sum + corner;
    // It stays a double: GCC 12 drops a rounding to floats and back, and would differ from other compilers.
    const Vector middle = sum / double(corners.size());
    std::vector<cairn::Vec3> points(corners.size());
    std::ranges::transform(corners, points.begin(), [&](Vector corner) { return narrow(corner - middle); });
    try {
        collider.shape = Convex{Hull(points, {.max_vertices = 255})};
    } catch (const Error&) {
        return std::nullopt;
    }
    collider.surface_velocity = narrow(rotate(widen(collider.rotation), widen(collider.surface_velocity)));
    collider.position = narrow(middle);
    collider.rotation = {};
    return collider;
}

void add_surface(const Polyhedron& shape, Fragment& surface) {
    for (const Side& side : shape.sides) {
        const auto first = u32(surface.positions.size());
        std::vector<u32>& indices = side.cut == none ? surface.outer_indices : surface.inner_indices;
        for (u32 k = 0; k < side.corners.size(); ++k) {
            surface.positions.push_back(narrow(side.corners[k]));
            surface.normals.push_back(narrow(side.normal));
            if (k >= 2) indices.insert(indices.end(), {first, first + k - 1, first + k});
        }
    }
}

double mass_in(std::span<const ColliderDesc> colliders) {
    double mass = 0;
    for (const ColliderDesc& collider : colliders) mass += collider.density * solid_of(collider.shape).mass;
    return mass;
}

/// Makes up for a given mass, and for the slivers that were lost.
void share_out(double mass, std::span<BodyDesc> bodies) {
    double found = 0;
    for (const BodyDesc& body : bodies) found += mass_in(body.colliders);
    for (BodyDesc& body : bodies) {
        for (ColliderDesc& collider : body.colliders)
            collider.density = float(collider.density * (mass / found));
    }
}

/// Where two fragments meet.
struct Seam {
    double area = 0;
    Vector moment{};
};

std::map<std::pair<u32, u32>, Seam> seams_between(std::span<const Chunk> chunks) {
    std::map<std::pair<u32, u32>, u32> chunk_of;  // By cell and solid.
    for (u32 chunk = 0; chunk < chunks.size(); ++chunk) {
        for (const Shard& shard : chunks[chunk]) chunk_of[{shard.cell, shard.solid}] = chunk;
    }
    std::map<std::pair<u32, u32>, Seam> seams;
    for (u32 chunk = 0; chunk < chunks.size(); ++chunk) {
        for (const Shard& shard : chunks[chunk]) {
            for (const Side& side : shard.shape.sides) {
                const auto other = chunk_of.find({side.cut, shard.solid});
                if (other == chunk_of.end() || other->second < chunk) continue;
                Seam& seam = seams[{chunk, other->second}];
                seam = {seam.area + side.area(), seam.moment + side.area() * side.center()};
            }
        }
    }
    return seams;
}

/// A seam of area A bears the force σ A and, as a square beam does, the torque σ A^1.5 / 6.
std::vector<IndexedJoint> bonds_between(std::span<const Chunk> chunks, float strength) {
    const auto seams = seams_between(chunks);
    double total = 0;
    for (const auto& [pair, seam] : seams) total += seam.area;
    const auto bearable = [](double load) { return load > greatest_bond_load ? infinity : float(load); };
    std::vector<IndexedJoint> bonds;
    for (const auto& [pair, seam] : seams) {
        if (seam.area <= least_bond_share * total / double(seams.size())) continue;
        const Pose frame = {narrow(seam.moment / seam.area)};
        bonds.push_back({pair.first,
                         pair.second,
                         {.type = FixedJoint{},
                          .frame_a = frame,
                          .frame_b = frame,
                          .break_force = bearable(strength * seam.area),
                          .break_torque = bearable(strength * seam.area * std::sqrt(seam.area) / 6)}});
    }
    return bonds;
}

Shattering cut_body(BodyDesc whole, const FractureDesc& desc, std::optional<cairn::Vec3> focus) {
    std::vector<ColliderDesc> colliders = std::exchange(whole.colliders, {});
    std::erase_if(colliders, [](const ColliderDesc& collider) { return collider.trigger; });
    std::vector<Polyhedron> solids(colliders.size());
    std::ranges::transform(colliders, solids.begin(), polyhedron_of);
    const std::vector<Vector> sites =
        scatter_sites(solids, desc.pieces, desc.seed, focus ? std::optional(widen(*focus)) : std::nullopt);

    Shattering result;
    result.mass = std::exchange(whole.mass, {}).value_or(float(mass_in(colliders)));
    // A round collider's flat sides hold a little more or less than it does.
    for (std::size_t i = 0; i < solids.size(); ++i)
        colliders[i].density = float(mass_in({&colliders[i], 1}) / solids[i].volume());
    whole.motion = Motion::Dynamic;
    whole.asleep = false;
    std::vector<Chunk> kept;
    for (Chunk& chunk : cut_into_cells(solids, sites)) {
        BodyDesc body = whole;
        Fragment surface;
        for (const Shard& shard : chunk) {
            const std::optional<ColliderDesc> collider = collider_of_shard(shard, colliders[shard.solid]);
            if (!collider) continue;
            body.colliders.push_back(*collider);
            add_surface(shard.shape, surface);
        }
        if (body.colliders.empty()) continue;
        result.bodies.push_back(std::move(body));
        result.surfaces.push_back(std::move(surface));
        kept.push_back(std::move(chunk));
    }
    if (kept.empty()) refuse("the body is too thin for floats to hold its fragments");
    share_out(result.mass, result.bodies);
    if (desc.bond_strength > 0) result.bonds = bonds_between(kept, desc.bond_strength);
    return result;
}

}  // namespace
}  // namespace cairn::core::cooking

cairn::core::Shattering cairn::core::shatter(const BodyDesc& whole, const FractureDesc& desc,
                                             std::optional<cairn::Vec3> focus) {
    cooking::check_fracture(whole, desc);
    return cooking::cut_body(whole, desc, focus);
}
