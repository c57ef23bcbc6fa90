/// The meshes that the source does not have.
#include "io/gltf/extras.hpp"
#include "io/gltf/write/draft.hpp"

namespace cairn::gltf::write {
namespace {

constexpr std::size_t joints_in_a_set = 4;

/// As glTF wants them: no joint twice, a sum of 1, and joint 0 where the weight is 0.
std::vector<Influence> tidy_influences(std::span<const Influence> given, std::size_t room) {
    std::vector<Influence> tidy;
    double sum = 0;
    for (const Influence& influence : given) {
        if (!(influence.weight > 0)) continue;
        const auto same = std::ranges::find(tidy, influence.joint, &Influence::joint);
        (same == tidy.end() ? tidy.emplace_back(Influence{influence.joint}) : *same).weight +=
            influence.weight;
        sum += influence.weight;
    }
    for (Influence& influence : tidy) influence.weight = narrow(influence.weight / sum);
    if (tidy.empty()) tidy.push_back({0, 1});
    tidy.resize(room);
    return tidy;
}

class PrimitiveWriter {
public:
    PrimitiveWriter(Draft& draft, const Primitive& primitive)
        : draft_(draft), primitive_(primitive), count_(primitive.positions.size()) {}

    Json write(std::size_t targets) {
        attributes_["POSITION"] = add_points(primitive_.positions);
        add_looks();
        add_influences();
        Json json{{"attributes", std::move(attributes_)}};
        if (primitive_.indices.empty()) {
            json["mode"] = 0;
        } else {
            json["indices"] = add_indices();
        }
        put(json, "material", json_of(primitive_.appearance));
        for (std::size_t i = 0; i < targets; ++i) {
            std::vector<Vec3> shifts;
            if (i < primitive_.morph_targets.size()) shifts = primitive_.morph_targets[i];
            shifts.resize(count_);
            json["targets"].push_back({{"POSITION", add_points(shifts)}});
        }
        return json;
    }

private:
    std::uint32_t add_points(const std::vector<Vec3>& points) {
        return draft_.binary.add_bounded(bytes_of(points), 3, ViewUse::Vertices);
    }

    void add(const std::string& name, std::string_view bytes, std::size_t width,
             Component component = Component::Float) {
        if (!bytes.empty())
            attributes_[name] = draft_.binary.add_accessor(bytes, component, width, ViewUse::Vertices);
    }

    void add_looks() {
        std::vector<std::array<float, 3>> normals;
        for (const Vec3 normal : primitive_.normals)
            make_unit(normals.emplace_back(std::array{normal.x, normal.y, normal.z}));
        add("NORMAL", bytes_of(normals), 3);

        std::vector<std::array<float, 2>> texcoords = primitive_.texcoords;
        if (primitive_.appearance && draft_.scene.appearances[*primitive_.appearance].texture)
            texcoords.resize(count_);
        add("TEXCOORD_0", bytes_of(texcoords), 2);

        std::vector<float> colors;
        for (const Color& color : primitive_.colors) {
            for (const float part : {color.r, color.g, color.b, color.a})
                colors.push_back(std::clamp(part, 0.0f, 1.0f));
        }
        add("COLOR_0", bytes_of(colors), 4);
    }

    void add_influences() {
        const std::size_t each = primitive_.influences.size() / count_;
        const std::size_t sets = (each + joints_in_a_set - 1) / joints_in_a_set;
        std::vector<std::vector<std::uint16_t>> joints(sets);
        std::vector<std::vector<float>> weights(sets);
        for (std::size_t first = 0; first < primitive_.influences.size(); first += each) {
            const auto tidy = tidy_influences(std::span(primitive_.influences).subspan(first, each),
                                              sets * joints_in_a_set);
            for (std::size_t i = 0; i < tidy.size(); ++i) {
                if (tidy[i].joint > UINT16_MAX)
                    throw Error(ErrorCode::InvalidArgument, "glTF's skins end at 65536 joints");
                joints[i / joints_in_a_set].push_back(std::uint16_t(tidy[i].joint));
                weights[i / joints_in_a_set].push_back(tidy[i].weight);
            }
        }
        for (std::size_t set = 0; set < sets; ++set) {
            add("JOINTS_" + std::to_string(set), bytes_of(joints[set]), joints_in_a_set, Component::Short);
            add("WEIGHTS_" + std::to_string(set), bytes_of(weights[set]), joints_in_a_set);
        }
    }

    std::uint32_t add_indices() {
        const std::vector<std::uint32_t>& indices = primitive_.indices;
        // The greatest value of a type restarts a strip, and is no index.
        if (count_ > UINT16_MAX)
            return draft_.binary.add_accessor(bytes_of(indices), Component::Int, 1, ViewUse::Indices);
        const std::vector<std::uint16_t> shorts(indices.begin(), indices.end());
        return draft_.binary.add_accessor(bytes_of(shorts), Component::Short, 1, ViewUse::Indices);
    }

    Draft& draft_;
    const Primitive& primitive_;
    std::size_t count_;
    Json attributes_;
};

void write_mesh(Draft& draft, const SceneMesh& mesh, const std::string& subject, Json& json) {
    std::size_t targets = 0;
    for (const Primitive& primitive : mesh.primitives)
        targets = std::max(targets, primitive.morph_targets.size());
    Json primitives = Json::array();
    for (const Primitive& primitive : mesh.primitives) {
        if (!primitive.positions.empty())
            primitives.push_back(PrimitiveWriter(draft, primitive).write(targets));
    }
    if (primitives.empty()) {
        draft.notices.add(NoticeKind::Approximated, subject, "glTF has no empty mesh, so it gets one point");
        primitives.push_back(PrimitiveWriter(draft, {.positions = {Vec3{}}}).write(targets));
    }
    std::vector<float> weights = mesh.weights;
    weights.resize(weights.empty() ? 0 : targets);
    put(json, "name", if_named(mesh.name));
    put(json, "primitives", std::move(primitives));
    put_filled(json, "weights", json_of(weights));
}

}  // namespace

void write_meshes(Draft& draft) {
    for (std::uint32_t index = 0; index < draft.scene.meshes.size(); ++index) {
        const auto& mesh = draft.scene.meshes[index];
        const std::string subject = core::scene::label("meshes", index, mesh->name);
        if (index < draft.loaded.meshes.size()) {
            if (mesh == draft.loaded.meshes[index]) continue;
            draft.notices.add(NoticeKind::Assumed, subject,
                              "it was replaced, and has only the attributes that a Primitive has");
        }
        Json json = carried(draft.original["meshes"].element(index));
        write_mesh(draft, *mesh, subject, json);
        const auto shape = draft.fitted.mesh_shapes.find(index);
        draft.set_extras(json, shape == draft.fitted.mesh_shapes.end() ? Json() : extras_of(shape->second),
                         subject);
        draft.root["meshes"][index] = std::move(json);
    }
}

}  // namespace cairn::gltf::write
