/// Makes small glTF files for tests. JSON goes in as text, with ' for ".
#pragma once

#include <gtest/gtest.h>

#include <cairn/cairn.hpp>
#include <cairn/gltf.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "world/vectors.hpp"

namespace cairn::test {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string base64(const std::string& bytes);

/// A file's scene, and its physics in world space. `notices` holds the importer's too.
struct Imported : ResolvedScene {
    SceneDesc desc{};
};

Imported import_file(const std::filesystem::path& path, const GltfOptions& options = {});

/// A document under construction, and a scratch folder for it.
class GltfTest : public testing::Test {
protected:
    GltfTest();
    ~GltfTest() override;

    /// In pointers and in keys, @physics and @shapes stand for the two extensions' names.
    void set(const std::string& pointer, const std::string& json);
    void erase(const std::string& pointer);
    /// Appends to an array, and returns the new index as text.
    std::string add(const std::string& pointer, const std::string& json);

    /// Adds a node with the given members and physics.
    void add_node(const std::string& members, const std::string& physics = "");
    /// Adds an implicit shape, and returns a "'collider': ..." member that uses it.
    std::string shape(const std::string& type, const std::string& parameters = "{}",
                      const std::string& more = "");
    /// Adds a mesh of one primitive, and returns a "'collider': ..." member that uses it.
    std::string mesh(const std::vector<Vec3>& vertices, const std::vector<std::uint16_t>& indices,
                     bool convex_hull);
    /// Adds bytes to the buffer, and returns the index of their view.
    std::string add_view(const std::string& bytes);
    /// Each of these returns the index of a new accessor.
    std::string add_floats(const std::string& type, std::size_t count, const std::vector<float>& values);
    std::string add_positions(const std::vector<Vec3>& vertices);

    /// Adds a channel with linear keys to an animation. `target` is a JSON pointer, or the target's members.
    void add_channel(const std::string& target, const std::vector<float>& times,
                     const std::vector<float>& values, int animation = 0);

    /// The JSON, with the buffer in a data URI unless the document says where it is.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string glb() const;

    std::filesystem::path write(const std::string& name, const std::string& contents) const;
    [[nodiscard]] Imported load() const { return import_file(write("scene.gltf", text())); }

    /// The message with which loading or resolving fails.
    [[nodiscard]] std::string fault() const { return fault_of(write("scene.gltf", text())); }
    static std::string fault_of(const std::filesystem::path& path, const GltfOptions& options = {});

    std::filesystem::path folder;
    std::string buffer;

private:
    std::unique_ptr<nlohmann::json> document_;
};

inline const std::vector<Vec3> tetrahedron{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
inline const std::vector<std::uint16_t> tetrahedron_faces{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

/// The world positions of the vertices of a body's hull or mesh.
std::vector<Vec3> world_vertices(const BodyDesc& body, std::size_t collider = 0);

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-5f);
testing::AssertionResult same_points(const std::vector<Vec3>& actual, const std::vector<Vec3>& expected,
                                     float tolerance = 1e-4f);
testing::AssertionResult mentions(const std::string& text, const std::string& part);
testing::AssertionResult warns(const Imported& scene, const std::string& part);

}  // namespace cairn::test
