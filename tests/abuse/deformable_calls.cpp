/// Soft bodies, cloth and rope.
#include "monkey.hpp"

namespace cairn::test {
namespace {

DeformableForm any_form(Monkey& m) {
    const auto fibers = m.flag() ? std::optional(Fibers{m.number(280, 700)}) : std::nullopt;
    const float size = m.number(0.4f, 1);
    const float strength = m.flag() ? infinity : m.number(20, 500);
    if (m.dice.one_in(3))
        return SoftBody{DeformableMesh::block({size, 0.4f, 0.4f}, 1 + m.below(2), 1, 1),
                        {m.number(1e4f, 1e6f)}};
    if (m.flag()) {
        return Cloth{.mesh = DeformableMesh::sheet(size, 0.6f, 2 + m.below(3), 3),
                     .density = m.number(0.1f, 1),
                     .strength = strength,
                     .fibers = fibers};
    }
    return Rope{.mesh = DeformableMesh::line({}, size * x_axis, 3 + m.below(6)),
                .radius = m.number(0.01f, 0.03f),
                .strength = strength,
                .fibers = fibers};
}

DeformableDesc with_any_options(Monkey& m, const DeformableForm& form) {
    return {.form = form,
            .friction = m.number(0, 1),
            .filter = m.filter(),
            .self_collision = m.flag(),
            .penetration_free = m.dice.one_in(4),
            .substeps = 4 + m.below(8),
            .wind = m.vector(3)};
}

std::vector<std::uint32_t> some_vertices(Monkey& m) {
    return m.list(2, [&] { return m.below(4); });
}

void describe_anew(Monkey& m) {
    const Deformable chosen = m.deformable();
    m.world.set_description(chosen, with_any_options(m, m.world.description(chosen).form));
}

template <auto set>
void set_vertices(Monkey& m) {
    (m.world.*set)(m.deformable(), m.list(2, [&] { return m.place(); }), some_vertices(m));
}

}  // namespace

Calls deformable_calls() {
    return {
        {"add_deformable", 6,
         [](Monkey& m) {
             m.world.add_deformable(with_any_options(m, any_form(m)), m.pose(), {m.vector(2)});
         }},
        {"remove_deformable", 2, [](Monkey& m) { m.world.remove_deformable(m.deformable()); }},
        {"set_description of a deformable", 1, describe_anew},
        {"attach", 3,
         [](Monkey& m) { m.world.attach(m.deformable(), some_vertices(m), m.flag() ? m.body() : Body{}); }},
        {"detach", 1, [](Monkey& m) { m.world.detach(m.deformable(), some_vertices(m)); }},
        {"set_vertex_positions", 1, set_vertices<&World::set_vertex_positions>},
        {"set_vertex_velocities", 1, set_vertices<&World::set_vertex_velocities>},
        {"wake of a deformable", 1, [](Monkey& m) { m.world.wake(m.deformable()); }},
    };
}

}  // namespace cairn::test
