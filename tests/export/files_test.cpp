/// Which files an export makes, replaces and leaves alone.
#include "export/sources.hpp"

namespace cairn::test {
namespace {

using Files = FromSource;
using Validation = FromSource;
using Listing = std::map<std::string, std::string>;

Listing listing(const fs::path& folder) {
    Listing files;
    for (const auto& entry : fs::directory_iterator(folder))
        files[entry.path().filename().string()] = contents_of(entry);
    return files;
}

SceneDesc with_another_mesh(SceneDesc desc) {
    desc.meshes.push_back(std::make_shared<const SceneMesh>(SceneMesh{.primitives = {tessellate(Box{})}}));
    return desc;
}

TEST_F(Files, TheSourcesBufferIsNeverOverwritten) {
    const SceneDesc desc = load();
    const Listing before = listing(folder);
    // Even a target that shares the source's buffer does not own it.
    write("out.gltf", source.dump());
    save(desc, "out.gltf");
    EXPECT_EQ(through_file(with_another_mesh(desc), "out.gltf").meshes.size(), 2u);

    Listing after = listing(folder);
    EXPECT_EQ(after.erase("out.gltf") + after.erase("out-1.bin"), 2u);
    EXPECT_EQ(after, before);
}

TEST_F(Files, ABufferOfSomeOtherFileIsNeverOverwritten) {
    write("my é#.bin", "someone's");
    EXPECT_EQ(json_in(save(load(), "my é#.gltf"))["buffers"][0]["uri"], "my%20%C3%A9%23-1.bin");
    EXPECT_EQ(contents_of(folder / "my é#.bin"), "someone's");
    EXPECT_EQ(load_gltf(saved.back()).meshes.at(0)->primitives.at(0).positions.size(), 3u);
}

TEST_F(Files, SavingOverTheSourceOnlyAppendsToItsBuffer) {
    const SceneDesc desc = load();
    const Listing before = listing(folder);
    EXPECT_EQ(through_file(with_another_mesh(desc), "in.gltf").meshes.size(), 2u);
    const Listing after = listing(folder);
    EXPECT_EQ(after.size(), before.size());
    EXPECT_TRUE(after.at("out.bin").starts_with(before.at("out.bin")));
    EXPECT_GT(after.at("out.bin").size(), before.at("out.bin").size());

    EXPECT_EQ(through_file(desc, "in.gltf").meshes.size(), 1u) << "the source is in memory, and still serves";
}

TEST_F(Files, AnEmbeddedBufferStaysEmbedded) {
    // The same bytes as in keys.bin.
    source["buffers"][1]["uri"] =
        "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABAAAAAAAAAAAA=";
    std::swap(source["buffers"][0], source["buffers"][1]);
    for (json& view : source["bufferViews"]) view["buffer"] = 1 - view["buffer"].get<int>();
    const SceneDesc desc = load(), again = through_file(desc, "alone/one.gltf");
    EXPECT_EQ(listing(folder / "alone").size(), 1u);
    EXPECT_EQ(again.animations.at(0).tracks.at(0).values, (std::vector<float>{0, 0, 0, 2, 0, 0}));
    EXPECT_EQ(again.meshes.at(0)->primitives.at(0).positions, desc.meshes[0]->primitives[0].positions);
}

TEST_F(Files, AFaultNamesItsCauseAndChangesNothing) {
    SceneDesc desc = load();
    fs::create_directory(folder / "folder.gltf");
    const auto fault = [&](const std::string& name, const std::string& cause) {
        const Listing before = listing(folder);
        try {
            save_gltf(desc, folder / name);
            ADD_FAILURE() << name << " was written";
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
        }
        EXPECT_EQ(listing(folder), before);
    };
    fault("out.obj", "must end in .gltf or .glb");
    fault("missing/out.gltf", "out.gltf': No such file");
    fault("folder.gltf", "not a regular file");
    desc.nodes[1].transform.translation.x = std::nanf("");
    fault("in.gltf", "/nodes/1 \"ball\"");
}

TEST_F(Validation, TheValidatorFindsFaults) {
    if (!has_validator()) GTEST_SKIP() << "exports are not validated; run `scripts/setup validator`";
    source["nodes"][1]["mesh"] = 9;
    const std::vector<std::string> errors = validation_errors({write("bad.gltf", source.dump())});
    ASSERT_EQ(errors.size(), 1u);
    EXPECT_NE(errors[0].find("/nodes/1/mesh"), std::string::npos);
}

TEST_F(Validation, TheSchemasFindFaults) {
    if (!has_validator() || !fs::exists(gltf_data() / "spec"))
        GTEST_SKIP() << "exports are not checked against the schemas; set CAIRN_TEST_DATA";
    source["nodes"][1]["extensions"][physics]["motion"]["mass"] = -1;
    source["extensions"]["KHR_implicit_shapes"]["shapes"][0]["sphere"]["radius"] = 0;
    EXPECT_EQ(validation_errors({write("bad.gltf", source.dump())}).size(), 2u);
}

}  // namespace
}  // namespace cairn::test
