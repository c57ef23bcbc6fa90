#include "io/fixture.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "support/corpus.hpp"

namespace cairn::test {
namespace {

using Json = nlohmann::json;

std::string expanded(std::string text) {
    for (const auto& [from, to] :
         {std::pair<std::string, std::string>{"@physics", "KHR_physics_rigid_bodies"},
          {"@shapes", "KHR_implicit_shapes"},
          {"'", "\""}}) {
        for (std::size_t at = 0; (at = text.find(from, at)) != text.npos;) text.replace(at, from.size(), to);
    }
    return text;
}

Json::json_pointer pointer_to(const std::string& text) { return Json::json_pointer(expanded(text)); }

}  // namespace

std::string base64(const std::string& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
        unsigned group = 0;
        for (std::size_t j = 0; j < count; ++j)
            group |= static_cast<unsigned char>(bytes[i + j]) << (16 - 8 * j);
        for (std::size_t j = 0; j < 4; ++j) text += j <= count ? digits[group >> (18 - 6 * j) & 63] : '=';
    }
    return text;
}

Imported import_file(const std::filesystem::path& path, const GltfOptions& options) {
    SceneDesc desc = load_gltf(path, options);
    ResolvedScene resolved = resolve(desc);
    resolved.notices.insert(resolved.notices.begin(), desc.notices.begin(), desc.notices.end());
    return {std::move(resolved), std::move(desc)};
}

GltfTest::GltfTest()
    : folder(std::filesystem::temp_directory_path() /
             ("cairn-gltf-" + std::to_string(std::random_device()()))),
      document_(std::make_unique<Json>()) {
    set("/asset/version", "'2.0'");
}

GltfTest::~GltfTest() { std::filesystem::remove_all(folder); }

void GltfTest::set(const std::string& pointer, const std::string& json) {
    (*document_)[pointer_to(pointer)] = Json::parse(expanded(json));
}

void GltfTest::erase(const std::string& pointer) {
    (*document_)[pointer_to(pointer).parent_pointer()].erase(pointer_to(pointer).back());
}

std::string GltfTest::add(const std::string& pointer, const std::string& json) {
    Json& array = (*document_)[pointer_to(pointer)];
    array.push_back(Json::parse(expanded(json)));
    return std::to_string(array.size() - 1);
}

void GltfTest::add_node(const std::string& members, const std::string& physics) {
    const std::string node = add("/nodes", "{" + members + "}");
    if (!physics.empty()) set("/nodes/" + node + "/extensions/@physics", "{" + physics + "}");
}

std::string GltfTest::shape(const std::string& type, const std::string& parameters, const std::string& more) {
    const std::string index =
        add("/extensions/@shapes/shapes", "{'type': '" + type + "', '" + type + "': " + parameters + "}");
    return "'collider': {'geometry': {'shape': " + index + "}" + (more.empty() ? "" : ", " + more) + "}";
}

std::string GltfTest::mesh(const std::vector<Vec3>& vertices, const std::vector<std::uint16_t>& indices,
                           bool convex_hull) {
    std::string primitive = "'attributes': {'POSITION': " + add_positions(vertices) + "}";
    if (!indices.empty()) {
        const std::string view = add_view(bytes_of(indices)), count = std::to_string(indices.size());
        primitive += ", 'indices': " +
                     add("/accessors", "{'type': 'SCALAR', 'componentType': 5123, 'bufferView': " + view +
                                           ", 'count': " + count + "}");
    }
    const std::string index = add("/meshes", "{'primitives': [{" + primitive + "}]}");
    return "'collider': {'geometry': {'mesh': " + index + (convex_hull ? ", 'convexHull': true}}" : "}}");
}

std::string GltfTest::add_view(const std::string& bytes) {
    const std::string offset = std::to_string(buffer.size());
    buffer += bytes + std::string(-bytes.size() % 4, '\0');
    set("/buffers/0/byteLength", std::to_string(buffer.size()));
    return add("/bufferViews", "{'buffer': 0, 'byteOffset': " + offset +
                                   ", 'byteLength': " + std::to_string(bytes.size()) + "}");
}

std::string GltfTest::add_floats(const std::string& type, std::size_t count,
                                 const std::vector<float>& values) {
    const std::string view = add_view(bytes_of(values));
    return add("/accessors", "{'type': '" + type + "', 'componentType': 5126, 'bufferView': " + view +
                                 ", 'count': " + std::to_string(count) + "}");
}

std::string GltfTest::add_positions(const std::vector<Vec3>& vertices) {
    std::vector<float> values;
    for (const Vec3 v : vertices) values.insert(values.end(), {v.x, v.y, v.z});
    return add_floats("VEC3", vertices.size(), values);
}

void GltfTest::add_channel(const std::string& target, const std::vector<float>& times,
                           const std::vector<float>& values, int animation) {
    const std::size_t width = values.size() / times.size();
    const std::string place = "/animations/" + std::to_string(animation);
    const std::string input = add_floats("SCALAR", times.size(), times);
    const std::string output =
        add_floats(width == 1 ? "SCALAR" : "VEC" + std::to_string(width), times.size(), values);
    const std::string sampler =
        add(place + "/samplers", "{'input': " + input + ", 'output': " + output + "}");
    const std::string by_pointer =
        "'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '" + target + "'}}";
    add(place + "/channels",
        "{'sampler': " + sampler + ", 'target': {" + (target[0] == '/' ? by_pointer : target) + "}}");
}

std::string GltfTest::text() const {
    Json document = *document_;
    if (!buffer.empty() && !document["buffers"][0].contains("uri")) {
        document["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64(buffer);
    }
    return document.dump(1);
}

std::string GltfTest::glb() const {
    const auto word = [](std::size_t value) {
        return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    std::string json = document_->dump();
    json.append(-json.size() % 4, ' ');
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(buffer.size()) + "BIN" + '\0' + buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::filesystem::path GltfTest::write(const std::string& name, const std::string& contents) const {
    keep_in_corpus(contents);
    std::filesystem::path path = folder / name;
    std::filesystem::create_directories(path.parent_path());
    std::filesystem::remove(path);  // Overwriting makes some file systems wait for the disk.
    std::ofstream(path, std::ios::binary) << contents;
    return path;
}

std::string GltfTest::fault_of(const std::filesystem::path& path, const GltfOptions& options) {
    ErrorCode expected = ErrorCode::InvalidFile;
    try {
        const SceneDesc desc = load_gltf(path, options);
        expected = ErrorCode::InvalidArgument;
        (void)resolve(desc);
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), expected) << error.what();
        return error.what();
    }
    return "";
}

std::vector<Vec3> world_vertices(const BodyDesc& body, std::size_t collider) {
    const ColliderDesc& desc = body.colliders.at(collider);
    const auto* mesh = std::get_if<Mesh>(&desc.shape);
    const Vec3 scale = mesh ? mesh->scale : std::get<Convex>(desc.shape).scale;
    std::vector<Vec3> points;
    for (const Vec3 v : mesh ? mesh->mesh.vertices() : std::get<Convex>(desc.shape).hull.vertices()) {
        const Vec3 in_body = desc.position + rotate(desc.rotation, times(scale, v));
        points.push_back(body.position + rotate(body.rotation, in_body));
    }
    return points;
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    if (distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << actual;
}

testing::AssertionResult same_points(const std::vector<Vec3>& actual, const std::vector<Vec3>& expected,
                                     float tolerance) {
    if (actual.size() != expected.size()) return testing::AssertionFailure() << actual.size() << " points";
    for (const Vec3 point : expected) {
        if (std::none_of(actual.begin(), actual.end(),
                         [&](Vec3 other) { return near(other, point, tolerance); })) {
            return testing::AssertionFailure()
                   << "no (" << point.x << ", " << point.y << ", " << point.z << ")";
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    const bool found = text.find(part) != text.npos || text.find(expanded(part)) != text.npos;
    return found ? testing::AssertionSuccess()
                 : testing::AssertionFailure() << "no " << part << " in: " << text;
}

testing::AssertionResult warns(const Imported& scene, const std::string& part) {
    std::string all;
    for (const Notice& notice : scene.notices) all += to_string(notice) + '\n';
    return mentions(all, part);
}

}  // namespace cairn::test
