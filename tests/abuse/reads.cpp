/// What must leave no trace in a world.
#include "monkey.hpp"

namespace cairn::test {
namespace {

using std::ignore;

void query(Monkey& m) {
    Queries queries(m.world);
    ignore = queries.all(Ray{m.place(), m.vector(1)});
    ignore = queries.closest(ShapeCast{m.solid(), m.pose(), m.vector(1), m.number(0, 5)});
    ignore = queries.any(ShapeQuery{m.solid(), m.pose()}, {.exclude = {m.body()}});
    ignore = queries.closest(PointQuery{m.place()});
}

}  // namespace

Calls reads() {
    return {
        {"state of a body", 3, [](Monkey& m) { ignore = m.world.state(m.body()); }},
        {"state of a joint", 1, [](Monkey& m) { ignore = m.world.state(m.joint()); }},
        {"state of an articulation", 1, [](Monkey& m) { ignore = m.world.state(m.articulation()); }},
        {"state of a vehicle", 1, [](Monkey& m) { ignore = m.world.state(m.vehicle()); }},
        {"state of a character", 1, [](Monkey& m) { ignore = m.world.state(m.character()); }},
        {"state of a deformable", 1, [](Monkey& m) { ignore = m.world.state(m.deformable()); }},
        {"state of particles", 1, [](Monkey& m) { ignore = m.world.state(m.group()); }},
        {"mass_matrix", 1, [](Monkey& m) { ignore = m.world.mass_matrix(m.articulation()); }},
        {"jacobian", 1, [](Monkey& m) { ignore = m.world.jacobian(m.body()); }},
        {"surface", 1, [](Monkey& m) { ignore = m.world.surface(m.deformable()); }},
        {"sample_wind", 1,
         [](Monkey& m) { ignore = m.world.sample_wind(m.list(2, [&] { return m.place(); })); }},
        {"contacts", 1, [](Monkey& m) { ignore = m.world.contacts(m.body()); }},
        {"overlaps", 1, [](Monkey& m) { ignore = m.world.overlaps(); }},
        {"queries", 3, query},
        {"publish", 2, [](Monkey& m) { m.world.publish(); }},
    };
}

}  // namespace cairn::test
