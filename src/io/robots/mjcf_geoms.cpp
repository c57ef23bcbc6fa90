#include <map>

#include "io/robots/mjcf.hpp"

namespace cairn::robots::mjcf {
namespace {

/// A corner has an index for its position and another for its normal, where Cairn has one for both.
std::shared_ptr<const Surface> surface_of(const mjModel& model, int id) {
    const auto vec3 = [](const float* v, int index) {
        return Vec3{v[3 * index], v[3 * index + 1], v[3 * index + 2]};
    };
    Primitive primitive;
    std::map<std::pair<int, int>, std::uint32_t> vertices;
    const int first = 3 * model.mesh_faceadr[id];
    for (int corner = first; corner < first + 3 * model.mesh_facenum[id]; ++corner) {
        const int position = model.mesh_face[corner], normal = model.mesh_facenormal[corner];
        const auto [vertex, is_new] = vertices.try_emplace({position, normal}, vertices.size());
        primitive.indices.push_back(vertex->second);
        if (!is_new) continue;
        primitive.positions.push_back(vec3(model.mesh_vert, model.mesh_vertadr[id] + position));
        primitive.normals.push_back(vec3(model.mesh_normal, model.mesh_normaladr[id] + normal));
    }
    return std::make_shared<const Surface>(Surface{
        {.name = name_of(model, mjOBJ_MESH, id), .primitives = {std::move(primitive)}}, {std::nullopt}});
}

/// Under `y_to_z`, MuJoCo's rows are Cairn's columns, and both cut a cell along the same diagonal.
Terrain terrain_of(const mjModel& model, int id) {
    const mjtNum* size = model.hfield_size + 4 * id;  // Half of x and of y, the top, and the base's depth.
    const int rows = model.hfield_nrow[id], columns = model.hfield_ncol[id];
    HeightFieldDesc field{.columns = static_cast<std::uint32_t>(rows),
                          .rows = static_cast<std::uint32_t>(columns),
                          .thickness = static_cast<float>(1 + size[3] / size[2])};
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row)
            field.heights.push_back(model.hfield_data[model.hfield_adr[id] + row * columns + column]);
    }
    return {HeightField(std::move(field)),
            narrow(Vector{2 * size[1] / (rows - 1), size[2], 2 * size[0] / (columns - 1)})};
}

Color mean_color(const mjModel& model, int texture) {
    const int channels = model.tex_nchannel[texture];
    const mjtSize pixels = mjtSize{model.tex_width[texture]} * model.tex_height[texture];
    const auto mean = [&](int channel) {
        const mjtByte* data = model.tex_data + model.tex_adr[texture] + std::min(channel, channels - 1);
        double sum = 0;
        for (mjtSize i = 0; i < pixels; ++i) sum += data[i * channels];
        return static_cast<float>(sum / 255 / static_cast<double>(pixels));
    };
    return {mean(0), mean(1), mean(2)};
}

class GeomReader {
public:
    GeomReader(const mjModel& model, Notices& notices) : model_(model), notices_(notices) {}

    Part read(int id) {
        Part part{.name = name_of(model_, mjOBJ_GEOM, id),
                  .link = static_cast<std::size_t>(model_.geom_bodyid[id]),
                  .frame = frame_at(model_.geom_pos, model_.geom_quat, id),
                  .appearance = appearance(id),
                  .collides = model_.geom_contype[id] != 0 || model_.geom_conaffinity[id] != 0,
                  .bits = {model_.geom_contype[id], model_.geom_conaffinity[id]}};
        const Frame geom = part.frame;
        core::scene::about([&] { return label_of(model_, mjOBJ_GEOM, id); }, [&] { give_shape(id, part); });
        const Vector belt = vector_at(model_.geom_surfacevel + 6 * id);
        part.surface_velocity = narrow(rotate((inverse(part.frame) * geom).rotation, belt));
        if (part.collides) note(id);
        return part;
    }

private:
    void give_shape(int id, Part& part) {
        const Vec3 size = narrow(vector_at(model_.geom_size + 3 * id));
        const auto along_z = [&](const Shape& shape) {
            part.geometry = shape;
            part.frame = part.frame * y_to_z;
        };
        const auto or_endless = [](float half) { return half > 0 ? half : infinity; };
        switch (model_.geom_type[id]) {
            case mjGEOM_PLANE:
                return along_z(Plane{or_endless(size.y), or_endless(size.x)});
            case mjGEOM_HFIELD:
                return along_z(terrain_of(model_, model_.geom_dataid[id]));
            case mjGEOM_CAPSULE:
                return along_z(Capsule{size.x, 2 * size.y});
            case mjGEOM_CYLINDER:
                return along_z(Cylinder{size.x, 2 * size.y});
            case mjGEOM_SPHERE:
                part.geometry = Sphere{size.x};
                return;
            case mjGEOM_ELLIPSOID:
                part.geometry = Sphere{1};
                part.scale = size;
                return;
            case mjGEOM_BOX:
                part.geometry = Box{size};
                return;
            default:
                std::shared_ptr<const Surface>& surface = surfaces_[model_.geom_dataid[id]];
                if (!surface) surface = surface_of(model_, model_.geom_dataid[id]);
                part.geometry = surface;
        }
    }

    /// As MuJoCo's viewer starts: with groups 0 to 2, and with a geom's own colour before its material's.
    std::optional<Appearance> appearance(int id) {
        const auto color_at = [](const float* c) { return Color{c[0], c[1], c[2], c[3]}; };
        const int material = model_.geom_matid[id];
        Color color = color_at(model_.geom_rgba + 4 * id);
        if (material >= 0 && color == Color{0.5f, 0.5f, 0.5f, 1})
            color = color_at(model_.mat_rgba + 4 * material);
        if (model_.geom_group[id] > 2 || color.a == 0) return std::nullopt;
        if (material < 0) return appearance_of("", color);

        if (const int texture = model_.mat_texid[mjNTEXROLE * material + mjTEXROLE_RGB]; texture >= 0) {
            if (!tints_.contains(texture)) tints_[texture] = mean_color(model_, texture);
            const Color tint = tints_[texture];
            color = {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a};
        }
        return appearance_of(name_of(model_, mjOBJ_MATERIAL, material), color);
    }

    void note(int id) {
        const auto note_if = [&](bool condition, NoticeKind kind, const char* message) {
            if (condition) notices_.add(kind, label_of(model_, mjOBJ_GEOM, id), message);
        };
        note_if(model_.geom_type[id] == mjGEOM_SDF, NoticeKind::Approximated,
                "a signed distance field collides as the hull of its mesh");
        note_if(model_.geom_margin[id] != 0, NoticeKind::Approximated, "shapes touch with no margin");
        note_if(model_.geom_adhesion[id] != 0, NoticeKind::Unsupported, "adhesion is not simulated");
        note_if(any_of(model_.geom_surfacevel + 6 * id + 3, 3), NoticeKind::Unsupported,
                "a surface's angular velocity is not simulated");
    }

    const mjModel& model_;
    Notices& notices_;
    std::map<int, std::shared_ptr<const Surface>> surfaces_;
    std::map<int, Color> tints_;
};

}  // namespace

void read_geoms(const mjModel& model, Robot& robot) {
    GeomReader reader(model, robot.notices);
    for (int i = 0; i < model.ngeom; ++i) robot.parts.push_back(reader.read(i));
}

}  // namespace cairn::robots::mjcf
