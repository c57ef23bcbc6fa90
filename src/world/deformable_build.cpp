#include "world/deformable_build.hpp"

#include <string>

#include "deformable/strands.hpp"
#include "geometry/inside.hpp"
#include "state/filters.hpp"
#include "world/checks.hpp"
#include "world/climate.hpp"

namespace cairn::core {
namespace {

constexpr u32 max_deformable_substeps = 4096;
constexpr u32 usual_substeps = 16, rope_substeps = 64;

/// Zero is as good as no stiffness at all.
float compliance_of(const char* name, float stiffness) {
    return 1 / max(check_range(name, stiffness, 0, infinity), 1 / huge);
}

float check_density(float density) { return check_range("density", density, 1e-6f, 1e9f); }
float check_damping_time(float time) { return check_range("damping", time, 0, 1e3f); }

void check_mesh(const DeformableMesh& mesh, ElementKind kind, const char* need) {
    if (mesh.empty()) refuse("the deformable's mesh is empty");
    if (mesh.kind() != kind) refuse(need);
}

void set_strength(DeformableBuild& build, float strength) {
    build.strength = min(check_range("strength", strength, 1e-9f, infinity), huge);
    if (strength != infinity) build.flags |= deformable_flag::tears;
}

/// A round may take half of what sets a point apart from its neighbours.
float stable_heat_rate(const DeformableBuild& build, const MeshView& mesh, const Fibers& fibers) {
    float most = 0;
    for (u32 point = 0; point < mesh.tables.points; ++point) {
        const Ring ring = mesh.ring(point);
        float width = 0;
        for (u32 way = 2 * ring.begin; way < 2 * ring.end; ++way)
            width += heat_path(mesh, mesh.in_ring(way / 2), point, way % 2, build.radius).width;
        most = max(most, width / mesh.measure(point));
    }
    return max(2 * most * fibers.conductivity / (build.density * fibers.heat_capacity), 1e-30f);
}

void add_fibers(DeformableBuild& build, const DeformableMesh& mesh, const Fibers& fibers) {
    check_temperature("temperature", fibers.temperature);
    build.flags |= deformable_flag::fibrous | deformable_flag::tears;
    build.fibers = {.heat_capacity = check_range("heat_capacity", fibers.heat_capacity, 1e-3f, 1e9f),
                    .conductivity = check_range("conductivity", fibers.conductivity, 0, 1e12f),
                    .ignition = min(check_range("ignition", fibers.ignition, 0, infinity), huge),
                    .burn_rate = check_range("burn_rate", fibers.burn_rate, 0, 1e6f),
                    .flame_temperature = check_temperature("flame_temperature", fibers.flame_temperature),
                    .absorption = check_range("absorption", fibers.absorption, 0, 100),
                    .wet_strength = check_range("wet_strength", fibers.wet_strength, 0.01f, 2),
                    .corrodibility = check_range("corrodibility", fibers.corrodibility, 0, 1e6f),
                    .heat_rate = stable_heat_rate(build, cooked_of(mesh)->view(), fibers)};
    check_range("water", fibers.water, 0, fibers.absorption);
}

void fill_in(DeformableBuild& build, const SoftBody& body) {
    check_mesh(body.mesh, ElementKind::Tetrahedron, "a soft body needs a mesh of tetrahedra");
    const float young = check_range("young_modulus", body.material.young_modulus, 1e-3f, 1e15f);
    const float poisson = body.material.poisson_ratio;
    if (!(poisson >= 0 && poisson < 0.5f))
        refuse("poisson_ratio must be from 0 to less than 0.5, got " + text_of(poisson));
    build.form = Form::Solid;
    build.density = check_density(body.material.density);
    build.radius = check_range("thickness", body.thickness, 1e-5f, 1e3f) / 2;
    build.stretch = (1 - 2 * poisson) / young;
    build.shear = (1 + poisson) / young;
    build.damping = check_damping_time(body.material.damping);
}

void fill_in(DeformableBuild& build, const Cloth& cloth) {
    check_mesh(cloth.mesh, ElementKind::Triangle, "a cloth needs a mesh of triangles");
    build.form = Form::Cloth;
    build.density = check_density(cloth.density);
    build.radius = check_range("thickness", cloth.thickness, 1e-5f, 1e3f) / 2;
    build.stretch = compliance_of("stretch", cloth.stretch);
    build.shear = compliance_of("shear", cloth.shear);
    build.bending = compliance_of("bending", cloth.bending);
    build.damping = check_damping_time(cloth.damping);
    build.drag = check_range("drag", cloth.drag, 0, 1e3f);
    build.lift = check_range("lift", cloth.lift, 0, 1e3f);
    if (cloth.bending == 0) build.flags |= deformable_flag::limp;
    set_strength(build, cloth.strength);
}

void fill_in(DeformableBuild& build, const Rope& rope) {
    check_mesh(rope.mesh, ElementKind::Segment, "a rope needs a mesh of segments");
    build.form = Form::Rope;
    build.density = check_density(rope.density);
    build.radius = check_range("radius", rope.radius, 5e-6f, 1e3f);
    build.stretch = compliance_of("stretch", rope.stretch);
    build.bending = compliance_of("bending", rope.bending);
    build.twist = compliance_of("twist", rope.twist);
    build.damping = check_damping_time(rope.damping);
    build.drag = check_range("drag", rope.drag, 0, 1e3f);
    if (rope.keeps_shape) build.flags |= deformable_flag::keeps_shape;
    set_strength(build, rope.strength);
}

}  // namespace

DeformableBuild build_deformable(const DeformableDesc& desc) {
    DeformableBuild build = {};
    std::visit([&](const auto& form) { fill_in(build, form); }, desc.form);
    build.flags |= (desc.self_collision || desc.penetration_free ? deformable_flag::self_collision : 0) |
                   (desc.penetration_free ? deformable_flag::guarded : 0) |
                   (desc.may_sleep ? deformable_flag::may_sleep : 0);
    build.substeps = desc.substeps.value_or(build.form == Form::Rope ? rope_substeps : usual_substeps);
    if (build.substeps < 1 || build.substeps > max_deformable_substeps) {
        refuse("a deformable's substeps must be from 1 to " + std::to_string(max_deformable_substeps) +
               ", got " + std::to_string(build.substeps));
    }
    build.friction = check_range("friction", desc.friction, 0, 1e6f);
    build.gravity_scale = check_range("gravity_scale", desc.gravity_scale, -1e6f, 1e6f);
    build.linear_damping = check_not_negative("linear_damping", desc.linear_damping);
    build.wind = {check_range("wind", desc.wind.x, -1e4f, 1e4f),
                  check_range("wind", desc.wind.y, -1e4f, 1e4f),
                  check_range("wind", desc.wind.z, -1e4f, 1e4f)};
    const float half_density = check_range("air_density", desc.air_density, 0, 1e5f) / 2;
    build.drag *= half_density;
    build.lift *= half_density;
    if (const Fibers* fibers = fibers_of(desc)) add_fibers(build, mesh_of(desc), *fibers);
    build.filter = filter_of(desc.filter);
    build.mesh = cooked_of(mesh_of(desc))->tables;
    return build;
}

const Fibers* fibers_of(const DeformableDesc& desc) {
    const auto* cloth = std::get_if<Cloth>(&desc.form);
    const auto* rope = std::get_if<Rope>(&desc.form);
    if (cloth != nullptr && cloth->fibers) return &*cloth->fibers;
    return rope != nullptr && rope->fibers ? &*rope->fibers : nullptr;
}

DeformableBuild placed_build(const DeformableModel& model) {
    DeformableBuild build = build_deformable(model.desc);
    build.first_block = model.first_block;
    build.first_skin_block = model.first_skin_block;
    build.mesh.first_cell = *model.geometry;
    return build;
}

}  // namespace cairn::core
