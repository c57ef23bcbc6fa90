/// Exports every glTF file under CAIRN_TEST_DATA. They are other people's, and not part of this project.
#include "export/sources.hpp"

namespace cairn::test {
namespace {

class Samples : public Export {
protected:
    void SetUp() override {
        if (!fs::exists(gltf_data())) GTEST_SKIP() << "no glTF samples; set CAIRN_TEST_DATA";
        for (const auto& entry : fs::recursive_directory_iterator(gltf_data())) {
            if (entry.path().extension() == ".gltf" || entry.path().extension() == ".glb")
                files.insert(entry);
        }
        ASSERT_FALSE(files.empty());
    }

    /// Some samples come without their images, which an export then lacks too.
    fs::path save_sample(const SceneDesc& desc, const fs::path& file, const std::string& extension) {
        fs::path path = save(desc, fs::relative(file, gltf_data()).string() + extension);
        for (const Notice& notice : notices) {
            if (notice.message.starts_with("the image was not read"))
                inherited.emplace(path, "IO_ERROR /images/");
        }
        return path;
    }

    std::set<fs::path> files;
};

TEST_F(Samples, ImportExportAndImportAgainContinuesTheMotion) {
    for (const fs::path& file : files) {
        SCOPED_TRACE(file);
        Scene original(load_gltf(file), on_cpu);
        run(original, 30);
        const SceneDesc now = original.current();
        const SceneDesc again = load_gltf(save_sample(now, file, saved.size() % 2 == 0 ? ".glb" : ".gltf"));
        EXPECT_LT(divergence(now, again, 60), 1e-4f) << "the file loses something";

        // A file has no contacts or solver's forces, so from here the two only stay close.
        Scene resumed(again, on_cpu);
        EXPECT_LT(difference(original.world_matrices(), resumed.world_matrices()), 1e-5f);
        run(original, 15);
        run(resumed, 15);
        const std::vector<Mat4> expected = original.world_matrices(), actual = resumed.world_matrices();
        for (std::size_t node = 0; node < expected.size(); ++node)
            EXPECT_LT(distance(position_in(actual[node]), position_in(expected[node])), 0.02f)
                << "node " << node;
    }
}

TEST_F(Samples, AFileInTheCurrentDialectIsWrittenAsItWas) {
    for (const fs::path& file : files) {
        const SceneDesc desc = load_gltf(file);
        if (gltf_info(desc)->dialect != "KHR_physics_rigid_bodies and KHR_implicit_shapes") continue;
        EXPECT_EQ(changes(json_in(file), json_in(save_sample(desc, file, ".glb"))), std::set<std::string>{})
            << file;
    }
}

TEST_F(Samples, ABakedFilePlaysTheMotionAndNeedsNoPhysics) {
    for (const fs::path& file : files) {
        SCOPED_TRACE(file);
        const SceneDesc desc = load_gltf(file);
        Scene scene(desc, on_cpu);
        const SceneDesc baked = load_gltf(save_sample(bake(scene, {.steps = 40}), file, ".glb"));
        EXPECT_LT(divergence(desc, baked, 40), 1e-3f);
        EXPECT_EQ(gltf_info(baked)->dialect, "");
        EXPECT_EQ(json_in(saved.back()).value("extensionsRequired", json::array()), json::array());
    }
}

}  // namespace
}  // namespace cairn::test
