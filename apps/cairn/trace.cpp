#include "apps/cairn/trace.hpp"

namespace cairn::cli {
namespace {

/// Only bodies of infinite mass are asked about, since that takes a trip to the device.
std::vector<bool> which_are_static(const World& world, const std::vector<Body>& bodies) {
    std::vector<std::size_t> places;
    std::vector<Body> immovable;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (world.mass_properties(bodies[i]).mass != infinity) continue;
        places.push_back(i);
        immovable.push_back(bodies[i]);
    }
    const std::vector<BodyDesc> descs = world.descriptions(immovable);
    std::vector<bool> is_static(bodies.size());
    for (std::size_t i = 0; i < places.size(); ++i) is_static[places[i]] = descs[i].motion == Motion::Static;
    return is_static;
}

}  // namespace

Trace::Trace(const std::string& path, Subject& subject)
    : file_(path, "step,time,body,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz"), subject_(subject) {
    choose_bodies();
}

void Trace::choose_bodies() {
    const Notes& notes = subject_.notes();
    bodies_.clear();
    std::size_t place = 0;
    for (std::size_t w = 0; w < subject_.worlds().size(); ++w) {
        const World& world = subject_.worlds()[w];
        const std::vector<Body> bodies = world.bodies();
        const std::vector<bool> is_static = which_are_static(world, bodies);
        for (std::size_t i = 0; i < bodies.size(); ++i, ++place) {
            if (!is_static[i])
                bodies_.push_back({place, text_field(subject_.prefix(w) + notes.body_label(i))});
        }
    }
}

void Trace::record(std::uint64_t step, double time) {
    std::string prefix = std::to_string(step), row;
    append_field(prefix, time);
    prefix += ',';

    if (subject_.is_scripted()) choose_bodies();
    const std::vector<BodyState> states = subject_.states();
    for (const Traced& body : bodies_) {
        const auto& [p, q] = states[body.place].pose;
        const auto& [v, w] = states[body.place].velocity;
        row.assign(prefix).append(body.field);
        for (const float value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
            // Adding zero turns -0 into 0: devices may differ in the sign of a zero.
            append_field(row, value + 0.0f);
        }
        file_.write(row);
    }
    file_.flush();
}

}  // namespace cairn::cli
