/// Articulations.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_world_add_articulation(cairn_world* world, const cairn_articulation_desc* desc,
                                          cairn_articulation* articulation) {
    return guard([&] { OUT(articulation).put(OBJECT(world).add_articulation(VALUE(desc))); });
}
cairn_status cairn_world_add_indexed_articulations(cairn_world* world,
                                                   const cairn_indexed_articulation* descs, size_t desc_count,
                                                   const cairn_body* bodies, size_t body_count,
                                                   cairn_articulation** articulations, size_t* count) {
    return guard([&] {
        OUT_LIST(articulations, count)
            .put_each(OBJECT(world).add_articulations(VALUES(descs, desc_count), VALUES(bodies, body_count)));
    });
}
cairn_status cairn_world_remove_articulation(cairn_world* world, cairn_articulation articulation) {
    return guard([&] { OBJECT(world).remove_articulation(VALUE(articulation)); });
}
cairn_status cairn_world_contains_articulation(const cairn_world* world, cairn_articulation articulation,
                                               bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(articulation))); });
}
cairn_status cairn_world_articulations(const cairn_world* world, cairn_articulation** articulations,
                                       size_t* count) {
    return guard([&] { OUT_LIST(articulations, count).put_each(OBJECT(world).articulations()); });
}
cairn_status cairn_body_get_articulation(const cairn_world* world, cairn_body body,
                                         cairn_articulation* articulation) {
    return guard(
        [&] { OUT(articulation).put(OBJECT(world).articulation_of(VALUE(body)).value_or(Articulation{})); });
}

cairn_status cairn_articulation_get_description(const cairn_world* world, cairn_articulation articulation,
                                                cairn_articulation_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(articulation))); });
}
cairn_status cairn_articulation_get_layout(const cairn_world* world, cairn_articulation articulation,
                                           cairn_articulation_layout** layout) {
    return guard([&] { OUT(layout).put(OBJECT(world).layout(VALUE(articulation))); });
}

cairn_status cairn_articulation_set_dof_positions(cairn_world* world, cairn_articulation articulation,
                                                  const float* positions, size_t count) {
    return guard([&] { OBJECT(world).set_dof_positions(VALUE(articulation), SPAN(positions, count)); });
}
cairn_status cairn_articulation_set_dof_velocities(cairn_world* world, cairn_articulation articulation,
                                                   const float* velocities, size_t count) {
    return guard([&] { OBJECT(world).set_dof_velocities(VALUE(articulation), SPAN(velocities, count)); });
}
cairn_status cairn_articulation_set_dof_targets(cairn_world* world, cairn_articulation articulation,
                                                cairn_control control, const float* targets, size_t count) {
    return guard([&] {
        OBJECT(world).set_dof_targets(VALUE(articulation), ENUM(Control, control), SPAN(targets, count));
    });
}
cairn_status cairn_articulation_get_state(const cairn_world* world, cairn_articulation articulation,
                                          cairn_coordinate_state** states, size_t* count) {
    return guard([&] { OUT_LIST(states, count).put_each(OBJECT(world).state(VALUE(articulation))); });
}
cairn_status cairn_articulation_get_mass_matrix(const cairn_world* world, cairn_articulation articulation,
                                                float** entries, size_t* count) {
    return guard([&] { OUT_LIST(entries, count).put_each(OBJECT(world).mass_matrix(VALUE(articulation))); });
}
cairn_status cairn_body_get_jacobian(const cairn_world* world, cairn_body link, float** entries,
                                     size_t* count) {
    return guard([&] { OUT_LIST(entries, count).put_each(OBJECT(world).jacobian(VALUE(link))); });
}
