/// The program cairn-robots, which `load_scene` runs.
#include <tinyxml2.h>

#include "io/importers/importer.hpp"
#include "io/robots/assemble.hpp"
#include "io/robots/mjcf.hpp"
#include "io/robots/urdf.hpp"
#include "system/files.hpp"

namespace cairn::robots {
namespace {

/// Either format may be in a file called .xml, so the root element decides.
SceneDesc import_robot(const std::filesystem::path& path, const LoadOptions& options) {
    std::vector<std::byte> bytes;
    core::InputFile(path).read_rest(bytes);
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    tinyxml2::XMLDocument document;
    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
        throw Error(ErrorCode::InvalidFile,
                    std::string("the file is not well-formed XML: ") + document.ErrorStr());

    const tinyxml2::XMLElement* root = document.RootElement();
    const std::string tag = root ? root->Name() : "";
    if (tag == "robot") return assemble(read_urdf(path, text, *root, options));
    if (tag == "mujoco") return assemble(read_mjcf(path, options));
    throw Error(ErrorCode::InvalidFile,
                "the root element is " + in_quotes(tag) + R"(, and not URDF's "robot" or MJCF's "mujoco")");
}

}  // namespace
}  // namespace cairn::robots

int main(int argc, char** argv) { return cairn::core::run_importer(argc, argv, cairn::robots::import_robot); }
