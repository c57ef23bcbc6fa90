#include "gameplay/fracture/cells.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::core::cooking {
namespace {

/// As shares of the body's size: what is lost to rounding, and a gap across which parts still hang together.
constexpr double rounding_share = 1e-9, joining_share = 0.01;
/// As a share of a cell's mean volume: a chunk that is too small to be a body of its own.
constexpr double crumb_share = 0.02;

double reach_from(Vector point, const Polyhedron& solid) {
    double square = 0;
    for (const Side& side : solid.sides) {
        for (const Vector corner : side.corners) square = std::max(square, length_squared(corner - point));
    }
    return std::sqrt(square);
}

double volume_of(const Chunk& chunk) {
    double sum = 0;
    for (const Shard& shard : chunk) sum += shard.shape.volume();
    return sum;
}

void move_shards(Chunk& from, Chunk& to) {
    std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

std::vector<Shard> shards_of_cell(std::span<const Polyhedron> solids, std::span<const Vector> sites, u32 cell,
                                  double size) {
    const Vector site = sites[cell];
    std::vector<u32> others(sites.size());
    std::iota(others.begin(), others.end(), 0);
    std::ranges::stable_sort(others, {}, [&](u32 other) { return length_squared(sites[other] - site); });

    std::vector<Shard> shards;
    for (u32 solid = 0; solid < solids.size(); ++solid) {
        Polyhedron shape = solids[solid];
        for (const u32 other : others) {
            const Vector way = sites[other] - site;
            if (other == cell) continue;
            // No farther site's plane can reach it either.
            if (length(way) / 2 >= reach_from(site, shape)) break;
            shape.cut(normalize(way), dot(normalize(way), site + way / 2), rounding_share * size, other);
        }
        if (!shape.sides.empty()) shards.push_back({std::move(shape), cell, solid});
    }
    return shards;
}

std::vector<Chunk> connected_chunks(std::vector<Shard> shards, double gap) {
    std::vector<Chunk> chunks;
    for (Shard& shard : shards) {
        const auto touches = [&](const Shard& other) {
            return !shard.shape.faces_away_from(other.shape, gap) &&
                   !other.shape.faces_away_from(shard.shape, gap);
        };
        Chunk joined;
        for (Chunk& chunk : chunks) {
            if (std::ranges::any_of(chunk, touches)) move_shards(chunk, joined);
        }
        std::erase_if(chunks, [](const Chunk& chunk) { return chunk.empty(); });
        joined.push_back(std::move(shard));
        chunks.push_back(std::move(joined));
    }
    return chunks;
}

}  // namespace

std::vector<Chunk> cut_into_cells(std::span<const Polyhedron> solids, std::span<const Vector> sites) {
    double size = 0, volume = 0;
    for (const Polyhedron& solid : solids) {
        size = std::max(size, reach_from(sites[0], solid));
        volume += solid.volume();
    }
    std::vector<Chunk> all;
    for (u32 cell = 0; cell < sites.size(); ++cell) {
        std::vector<Chunk> chunks =
            connected_chunks(shards_of_cell(solids, sites, cell, size), joining_share * size);
        std::ranges::stable_sort(chunks, std::greater(), volume_of);
        for (; chunks.size() > 1 && volume_of(chunks.back()) < crumb_share * volume / double(sites.size());
             chunks.pop_back())
            move_shards(chunks.back(), chunks.front());
        std::ranges::move(chunks, std::back_inserter(all));
    }
    return all;
}

}  // namespace cairn::core::cooking
