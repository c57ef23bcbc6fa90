#pragma once

#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>
#include <cairn/scene.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "world/vectors.hpp"

namespace cairn::test {

namespace fs = std::filesystem;
using nlohmann::json;

inline const SceneOptions on_cpu{.device = {.kind = DeviceKind::Cpu, .threads = 1}};
inline constexpr const char* physics = "KHR_physics_rigid_bodies";

/// Other people's files and the extensions' schemas, which are not part of this project.
fs::path gltf_data();
bool has_validator();

/// Has a scratch folder. Each file that a test saves must pass the validator and the schemas, where those are
/// there; the `Validation` tests are skipped otherwise.
class Export : public testing::Test {
protected:
    Export();
    ~Export() override;
    void TearDown() override;

    fs::path save(const SceneDesc& desc, const std::string& name);
    SceneDesc through_file(const SceneDesc& desc, const std::string& name = "out.glb") {
        return load_gltf(save(desc, name));
    }
    fs::path write(const std::string& name, const std::string& contents) const;
    /// Whether the last `save` gave a notice with this in it.
    [[nodiscard]] testing::AssertionResult noticed(const std::string& part) const;

    fs::path folder;
    std::vector<Notice> notices;
    std::vector<fs::path> saved;
    /// Beginnings of the validator's errors that a file inherits from its source.
    std::multimap<fs::path, std::string> inherited;
};

/// A line for each error.
std::vector<std::string> validation_errors(const std::vector<fs::path>& files);

std::string contents_of(const fs::path& path);
/// Of a .gltf or a .glb.
json json_in(const fs::path& path);

void run(Scene& scene, int steps);
Vec3 position_in(const Mat4& matrix);

/// The greatest difference between the matrices of the nodes that both have.
float difference(const std::vector<Mat4>& a, const std::vector<Mat4>& b);

/// The greatest difference while both are simulated.
float divergence(const SceneDesc& a, const SceneDesc& b, int steps);

/// With a ground at y = 0, which is node 0.
SceneDesc grounded();
NodeIndex add_body(SceneDesc& desc, Vec3 position, const ColliderDesc& collider, const NodeBody& body = {});

}  // namespace cairn::test
