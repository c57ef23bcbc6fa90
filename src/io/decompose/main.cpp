/// The program cairn-decompose, which `decompose` runs. The method is CoACD: Wei, Liu, Ling and Su,
/// "Approximate convex decomposition for 3D meshes with collision-aware concavity and tree search", 2022.
#include <coacd.h>

#include <algorithm>
#include <map>

#include "io/importers/importer.hpp"

namespace cairn::core {
namespace {

/// The search takes a third of CoACD's usual rounds, which are most of its time.
constexpr int search_rounds = 50, search_width = 20, search_depth = 3;
constexpr int wrapping_resolution = 50, surface_samples = 2000;

/// CoACD takes a mesh with unshared vertices for an open one, and would wrap it.
coacd::Mesh welded(const HullsRequest& request) {
    coacd::Mesh mesh;
    std::map<std::array<double, 3>, int> places;
    const auto place_of = [&](std::size_t corner) {
        const auto [x, y, z] = request.vertices.at(request.indices[corner]);
        const auto [place, is_new] = places.try_emplace({x, y, z}, int(mesh.vertices.size()));
        if (is_new) mesh.vertices.push_back(place->first);
        return place->second;
    };
    for (std::size_t i = 0; i + 2 < request.indices.size(); i += 3) {
        const int a = place_of(i), b = place_of(i + 1), c = place_of(i + 2);
        if (a != b && b != c && c != a) mesh.indices.push_back({a, b, c});
    }
    return mesh;
}

SceneDesc find_hulls(const ImportRequest& any_request) {
    const auto& request = std::get<HullsRequest>(any_request);
    const DecomposeOptions& options = request.options;
    const int most_hulls = options.max_hulls ? int(std::min(*options.max_hulls, 1u << 30u)) : -1;
    coacd::set_log_level("error");
    SceneDesc result;
    for (const coacd::Mesh& part :
         coacd::CoACD(welded(request), options.concavity, most_hulls, "auto", wrapping_resolution,
                      surface_samples, search_width, search_rounds, search_depth)) {
        std::vector<cairn::Vec3> points;
        points.reserve(part.vertices.size());
        for (const auto& [x, y, z] : part.vertices) points.push_back({float(x), float(y), float(z)});
        try {
            result.shapes.emplace_back(Convex{Hull(points, {options.max_vertices})});
        } catch (const Error&) {
            continue;  // A flat part has no volume to lose.
        }
    }
    if (result.shapes.empty()) throw Error(ErrorCode::InvalidArgument, "the mesh has no volume to decompose");
    return result;
}

}  // namespace
}  // namespace cairn::core

int main(int argc, char** argv) { return cairn::core::answer_request(argc, argv, cairn::core::find_hulls); }
