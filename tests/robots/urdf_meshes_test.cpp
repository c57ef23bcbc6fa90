#include <cairn/queries.hpp>

#include "robots/support.hpp"

namespace cairn::test {
namespace {

// Each is the tetrahedron with corners at the origin, and at 1, 2 and 3 m along X, Y and Z.
constexpr const char* tetrahedron_obj =
    "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

constexpr const char* tetrahedron_stl = R"(solid shape
facet normal 0 0 0 outer loop vertex 0 0 0 vertex 0 2 0 vertex 1 0 0 endloop endfacet
facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 0 3 endloop endfacet
facet normal 0 0 0 outer loop vertex 0 0 0 vertex 0 0 3 vertex 0 2 0 endloop endfacet
facet normal 0 0 0 outer loop vertex 1 0 0 vertex 0 2 0 vertex 0 0 3 endloop endfacet
endsolid shape
)";

constexpr const char* tetrahedron_dae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="shape"><mesh>
  <source id="points"><float_array id="numbers" count="12">0 0 -50 100 0 -50 0 200 -50 0 0 250</float_array>
    <technique_common><accessor source="#numbers" count="4" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
  <triangles count="4"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
  <node id="node"><translate>0 0 50</translate><instance_geometry url="#shape"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

class UrdfMeshes : public RobotFiles {
protected:
    static std::string mesh(const std::string& element, const std::string& file,
                            const std::string& more = "") {
        return "<" + element + " name='" + element + "'><geometry><mesh filename='" + file +
               "' scale='2 -1 1'/></geometry>" + more + "</" + element + ">";
    }

    SceneDesc stone(const std::string& inside, const LoadOptions& options = {}) {
        return urdf("<link name='stone'>" + inside + "</link>", options);
    }

    /// Of the colliders, over a point.
    static float height(const SceneDesc& desc, float x, float y) {
        const Scene scene = on_the_cpu(desc);
        const std::optional<Hit> hit = Queries(scene.world()).closest(Ray{{x, y, 10}, {0, 0, -1}});
        return hit ? hit->point.z : -infinity;
    }

    static const Appearance& look(const SceneDesc& scene, const char* node) {
        const SceneMesh& shown = *scene.meshes.at(scene.nodes[scene.find(node)].mesh.value());
        return scene.appearances.at(shown.primitives.at(0).appearance.value());
    }

    const std::string red = "<material name='red'><color rgba='1 0 0 1'/></material>";
};

TEST_F(UrdfMeshes, EachFormatGivesTheSameHull) {
    const std::pair<std::string, const char*> files[] = {
        {"a.obj", tetrahedron_obj}, {"a.STL", tetrahedron_stl}, {"a.dae", tetrahedron_dae}};
    for (const auto& [name, text] : files) {
        write("kit/meshes/" + name, text);
        const SceneDesc scene =
            stone(mesh("collision", "../meshes/" + name) + mesh("visual", "../meshes/" + name, red));
        EXPECT_NEAR(height(scene, 0.5f, -0.5f), 1.5, 1e-4) << name;
        EXPECT_EQ(look(scene, "visual").color, (Color{1, 0, 0, 1})) << name;
        EXPECT_FALSE(scene.nodes[scene.find("collision")].mesh);
    }
}

TEST_F(UrdfMeshes, PrimitivesHaveFullSizesAlongZ) {
    const std::pair<std::string, float> shapes[] = {{"<box size='1 2 3'/>", 1.5f},
                                                    {"<cylinder radius='0.2' length='4'/>", 2},
                                                    {"<sphere radius='0.7'/>", 0.7f}};
    for (const auto& [shape, top] : shapes) {
        const SceneDesc scene =
            stone("<collision><origin xyz='1 0 1'/><geometry>" + shape + "</geometry></collision>");
        EXPECT_NEAR(height(scene, 1, 0), 1 + top, 1e-3) << shape;
    }
}

TEST_F(UrdfMeshes, PackagesAreFound) {
    write("kit/meshes/own.obj", tetrahedron_obj);
    write("elsewhere/parts/other.obj", tetrahedron_obj);
    const auto found = [&](const std::string& address, const LoadOptions& options = {}) {
        return !stone(mesh("visual", address), options).meshes.empty();
    };
    EXPECT_TRUE(found("package://kit/meshes/own.obj"));
    EXPECT_TRUE(found("package://renamed/meshes/own.obj"));
    EXPECT_TRUE(found("file://" + (folder / "kit/meshes/own.obj").string()));
    EXPECT_TRUE(found("meshes/own.obj"));
    EXPECT_TRUE(found(R"(..\meshes\own.obj)"));
    EXPECT_FALSE(found("package://parts/other.obj"));
    EXPECT_TRUE(found("package://parts/other.obj", {.package_paths = {folder / "elsewhere"}}));
    EXPECT_TRUE(found("package://parts/other.obj", {.package_paths = {folder / "elsewhere/parts"}}));
}

TEST_F(UrdfMeshes, AMeshsOwnMaterialComesFirst) {
    write("kit/urdf/own.obj", std::string("mtllib own.mtl\nusemtl moss\n") + tetrahedron_obj);
    write("kit/urdf/own.mtl", "newmtl moss\nKd 0 1 0\n");
    EXPECT_EQ(look(stone(mesh("visual", "own.obj", red)), "visual").color, (Color{0, 1, 0, 1}));

    write("kit/urdf/own.mtl", "newmtl moss\nmap_Kd moss.png\n");
    EXPECT_TRUE(tells(stone(mesh("visual", "own.obj")), "stone", "moss.png"));
    write("kit/urdf/moss.png", "\x89PNG");
    EXPECT_EQ(look(stone(mesh("visual", "own.obj")), "visual").texture.value().bytes->size(), 4u);
}

TEST_F(UrdfMeshes, AMissingVisualIsNamedAndTheColliderShown) {
    write("kit/urdf/a.obj", tetrahedron_obj);
    const SceneDesc scene = stone(mesh("visual", "gone.dae", red) + mesh("collision", "a.obj"));
    EXPECT_TRUE(tells(scene, "link \"stone\"", "\"gone.dae\" is missing"));
    EXPECT_EQ(look(scene, "collision").color, (Color{1, 0, 0, 1}));
}

TEST_F(UrdfMeshes, AnUnusableColliderIsNamed) {
    write("kit/urdf/junk.stl", "not a mesh");
    write("kit/urdf/wire.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    for (const std::string file : {"junk.stl", "wire.obj", "gone.stl", "package://kit/gone.stl", "."})
        EXPECT_TRUE(
            tells(stone(mesh("collision", file)), "link \"stone\"", "a collider is left out: \"" + file));
    EXPECT_TRUE(
        tells(stone("<collision><geometry><box size='1 0 1'/></geometry></collision>"), "stone", "left out"));
}

}  // namespace
}  // namespace cairn::test
