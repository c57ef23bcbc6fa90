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

/// A file has no contacts, forces or order of solving, so the two only stay close. That order decides how an
/// impact among several bodies ends, so a node is followed until its next one: an acceleration of over 2 g.
void expect_to_stay_close(Scene& original, Scene& resumed) {
    std::vector<Mat4> last = original.world_matrices(), earlier = last;
    EXPECT_LT(difference(last, resumed.world_matrices()), 1e-5f);
    std::vector<bool> struck(last.size());
    for (int step = 1; step <= 15; ++step) {
        original.step();
        resumed.step();
        const std::vector<Mat4> now = original.world_matrices(), actual = resumed.world_matrices();
        for (std::size_t node = 0; node < now.size(); ++node) {
            const Vec3 a = position_in(earlier[node]), b = position_in(last[node]),
                       c = position_in(now[node]);
            const Vec3 coasted = {2 * b.x - a.x, 2 * b.y - a.y, 2 * b.z - a.z};
            if (step > 1 && distance(c, coasted) > 2 * 9.81f / (60 * 60)) struck[node] = true;
            if (struck[node]) continue;
            EXPECT_LT(distance(position_in(actual[node]), c), step == 1 ? 0.002f : 0.02f)
                << "node " << node << " at step " << step;
        }
        earlier = std::exchange(last, now);
    }
}

TEST_F(Samples, ImportExportAndImportAgainContinuesTheMotion) {
    for (const fs::path& file : files) {
        SCOPED_TRACE(file);
        Scene original(load_gltf(file), on_cpu);
        run(original, 30);
        const SceneDesc now = original.current();
        const SceneDesc again = load_gltf(save_sample(now, file, saved.size() % 2 == 0 ? ".glb" : ".gltf"));
        EXPECT_LT(divergence(now, again, 60), 1e-4f) << "the file loses something";

        Scene resumed(again, on_cpu);
        expect_to_stay_close(original, resumed);
    }
}

TEST_F(Samples, AFileInTheCurrentDialectIsWrittenAsItWas) {
    for (const fs::path& file : files) {
        const SceneDesc desc = load_gltf(file);
        if (gltf_info(desc)->dialect != "KHR_physics_rigid_bodies and KHR_implicit_shapes") continue;
        // This one has a drive's target without the gain that the schema wants with it.
        std::set<std::string> mended;
        if (file.filename() == "RigidBodies_Joint_09.gltf")
            mended = {"/extensions/KHR_physics_rigid_bodies/physicsJoints/0/drives/0/stiffness"};
        EXPECT_EQ(changes(json_in(file), json_in(save_sample(desc, file, ".glb"))), mended) << file;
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
