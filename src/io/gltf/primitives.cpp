#include "io/gltf/primitives.hpp"

#include <numeric>

#include "io/gltf/draco.hpp"

namespace cairn::gltf {
namespace {

enum PrimitiveMode : std::uint64_t { TriangleList = 4, TriangleStrip = 5, TriangleFan = 6 };

std::vector<std::uint32_t> counting_to(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0u);
    return numbers;
}

std::vector<std::uint32_t> triangles_of(std::uint64_t mode, const std::vector<std::uint32_t>& corners) {
    std::vector<std::uint32_t> indices;
    if (mode < TriangleList) return indices;
    for (std::size_t i = 0; i + 2 < corners.size(); i += mode == TriangleList ? 3 : 1) {
        const std::size_t flip = mode == TriangleStrip ? i % 2 : 0;
        indices.insert(indices.end(),
                       {corners[mode == TriangleFan ? 0 : i], corners[i + 1 + flip], corners[i + 2 - flip]});
    }
    return indices;
}

/// Numbers the vertices that the corners name from zero, and returns their old numbers.
std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& corners) {
    std::vector<std::uint32_t> used = corners;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& corner : corners)
        corner =
            static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), corner) - used.begin());
    return used;
}

class PrimitiveReader {
public:
    PrimitiveReader(Reading& in, const Value& json) : in_(in), json_(json), attributes_(json["attributes"]) {
        const Value packed = json["extensions"]["KHR_draco_mesh_compression"];
        if (packed && (has_draco() || !in.accessors.has_view(attributes_["POSITION"])))
            draco_ = decode_draco(packed, in.views.bytes(packed["bufferView"]).bytes(), in.allowance);
    }

    Primitive read(MeshUse use, const std::vector<TextureMapping>& mappings) {
        read_geometry(use);
        for (const Value& target : json_["targets"].elements()) read_morph_target(target["POSITION"]);

        const auto if_sound = [&](const std::function<void()>& part) {
            tolerate("the mesh does without it", in_.notices, part);
        };
        if_sound(
            [&] { primitive_.appearance = json_["material"].optional_index(in_.document["materials"]); });
        if_sound([&] { read_normals(); });
        if_sound([&] {
            read_texcoords(primitive_.appearance ? mappings[*primitive_.appearance] : TextureMapping{});
        });
        if_sound([&] { read_colors(); });
        if_sound([&] { read_influences(); });
        return std::move(primitive_);
    }

private:
    const Elements& attribute(const std::string& name, AccessorTypes types) {
        if (draco_) {
            if (auto found = draco_->attributes.extract(name)) {
                Elements raw{found.mapped().width, std::move(found.mapped().values)};
                return unpacked_[name] = in_.accessors.elements(attributes_[name], types, std::move(raw));
            }
        }
        return in_.accessors.elements(attributes_[name], types);
    }

    /// Makes a value from each element that the primitive keeps.
    template <class Make>
    auto gather(const Value& reference, const Elements& elements, const Make& make) {
        using Made = decltype(make(elements[0]));
        if (elements.count() != vertex_count_)
            reference.fail("has another count than the primitive's POSITION");
        in_.allowance.take(kept_.size() * sizeof(Made), reference);
        std::vector<Made> made;
        made.reserve(kept_.size());
        for (const std::uint32_t vertex : kept_) made.push_back(make(elements[vertex]));
        return made;
    }

    std::vector<Vec3> gather_vectors(const Value& reference, const Elements& elements) {
        return gather(reference, elements, [](const float* v) { return Vec3{v[0], v[1], v[2]}; });
    }

    void read_geometry(MeshUse use) {
        const std::uint64_t mode = json_["mode"].whole(TriangleList);
        if (mode > TriangleFan) json_["mode"].fail("must be from 0 to 6");
        if (mode < TriangleList && use == MeshUse::Visual)
            in_.notices.add(NoticeKind::Unsupported, json_.pointer(), "points and lines are not drawn");

        const Elements& positions = attribute("POSITION", {"VEC3"});
        vertex_count_ = positions.count();
        const Value indices = json_["indices"];
        std::vector<std::uint32_t> corners = draco_    ? std::move(draco_->indices)
                                             : indices ? in_.accessors.indices(indices)
                                                       : counting_to(vertex_count_);
        for (const std::uint32_t corner : corners) {
            if (corner >= vertex_count_)
                indices.fail("names vertex " + std::to_string(corner) + " of " +
                             std::to_string(vertex_count_));
        }
        // Some exporters give all of a file's primitives one list of vertices.
        const bool uses_a_part = use != MeshUse::Hull && corners.size() < vertex_count_;
        kept_ = uses_a_part ? renumber(corners) : counting_to(vertex_count_);
        primitive_.positions = gather_vectors(attributes_["POSITION"], positions);
        primitive_.indices = triangles_of(draco_ ? TriangleList : mode, corners);
    }

    void read_morph_target(const Value& reference) {
        if (reference) {
            primitive_.morph_targets.push_back(
                gather_vectors(reference, in_.accessors.elements(reference, {"VEC3"})));
        } else {
            in_.allowance.take(kept_.size() * sizeof(Vec3), reference);
            primitive_.morph_targets.emplace_back(kept_.size());
        }
    }

    void read_normals() {
        if (const Value reference = attributes_["NORMAL"])
            primitive_.normals = gather_vectors(reference, attribute("NORMAL", {"VEC3"}));
    }

    void read_texcoords(const TextureMapping& mapping) {
        const std::string name = "TEXCOORD_" + std::to_string(mapping.set);
        if (!attributes_[name]) return;
        primitive_.texcoords = gather(attributes_[name], attribute(name, {"VEC2"}),
                                      [&](const float* v) { return mapping(v[0], v[1]); });
    }

    void read_colors() {
        if (!attributes_["COLOR_0"]) return;
        const Elements& colors = attribute("COLOR_0", {"VEC3", "VEC4"});
        primitive_.colors = gather(attributes_["COLOR_0"], colors, [&](const float* v) {
            return Color{v[0], v[1], v[2], colors.width == 4 ? v[3] : 1};
        });
    }

    /// Each set has four influences for a vertex.
    void read_influences() {
        using Four = std::array<float, 4>;
        const auto fours = [&](const std::string& name) {
            return gather(attributes_[name], attribute(name, {"VEC4"}), [](const float* v) {
                return Four{v[0], v[1], v[2], v[3]};
            });
        };
        std::vector<std::vector<Four>> joints, weights;
        for (std::string set = "0"; attributes_["JOINTS_" + set]; set = std::to_string(joints.size())) {
            joints.push_back(fours("JOINTS_" + set));
            weights.push_back(fours("WEIGHTS_" + set));
        }
        std::vector<Influence> influences;
        for (std::size_t vertex = 0; vertex < kept_.size(); ++vertex) {
            for (std::size_t i = 0; i < 4 * joints.size(); ++i) {
                // Exporters leave any joint beside a weight of zero.
                const float weight = weights[i / 4][vertex][i % 4];
                const float joint = weight == 0 ? 0 : joints[i / 4][vertex][i % 4];
                if (weight < 0 || joint < 0 || joint > 0xFFFF)
                    attributes_.fail("has a joint or a weight out of range at vertex " +
                                     std::to_string(kept_[vertex]));
                influences.push_back({static_cast<std::uint32_t>(joint), weight});
            }
        }
        primitive_.influences = std::move(influences);
    }

    Reading& in_;
    Value json_, attributes_;
    std::optional<DracoMesh> draco_;
    std::map<std::string, Elements> unpacked_;
    std::size_t vertex_count_ = 0;
    std::vector<std::uint32_t> kept_;  ///< The primitive's vertices, as elements of its accessors.
    Primitive primitive_;
};

}  // namespace

Primitive read_primitive(Reading& in, const Value& json, MeshUse use,
                         const std::vector<TextureMapping>& mappings) {
    // glTF asks that such a primitive be skipped.
    if (!json["attributes"]["POSITION"]) return {};
    return PrimitiveReader(in, json).read(use, mappings);
}

}  // namespace cairn::gltf
