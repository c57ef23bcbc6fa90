/// Particles, wind and heat.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

namespace {

template <class C, class Cpp>
void put_or_null(const NewResult<C>& result, const std::optional<Cpp>& value) {
    if (value) return result.put(*value);
    *result.to = nullptr;
}

}  // namespace

cairn_status cairn_get_substance(cairn_substance_preset preset, cairn_substance** substance) {
    return guard([&] { OUT(substance).put(cairn::substance(ENUM(SubstancePreset, preset))); });
}

cairn_status cairn_world_set_medium(cairn_world* world, const cairn_medium* medium) {
    return guard([&] { OBJECT(world).set_medium(VALUE(medium)); });
}
cairn_status cairn_world_medium(const cairn_world* world, cairn_medium** medium) {
    return guard([&] { OUT(medium).put(OBJECT(world).medium()); });
}
cairn_status cairn_world_add_particles(cairn_world* world, const cairn_particles_desc* desc,
                                       cairn_particle_group* group) {
    return guard([&] { OUT(group).put(OBJECT(world).add_particles(VALUE(desc))); });
}
cairn_status cairn_world_add_emitter(cairn_world* world, const cairn_emitter_desc* desc,
                                     cairn_particle_group* group) {
    return guard([&] { OUT(group).put(OBJECT(world).add_emitter(VALUE(desc))); });
}
cairn_status cairn_world_remove_particles(cairn_world* world, cairn_particle_group group) {
    return guard([&] { OBJECT(world).remove_particles(VALUE(group)); });
}
cairn_status cairn_world_contains_particles(const cairn_world* world, cairn_particle_group group,
                                            bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(group))); });
}
cairn_status cairn_world_particle_groups(const cairn_world* world, cairn_particle_group** groups,
                                         size_t* count) {
    return guard([&] { OUT_LIST(groups, count).put_each(OBJECT(world).particle_groups()); });
}

cairn_status cairn_particles_get_emitter(const cairn_world* world, cairn_particle_group group,
                                         cairn_emitter_desc** desc) {
    return guard([&] { put_or_null(OUT(desc), OBJECT(world).emitter(VALUE(group))); });
}
cairn_status cairn_particles_set_emitter(cairn_world* world, cairn_particle_group group,
                                         const cairn_emitter_desc* desc) {
    return guard([&] { OBJECT(world).set_emitter(VALUE(group), VALUE(desc)); });
}
cairn_status cairn_particles_set_velocities(cairn_world* world, cairn_particle_group group,
                                            const cairn_vec3* velocities, size_t count) {
    return guard([&] { OBJECT(world).set_particle_velocities(VALUE(group), VALUES(velocities, count)); });
}
cairn_status cairn_particles_set_temperatures(cairn_world* world, cairn_particle_group group,
                                              const float* temperatures, size_t count) {
    return guard([&] { OBJECT(world).set_particle_temperatures(VALUE(group), SPAN(temperatures, count)); });
}
cairn_status cairn_particles_get_state(const cairn_world* world, cairn_particle_group group,
                                       cairn_particle_state** state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(group))); });
}

cairn_status cairn_world_set_wind(cairn_world* world, const cairn_wind* wind) {
    return guard([&] { OBJECT(world).set_wind(OPTIONAL(Wind, wind)); });
}
cairn_status cairn_world_wind(const cairn_world* world, cairn_wind** wind) {
    return guard([&] { put_or_null(OUT(wind), OBJECT(world).wind()); });
}
cairn_status cairn_world_sample_wind(const cairn_world* world, const cairn_vec3* points, size_t count,
                                     cairn_vec3* velocities) {
    return guard(
        [&] { OUT_ARRAY(velocities, count).put_each(OBJECT(world).sample_wind(VALUES(points, count))); });
}

cairn_status cairn_world_set_heat(cairn_world* world, const cairn_heat* heat) {
    return guard([&] { OBJECT(world).set_heat(VALUE(heat)); });
}
cairn_status cairn_world_heat(const cairn_world* world, cairn_heat** heat) {
    return guard([&] { OUT(heat).put(OBJECT(world).heat()); });
}
