#include <cairn/ray_sensor.hpp>

#include "ensemble/ensemble_host.hpp"
#include "queries/records.hpp"
#include "queries/sensor_kernels.hpp"
#include "world/inspection.hpp"

namespace cairn {

class core::SensorState {
public:
    SensorState(std::shared_ptr<EnsembleHost> host, std::span<const cairn::Ray> rays, Body carrier,
                const QueryFilter& filter)
        : host_(std::move(host)), carrier_(carrier), count_(u32(rays.size())) {
        const Simulation& first = host_->world(0);
        if (carrier != Body{}) std::ignore = first.registry().id_of(carrier);
        const PreparedFilter prepared = prepare_filter(filter, first.registry());
        rays_.assign(records_of(rays, first));
        selection_ = prepared.selection;
        selection_.bodies = bodies_.assign(prepared.bodies);

        std::vector<u32> ranges;
        ranges.reserve(rays.size());
        for (const cairn::Ray& ray : rays) ranges.push_back(bits_of(ray.max_distance));
        ranges_.assign(ranges);
        frames_.reserve(std::size_t{SensorFrames::each} * host_->size());
        hits_.reserve(total());
        distances_.reserve(total());
    }

    [[nodiscard]] const EnsembleHost& host() const { return *host_; }
    [[nodiscard]] u32 count() const { return count_; }
    [[nodiscard]] Span<u32> distances() const { return distances_.span(); }

    void cast() {
        Pass pass;
        host_->fit_trees(pass);
        const Arrays& arrays = host_->storage().arrays();
        const Bodies& bodies = arrays.state.bodies;
        const SensorFrames frames = {arrays.number, frames_.span()};
        const Search<RayQuery> search = {
            arrays.tree,
            bodies.poses,
            bodies.generations,
            arrays.state.colliders,
            selection_,
            rays_.span(),
            count_,
            {},
            {Wanted::Closest, hits_.span(), distances_.span(), bodies.flag_words, 0}};
        pass.stage(inspection_stage);
        pass.for_each(1, PlaceSensor{bodies, carrier_.index, carrier_.generation, frames});
        pass.for_each(count_, CastSensor{search, frames, ranges_.span(), distances_.span()});
        host_->device().run(pass);
        was_cast_ = true;
    }

    [[nodiscard]] std::vector<float> read_distances() const {
        check_cast();
        return items_of<float>(*distances_.request(0, total()));
    }

    [[nodiscard]] std::vector<std::optional<Hit>> hits(u32 world) const {
        check_cast();
        const Registry& registry = host_->world(host_->checked(world)).registry();
        std::vector<std::optional<Hit>> hits;
        hits.reserve(count_);
        for (const HitRecord& record :
             items_of<HitRecord>(*hits_.request(std::size_t{world} * count_, count_)))
            hits.push_back(hit_of(record, registry));
        return hits;
    }

private:
    [[nodiscard]] std::size_t total() const { return capped_product(count_, host_->size()); }

    void check_cast() const {
        if (!was_cast_) refuse("the sensor's rays have not been cast yet");
    }

    std::shared_ptr<EnsembleHost> host_;
    Body carrier_;  ///< A null handle is the world's own body.
    u32 count_;
    Selection selection_{};
    bool was_cast_ = false;
    DeviceArray<RayQuery> rays_{host_->device(), "rays"};
    DeviceArray<u32> bodies_{host_->device(), "a query filter's bodies"};
    DeviceArray<u32> ranges_{host_->device(), "rays' ranges"};
    DeviceArray<u32> frames_{host_->device(), "a sensor's frames"};
    DeviceArray<HitRecord> hits_{host_->device(), "a sensor's hits"};
    DeviceArray<u32> distances_{host_->device(), "a sensor's distances"};
};

RaySensor::RaySensor(const Ensemble& ensemble, std::span<const Ray> rays, Body carrier,
                     const QueryFilter& filter) {
    std::ignore = ensemble.host();
    state_ = std::make_shared<core::SensorState>(ensemble.host_, rays, carrier, filter);
}

core::SensorState& RaySensor::state() const {
    if (!state_) throw Error(ErrorCode::StaleHandle, "the sensor has been moved from");
    return *state_;
}

std::size_t RaySensor::size() const { return state().count(); }
void RaySensor::cast() { state().cast(); }
std::vector<float> RaySensor::read_distances() const { return state().read_distances(); }
std::vector<std::optional<Hit>> RaySensor::hits(std::uint32_t world) const { return state().hits(world); }

ArrayView RaySensor::distances() const {
    const core::EnsembleHost& host = state().host();
    ArrayView view = core::view_of(host.device(), state().distances(), {host.size(), size()});
    view.owner = state_;
    return view;
}

}  // namespace cairn
