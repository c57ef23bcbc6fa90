#include <cairn/queries.hpp>
#include <set>

#include "queries/runner.hpp"

namespace cairn {

/// Has a runner to itself, so that no other query overwrites its rays or its hits.
class core::ResidentRays {
public:
    ResidentRays(const Access& simulation, std::span<const cairn::Ray> rays)
        : runner_(simulation), rays_(runner_.send(records_of(rays, *simulation))), count_(u32(rays.size())) {
        for (const cairn::Ray& ray : rays) {
            if (ray.ignore != Body{}) ignored_.insert(ray.ignore);
        }
    }

    [[nodiscard]] u32 size() const { return count_; }

    void cast(const Pose& frame, const QueryFilter& filter) {
        const Registry& registry = runner_.simulation()->registry();
        // Another body may have taken over a removed one's id.
        for (const Body body : ignored_) std::ignore = registry.id_of(body);
        runner_.launch(rays_, count_, check_pose("frame", frame), prepare_filter(filter, registry),
                       Wanted::Closest);
        was_cast_ = true;
    }

    [[nodiscard]] std::vector<std::optional<Hit>> hits(std::size_t first, std::size_t count) const {
        if (!was_cast_) refuse("the batch of rays has not been cast yet");
        if (first > count_ || count > count_ - first) {
            refuse("the batch has " + std::to_string(count_) + " rays, too few for " + std::to_string(count) +
                   " hits from number " + std::to_string(first));
        }
        std::vector<std::optional<Hit>> hits;
        if (count == 0) return hits;
        hits.reserve(count);
        for (const HitRecord& record : runner_.closest_hits(first, count))
            hits.push_back(hit_of(record, runner_.simulation()->registry()));
        return hits;
    }

private:
    QueryRunner runner_;
    Span<RayQuery> rays_;
    u32 count_;
    std::set<Body> ignored_;
    bool was_cast_ = false;
};

RayBatch::RayBatch(const Queries& queries, std::span<const Ray> rays)
    : rays_(std::make_unique<core::ResidentRays>(queries.runner_->simulation(), rays)) {}
RayBatch::~RayBatch() = default;
RayBatch::RayBatch(RayBatch&&) noexcept = default;
RayBatch& RayBatch::operator=(RayBatch&&) noexcept = default;

std::size_t RayBatch::size() const { return rays_->size(); }
void RayBatch::cast(const Pose& frame, const QueryFilter& filter) { rays_->cast(frame, filter); }
std::vector<std::optional<Hit>> RayBatch::hits() const { return rays_->hits(0, size()); }
std::vector<std::optional<Hit>> RayBatch::hits(std::size_t first, std::size_t count) const {
    return rays_->hits(first, count);
}

}  // namespace cairn
