#include <cmath>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

/// One change that spoils a sound file. The message names the changed place unless another is given.
struct Fault {
    std::string pointer, value, message = pointer;
};

std::ostream& operator<<(std::ostream& out, const Fault& fault) {
    return out << fault.pointer << " = " << fault.value;
}

const std::string node_physics = "/nodes/1/extensions/@physics";
const std::string shapes = "/extensions/@shapes/shapes";

const Fault faults[] = {
    {"/asset/version", "'1.0'"},
    {"/scene", "1"},
    {"/scenes/0/nodes/0", "7"},
    {"/nodes", "{}"},
    {"/nodes/1", "null"},
    {"/nodes/1/name", "5"},
    {"/nodes/1/mesh", "3"},
    {"/nodes/1/children", "[0]", "cycle"},
    {"/nodes/0/children", "[0]", "/nodes/0/children leads back"},
    {"/nodes/0/children", "[1, 1]", "/nodes/0/children/1"},
    {"/nodes/0/children/0", "-1"},
    {"/nodes/0/children/0", "0.5"},
    {"/nodes/0/children/0", "4294967297"},
    {"/nodes/1/translation", "[1, 2]"},
    {"/nodes/1/translation", "[1, 'NaN', 3]"},
    {"/nodes/1/translation", "[1, null, 3]"},
    {"/nodes/1/scale", "[1, 1e39, 1]"},
    {"/nodes/1/rotation", "[0, 0, 0, 0]"},
    {"/nodes/1/matrix", "[1, 0, 0, 5,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1]"},
    {node_physics + "/motion", "true"},
    {node_physics + "/motion/mass", "-1"},
    {node_physics + "/motion/isKinematic", "'yes'"},
    {node_physics + "/motion/inertiaDiagonal", "[1, -1, 1]"},
    {node_physics + "/collider/geometry", "{}"},
    {node_physics + "/collider/geometry", "{'shape': 0, 'mesh': 0}"},
    {node_physics + "/collider/geometry/shape", "1"},
    {node_physics + "/collider/physicsMaterial", "0"},
    {node_physics + "/collider/collisionFilter", "0"},
    {node_physics + "/joint/connectedNode", "2"},
    {"/extensions/@physics/physicsMaterials/0/dynamicFriction", "-0.1"},
    {"/extensions/@physics/physicsMaterials/0/frictionCombine", "'median'"},
    {shapes + "/0/box/size", "[1, -1, 1]"},
    {shapes + "/0/sphere", "{}"},
    {shapes + "/0", "{'type': 'sphere', 'sphere': {'radius': 0}}"},
    {shapes + "/0", "{'type': 'cylinder', 'cylinder': {'radiusTop': 0, 'radiusBottom': 0}}"},
    {shapes + "/0", "{'type': 'plane', 'plane': {'sizeX': 0}}"},
    {"/meshes/0/primitives", "[]", "/meshes/0 has no triangles"},
    {"/meshes/0/primitives/0/mode", "7"},
    {"/meshes/0/primitives/0/attributes/POSITION", "2"},
    {"/meshes/0/primitives/0/attributes/POSITION", "1", "/accessors/1/type"},
    {"/accessors/0/count", "3", "/meshes/0/primitives/0/indices names vertex 3"},
    {"/accessors/0/count", "5", "/accessors/0 needs 60 bytes"},
    {"/accessors/0/count", "1e18"},
    {"/accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 2000000000}"},
    {"/accessors/0/componentType", "5124"},
    {"/accessors/0/bufferView", "2"},
    {"/accessors/1/componentType", "5122"},
    {"/bufferViews/0/byteStride", "4"},
    {"/bufferViews/0/buffer", "1"},
    {"/bufferViews/1/byteOffset", "52", "/bufferViews/1 ends at byte 76"},
    {"/buffers/0/byteLength", "4000000000"},
};

class GltfFaults : public GltfTest {
protected:
    GltfFaults() {
        add_node("'children': [1]", mesh(tetrahedron, tetrahedron_faces, false));
        add_node("", "'motion': {}, " + shape("box"));
        set("/scenes", "[{'nodes': [0]}]");
    }
};

TEST_F(GltfFaults, TheUnspoiledFileLoads) { EXPECT_EQ(fault(), ""); }

TEST_F(GltfFaults, AVertexThatIsNotANumber) {
    buffer.replace(16, 4, bytes_of<float>({std::nanf("")}));
    EXPECT_TRUE(mentions(fault(), "/accessors/0 is not finite at element 1"));
}

TEST_F(GltfFaults, ScalesThatOverflowTogether) {
    set("/nodes/0/scale", "[1e5, 1, 1]");
    set("/nodes/1/scale", "[1e14, 1, 1]");
    EXPECT_TRUE(mentions(fault(), "/nodes/1: "));
}

class GltfFault : public GltfFaults, public testing::WithParamInterface<Fault> {};
INSTANTIATE_TEST_SUITE_P(, GltfFault, testing::ValuesIn(faults));

TEST_P(GltfFault, IsRefusedWithItsPointer) {
    set(GetParam().pointer, GetParam().value);
    EXPECT_TRUE(mentions(fault(), GetParam().message));
}

}  // namespace
}  // namespace cairn::test
