#include "apps/cairn/trace.hpp"

#include <utility>

namespace cairn::cli {

Trace::Trace(const std::string& path, std::vector<Body> bodies, std::span<const std::string> labels)
    : file_(path, "step,time,body,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz"), bodies_(std::move(bodies)) {
    for (const std::string& label : labels) fields_.push_back(text_field(label));
}

void Trace::record(const World& world, std::uint32_t step, double time) {
    std::string prefix = std::to_string(step), row;
    append_field(prefix, time);
    prefix += ',';

    const std::vector<BodyState> states = world.states(bodies_);
    for (std::size_t i = 0; i < states.size(); ++i) {
        const auto& [p, q] = states[i].pose;
        const auto& [v, w] = states[i].velocity;
        row.assign(prefix).append(fields_[i]);
        for (const float value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
            // Adding zero turns -0 into 0: devices may differ in the sign of a zero.
            append_field(row, value + 0.0f);
        }
        file_.write(row);
    }
    file_.flush();
}

}  // namespace cairn::cli
