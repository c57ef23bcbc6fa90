/// How the descriptions of deformables are stored. A mesh is cooked again, so its particles may get other
/// numbers.
#include "archive/descriptions.hpp"
#include "deformable/cooking/cooked.hpp"
#include "geometry/inside.hpp"

namespace cairn::core {

void describe(Archive& io, ElementKind& kind) { io.choice(kind, ElementKind::Segment); }

void describe(Archive& io, MeshSource& m) {
    io.whole(m, m.kind, m.vertices, m.indices, m.warp, m.skin_vertices, m.skin_indices);
}

void describe(Archive& io, DeformableMesh& mesh) {
    io.once(mesh, cooked_of(mesh), [&] {
        if (!io.reading()) return io.write(cooked_of(mesh)->source);
        auto source = io.read<MeshSource>();
        mesh = source.kind == ElementKind::Segment ? DeformableMesh::rope(source.vertices)
                                                   : cook_deformable(std::move(source));
    });
}

void describe(Archive& io, SoftMaterial& m) {
    io.whole(m, m.young_modulus, m.poisson_ratio, m.density, m.damping);
}
void describe(Archive& io, SoftBody& body) { io.whole(body, body.mesh, body.material, body.thickness); }

void describe(Archive& io, Cloth& c) {
    io.whole(c, c.mesh, c.density, c.stretch, c.shear, c.bending, c.damping, c.strength, c.thickness, c.drag,
             c.lift, c.fibers);
}

void describe(Archive& io, Rope& r) {
    io.whole(r, r.mesh, r.radius, r.density, r.stretch, r.bending, r.twist, r.damping, r.strength,
             r.keeps_shape, r.drag, r.fibers);
}

void describe(Archive& io, DeformableDesc& d) {
    io.whole(d, d.form, d.friction, d.filter, d.self_collision, d.penetration_free, d.substeps,
             d.gravity_scale, d.linear_damping, d.wind, d.air_density, d.may_sleep);
}

}  // namespace cairn::core
