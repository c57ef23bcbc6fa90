#pragma once

#include <memory>
#include <utility>

#include "queries/ray_query.hpp"
#include "queries/records.hpp"
#include "world/device_array.hpp"
#include "world/inspection.hpp"

namespace cairn::core {

/// Hits, each with the number of its query, in no order.
struct HitPool {
    std::vector<HitRecord> hits;
    std::vector<u32> queries;
};

/// Owns the buffers through which queries reach a world's device and answers come back.
class QueryRunner {
public:
    explicit QueryRunner(Access simulation) : simulation_(std::move(simulation)) {}

    [[nodiscard]] const Access& simulation() const { return simulation_; }

    Span<RayQuery> send(std::span<const RayQuery> queries) { return rays_.assign(queries); }
    Span<CastQuery> send(std::span<const CastQuery> queries) { return casts_.assign(queries); }
    Span<DistanceQuery> send(std::span<const DistanceQuery> queries) { return distances_.assign(queries); }

    /// Queues a search of the world as it is now, with room for the answers.
    template <class Record>
    void launch(Span<Record> queries, u32 count, const Transform& frame, const PreparedFilter& filter,
                Wanted wanted) {
        // Only rays repay a second kernel.
        if constexpr (std::is_same_v<Record, RayQuery>) {
            if (!has(simulation_->contents().features, feature::meshes))
                return search<false>(queries, count, frame, filter, wanted);
        }
        search<true>(queries, count, frame, filter, wanted);
    }

    /// Each of these waits for the answers of one `Wanted`.
    [[nodiscard]] std::vector<HitRecord> closest_hits(std::size_t first, std::size_t count) const;
    [[nodiscard]] std::vector<u32> any_hits(std::size_t count) const;
    /// If they did not fit, makes room for them and returns nothing.
    std::optional<HitPool> all_hits();

private:
    [[nodiscard]] Device& device() const { return simulation_->device(); }
    Answers make_room(Wanted wanted, u32 count);

    template <bool meshes, class Record>
    void search(Span<Record> queries, u32 count, const Transform& frame, const PreparedFilter& filter,
                Wanted wanted) {
        const Arrays& arrays = simulation_->settle_tree();
        const State& state = arrays.state;
        Selection selection = filter.selection;
        selection.bodies = bodies_.assign(filter.bodies);
        Pass pass;
        pass.stage(inspection_stage);
        pass.for_each(count, Search<Record, meshes>{arrays.tree, state.bodies.poses, state.bodies.generations,
                                                    state.colliders, selection, queries, count, frame,
                                                    make_room(wanted, count)});
        device().run(pass);
    }

    Access simulation_;
    /// The buffers need their device, even once the access has been revoked.
    std::shared_ptr<Simulation> keeps_device_ = simulation_.share();
    DeviceArray<RayQuery> rays_{device(), "rays"};
    DeviceArray<CastQuery> casts_{device(), "shape casts"};
    DeviceArray<DistanceQuery> distances_{device(), "overlap and point queries"};
    DeviceArray<u32> bodies_{device(), "a query filter's bodies"};
    DeviceArray<HitRecord> hits_{device(), "query hits"};
    DeviceArray<u32> words_{device(), "query answers"};
    DeviceArray<Atomic> total_{device(), "the count of query hits"};
};

}  // namespace cairn::core
