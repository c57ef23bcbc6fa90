#include "export/fixture.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace cairn::test {
namespace {

std::string for_shell(const fs::path& path) {
    std::string word = " '";
    for (const char letter : path.string()) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

}  // namespace

fs::path gltf_data() {
    const char* chosen = std::getenv("CAIRN_TEST_DATA");
    return fs::path(chosen ? chosen : CAIRN_DEFAULT_TEST_DATA) / "gltf";
}

bool has_validator() { return fs::exists(CAIRN_SOURCE_DIR "/.deps/validator/node_modules/gltf-validator"); }

std::vector<std::string> validation_errors(const std::vector<fs::path>& files) {
    std::string command = "node" + for_shell(CAIRN_SOURCE_DIR "/scripts/validate-gltf.mjs");
    if (fs::exists(gltf_data() / "spec")) command += " --schemas" + for_shell(gltf_data() / "spec");
    for (const fs::path& file : files) command += for_shell(file);

    std::vector<std::string> errors;
    std::FILE* pipe = popen((command + " 2>&1").c_str(), "r");
    for (std::array<char, 4096> line{}; pipe && std::fgets(line.data(), line.size(), pipe);)
        errors.emplace_back(line.data());
    if ((!pipe || pclose(pipe) != 0) && errors.empty()) errors.emplace_back("the validator did not run");
    return errors;
}

Export::Export()
    : folder(fs::temp_directory_path() / ("cairn-export-" + std::to_string(std::random_device()()))) {
    fs::create_directories(folder);
}

Export::~Export() { fs::remove_all(folder); }

void Export::TearDown() {
    if (saved.empty() || !has_validator()) return;
    for (const std::string& error : validation_errors(saved)) {
        const auto excuses = [&](const auto& known) {
            return error.starts_with(known.first.string() + ": " + known.second);
        };
        if (std::ranges::none_of(inherited, excuses)) ADD_FAILURE() << error;
    }
}

fs::path Export::save(const SceneDesc& desc, const std::string& name) {
    fs::create_directories((folder / name).parent_path());
    notices = save_gltf(desc, folder / name);
    return saved.emplace_back(folder / name);
}

fs::path Export::write(const std::string& name, const std::string& contents) const {
    std::ofstream(folder / name, std::ios::binary) << contents;
    return folder / name;
}

testing::AssertionResult Export::noticed(const std::string& part) const {
    std::string all;
    for (const Notice& notice : notices) all += to_string(notice) + "\n";
    return testing::AssertionResult(all.find(part) != all.npos) << "the notices are:\n" << all;
}

std::string contents_of(const fs::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

json json_in(const fs::path& path) {
    const std::string bytes = contents_of(path);
    if (!bytes.starts_with("glTF")) return json::parse(bytes);
    std::uint32_t length = 0;
    bytes.copy(reinterpret_cast<char*>(&length), sizeof length, 12);
    return json::parse(bytes.substr(20, length));
}

void run(Scene& scene, int steps) {
    for (int step = 0; step < steps; ++step) scene.step();
}

Vec3 position_in(const Mat4& matrix) { return {matrix[12], matrix[13], matrix[14]}; }

float difference(const std::vector<Mat4>& a, const std::vector<Mat4>& b) {
    float most = 0;
    for (std::size_t node = 0; node < std::min(a.size(), b.size()); ++node) {
        for (std::size_t i = 0; i < 16; ++i) {
            const float gap = std::abs(a[node][i] - b[node][i]);
            most = std::isnan(gap) ? infinity : std::max(most, gap);
        }
    }
    return most;
}

float divergence(const SceneDesc& a, const SceneDesc& b, int steps) {
    if (b.nodes.size() < a.nodes.size()) return infinity;
    Scene first(a, on_cpu), second(b, on_cpu);
    float most = difference(first.world_matrices(), second.world_matrices());
    for (int step = 0; step < steps; ++step) {
        first.step();
        second.step();
        most = std::max(most, difference(first.world_matrices(), second.world_matrices()));
    }
    return most;
}

SceneDesc grounded() {
    SceneDesc desc;
    desc.add_collider(desc.add_node({.name = "ground"}), {.shape = Plane{}});
    return desc;
}

NodeIndex add_body(SceneDesc& desc, Vec3 position, const ColliderDesc& collider, const NodeBody& body) {
    const NodeIndex node = desc.add_node({.transform = {position}, .body = body});
    desc.add_collider(node, collider);
    return node;
}

}  // namespace cairn::test
