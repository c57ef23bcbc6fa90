#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>
#include <cairn/load.hpp>
#include <cstdlib>
#include <fstream>

#include "showcase.hpp"

namespace cairn::test {
namespace {

namespace fs = std::filesystem;

class Loading : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = testing::TempDir() + "cairn-load-XXXXXX";
        folder = ::mkdtemp(pattern.data());
        ::setenv("CAIRN_IMPORTERS", "/nowhere:" CAIRN_MOCK_IMPORTERS, 1);
    }
    void TearDown() override { fs::remove_all(folder); }

    fs::path file(const std::string& name) {
        std::ofstream(folder / name) << "anything";
        return folder / name;
    }

    static void expect_error(ErrorCode code, const std::string& words, const fs::path& path,
                             const LoadOptions& options = {}) {
        try {
            (void)load_scene(path, options);
            ADD_FAILURE() << path << " was loaded";
        } catch (const Error& error) {
            const std::string message = error.what();
            EXPECT_EQ(error.code(), code) << message;
            EXPECT_NE(message.find(words), message.npos) << message;
            EXPECT_NE(message.find(path.string()), message.npos) << message;
            EXPECT_LT(message.size(), 1000u);
        }
    }

    fs::path folder;
};

TEST_F(Loading, ASceneArrivesWhole) {
    const SceneDesc sent = showcase(), got = load_scene(file("showcase.usda"));
    EXPECT_EQ(to_glb(got).bytes, to_glb(sent).bytes);
    EXPECT_EQ(got.notices, sent.notices);
    EXPECT_EQ(got.meshes.at(0), got.meshes.at(1));
    EXPECT_FALSE(gltf_info(got));
}

TEST_F(Loading, OptionsAndOddNamesReachTheImporter) {
    const auto names = [](const SceneDesc& scene) {
        std::vector<std::string> found;
        found.reserve(scene.nodes.size());
        for (const NodeDesc& node : scene.nodes) found.push_back(node.name);
        return found;
    };
    const fs::path robot = file("-a $HOME; 'é'.URDF"), stage = file("stage.usdz");
    EXPECT_EQ(names(load_scene(robot, {.base = Base::Floating, .package_paths = {"a b", "/c"}})),
              (std::vector<std::string>{robot, "floating", "a b", "/c"}));
    EXPECT_EQ(names(load_scene(stage, {.variants = {{"/Car:color", "red"}}})),
              (std::vector<std::string>{stage, "held", "/Car:color=red"}));
}

TEST_F(Loading, GltfNeedsNoImporter) {
    ::setenv("CAIRN_IMPORTERS", "/nowhere", 1);
    save_gltf(showcase(), folder / "scene.glb");
    EXPECT_TRUE(gltf_info(load_scene(folder / "scene.glb")));
}

TEST_F(Loading, AMissingImporterIsNamedWithItsRemedy) {
    ::setenv("CAIRN_IMPORTERS", "/nowhere", 1);
    expect_error(ErrorCode::InvalidFile, "scripts/setup usd", file("a.usdc"));
    expect_error(ErrorCode::InvalidFile, "scripts/setup robots", file("a.xml"));
}

TEST_F(Loading, FaultsBecomeErrors) {
    expect_error(ErrorCode::InvalidArgument, "/World/box: it is inside out", file("refused.usd"));
    expect_error(ErrorCode::InvalidFile, "signal 9", file("killed.mjcf"));
    expect_error(ErrorCode::InvalidFile, "last words", file("killed.mjcf"));
    expect_error(ErrorCode::InvalidFile, "orphan", file("inconsistent.usd"));
    expect_error(ErrorCode::InvalidFile, "No such file", folder / "absent.usd");
}

TEST_F(Loading, AChoiceThatTheFormatLacksIsRefused) {
    expect_error(ErrorCode::InvalidArgument, "scenes", file("a.usd"), {.scene = 1});
    expect_error(ErrorCode::InvalidArgument, "variants", file("a.urdf"), {.variants = {{"a", "b"}}});
    expect_error(ErrorCode::InvalidArgument, "base", file("a.glb"), {.base = Base::Fixed});
}

}  // namespace
}  // namespace cairn::test
