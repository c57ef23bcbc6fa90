/// Hulls, meshes and height fields.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_hull_create(const cairn_vec3* points, size_t count, const cairn_hull_options* options,
                               cairn_hull** hull) {
    return guard([&] { OUT(hull).put(Hull(VALUES(points, count), VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_hull_copy(const cairn_hull* hull, cairn_hull** copy) {
    return guard([&] { OUT(copy).put(OBJECT(hull)); });
}
cairn_status cairn_hull_vertices(const cairn_hull* hull, cairn_vec3** vertices, size_t* count) {
    return guard([&] { OUT_LIST(vertices, count).put_each(OBJECT(hull).vertices()); });
}
cairn_status cairn_hull_faces(const cairn_hull* hull, cairn_hull_face** faces, size_t* count) {
    return guard([&] { OUT_LIST(faces, count).put_each(OBJECT(hull).faces()); });
}

cairn_status cairn_triangle_mesh_create(const cairn_vec3* vertices, size_t vertex_count,
                                        const uint32_t* indices, size_t index_count,
                                        const cairn_mesh_options* options, cairn_triangle_mesh** mesh) {
    return guard([&] {
        OUT(mesh).put(TriangleMesh(VALUES(vertices, vertex_count), SPAN(indices, index_count),
                                   VALUE_OR_DEFAULT(options)));
    });
}
cairn_status cairn_triangle_mesh_copy(const cairn_triangle_mesh* mesh, cairn_triangle_mesh** copy) {
    return guard([&] { OUT(copy).put(OBJECT(mesh)); });
}
cairn_status cairn_triangle_mesh_vertices(const cairn_triangle_mesh* mesh, cairn_vec3** vertices,
                                          size_t* count) {
    return guard([&] { OUT_LIST(vertices, count).put_each(OBJECT(mesh).vertices()); });
}
cairn_status cairn_triangle_mesh_indices(const cairn_triangle_mesh* mesh, uint32_t** indices, size_t* count) {
    return guard([&] { OUT_LIST(indices, count).put_each(OBJECT(mesh).indices()); });
}
cairn_status cairn_triangle_mesh_options(const cairn_triangle_mesh* mesh, cairn_mesh_options** options) {
    return guard([&] { OUT(options).put(OBJECT(mesh).options()); });
}
cairn_status cairn_triangle_mesh_is_closed(const cairn_triangle_mesh* mesh, bool* closed) {
    return guard([&] { OUT(closed).put(OBJECT(mesh).is_closed()); });
}

cairn_status cairn_height_field_create(const cairn_height_field_desc* desc, cairn_height_field** field) {
    return guard([&] { OUT(field).put(HeightField(VALUE(desc))); });
}
cairn_status cairn_height_field_copy(const cairn_height_field* field, cairn_height_field** copy) {
    return guard([&] { OUT(copy).put(OBJECT(field)); });
}
cairn_status cairn_height_field_description(const cairn_height_field* field, cairn_height_field_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(field).description()); });
}
