#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include <cstring>

namespace cairn::gltf {
namespace {

std::unique_ptr<draco::Mesh> decode_mesh(const Value& extension, std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    std::string reason;
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (decoded.ok()) return std::move(decoded).value();
        reason = decoded.status().error_msg_string();
    } catch (const std::exception&) {
        reason = "its counts are absurd";
    }
    extension.fail("names data that Draco cannot decode: " + gltf::quoted(reason));
}

template <class T>
std::vector<float> values_of(const Value& id, const draco::PointAttribute& attribute, std::uint32_t points) {
    const std::size_t width = attribute.num_components(), size = width * sizeof(T);
    const draco::DataBuffer* data = attribute.buffer();
    if (!data || (!attribute.is_mapping_identity() && attribute.indices_map_size() < points))
        id.fail("names an attribute that is cut short");
    std::vector<float> values(points * width);
    for (std::uint32_t point = 0; point < points; ++point) {
        const auto start =
            std::size_t(attribute.GetBytePos(attribute.mapped_index(draco::PointIndex(point))));
        if (start + size > data->data_size()) id.fail("names an attribute that is cut short");
        for (std::size_t i = 0; i < width; ++i) {
            T value;
            std::memcpy(&value, data->data() + start + i * sizeof(T), sizeof(T));
            values[point * width + i] = static_cast<float>(value);
        }
    }
    return values;
}

std::vector<float> values_of(const Value& id, const draco::PointAttribute& attribute, std::uint32_t points) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return values_of<std::int8_t>(id, attribute, points);
        case draco::DT_UINT8:
            return values_of<std::uint8_t>(id, attribute, points);
        case draco::DT_INT16:
            return values_of<std::int16_t>(id, attribute, points);
        case draco::DT_UINT16:
            return values_of<std::uint16_t>(id, attribute, points);
        case draco::DT_INT32:
            return values_of<std::int32_t>(id, attribute, points);
        case draco::DT_UINT32:
            return values_of<std::uint32_t>(id, attribute, points);
        case draco::DT_FLOAT32:
            return values_of<float>(id, attribute, points);
        default:
            id.fail("names an attribute of a type that glTF does not have");
    }
}

}  // namespace

bool has_draco() { return true; }

DracoMesh decode_draco(const Value& extension, std::string_view bytes, Allowance& allowance) {
    allowance.take(bytes.size(), extension);
    const std::unique_ptr<draco::Mesh> mesh = decode_mesh(extension, bytes);
    DracoMesh result;
    allowance.take(3 * sizeof(std::uint32_t) * mesh->num_faces(), extension);
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(face)) result.indices.push_back(corner.value());
    }
    for (const std::string& name : extension["attributes"].keys()) {
        const Value id = extension["attributes"][name];
        const draco::PointAttribute* attribute =
            id.whole() >> 32 == 0 ? mesh->GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()))
                                  : nullptr;
        if (!attribute) id.fail("is " + std::to_string(id.whole()) + ", but the data has no such attribute");
        const std::size_t width = attribute->num_components();
        allowance.take(sizeof(float) * width * mesh->num_points(), id);
        result.attributes[name] = {width, values_of(id, *attribute, mesh->num_points())};
    }
    return result;
}

}  // namespace cairn::gltf
