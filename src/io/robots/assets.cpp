#include "io/robots/assets.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cstdlib>
#include <sstream>

#include "system/files.hpp"

namespace cairn::robots {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void unusable(const std::string& reason) { throw Error(ErrorCode::InvalidFile, reason); }

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Of a path that may have been written on Windows.
std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

void add_folders_of(const char* variable, const char* below, std::vector<fs::path>& folders) {
    const char* value = std::getenv(variable);
    std::istringstream list(value ? value : "");
    for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) folders.push_back(fs::path(folder) / below);
    }
}

Primitive primitive_of(const aiMesh& mesh) {
    Primitive primitive;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        primitive.positions.push_back({mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z});
        if (mesh.mNormals)
            primitive.normals.push_back({mesh.mNormals[i].x, mesh.mNormals[i].y, mesh.mNormals[i].z});
        if (const aiVector3D* uv = mesh.mTextureCoords[0]) primitive.texcoords.push_back({uv[i].x, uv[i].y});
    }
    for (unsigned i = 0; i < mesh.mNumFaces; ++i)
        primitive.indices.insert(primitive.indices.end(), mesh.mFaces[i].mIndices,
                                 mesh.mFaces[i].mIndices + 3);
    return primitive;
}

/// Empty for the material that Assimp makes up where a file has none.
std::optional<Appearance> own_appearance(const aiMaterial& material) {
    const std::string name = material.GetName().C_Str();
    if (name.empty() || name == AI_DEFAULT_MATERIAL_NAME) return std::nullopt;
    aiColor4D color(1, 1, 1, 1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    return appearance_of(name, {color.r, color.g, color.b, color.a});
}

}  // namespace

Assets::Assets(const fs::path& robot_file, std::vector<fs::path> package_paths)
    : folder_(fs::absolute(robot_file).lexically_normal().parent_path()),
      package_paths_(std::move(package_paths)) {
    for (fs::path above = folder_; above.has_relative_path(); above = above.parent_path())
        package_paths_.push_back(above);
    add_folders_of("ROS_PACKAGE_PATH", "", package_paths_);
    add_folders_of("AMENT_PREFIX_PATH", "share", package_paths_);
}

fs::path Assets::locate(const std::string& address) const {
    const std::size_t mark = address.find("://");
    const std::string scheme = mark == std::string::npos ? "file" : address.substr(0, mark);
    const std::string rest = with_slashes(mark == std::string::npos ? address : address.substr(mark + 3));
    if (scheme == "file") {
        if (is_file(folder_ / rest)) return folder_ / rest;
        // Many files in a package's urdf folder name their meshes from the package's own.
        if (is_file(folder_.parent_path() / rest)) return folder_.parent_path() / rest;
        unusable(in_quotes(address) + " is missing");
    }
    if (scheme != "package" && scheme != "model") unusable(in_quotes(address) + " is not a local file");

    // A folder may hold the package, or else be the package under any name.
    for (const std::string& path : {rest, rest.substr(rest.find('/') + 1)}) {
        for (const fs::path& folder : package_paths_) {
            if (is_file(folder / path)) return folder / path;
        }
    }
    unusable(in_quotes(address) + " is in none of the package paths (--package-path on the command line)");
}

std::shared_ptr<const Surface> Assets::surface(const std::string& address,
                                               std::vector<std::string>& problems) {
    const fs::path path = locate(address);
    if (const auto found = surfaces_.find(path); found != surfaces_.end()) return found->second;

    Assimp::Importer importer;
    // As in ROS, a COLLADA file's unit counts and its up axis does not.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyInteger(AI_CONFIG_PP_SBP_REMOVE, aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS, aiComponent_COLORS);
    const aiScene* scene = importer.ReadFile(
        path.string(), aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_PreTransformVertices |
                           aiProcess_FindInvalidData | aiProcess_GenNormals |
                           aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs);
    if (!scene) unusable(in_quotes(address) + " cannot be read: " + importer.GetErrorString());
    if (scene->mNumMeshes == 0) unusable(in_quotes(address) + " has no triangles");

    Surface surface{.mesh = {.name = path.stem().string()}};
    for (unsigned i = 0; i < scene->mNumMeshes; ++i) {
        const aiMaterial& material = *scene->mMaterials[scene->mMeshes[i]->mMaterialIndex];
        surface.mesh.primitives.push_back(primitive_of(*scene->mMeshes[i]));
        std::optional<Appearance>& appearance = surface.appearances.emplace_back(own_appearance(material));
        aiString picture;
        if (!appearance || material.GetTexture(aiTextureType_DIFFUSE, 0, &picture) != aiReturn_SUCCESS)
            continue;
        try {
            appearance->texture = read_texture(path.parent_path() / with_slashes(picture.C_Str()));
            appearance->color = {.a = appearance->color.a};
        } catch (const Error& error) {
            problems.emplace_back(error.what());
        }
    }
    return surfaces_[path] = std::make_shared<const Surface>(std::move(surface));
}

Texture Assets::texture(const std::string& address) { return read_texture(locate(address)); }

Texture Assets::read_texture(const fs::path& path) {
    if (const auto found = textures_.find(path); found != textures_.end()) return found->second;
    if (!is_file(path)) unusable(core::name_of(path) + " is missing");
    std::vector<std::byte> bytes;
    core::InputFile(path).read_rest(bytes);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (!text.starts_with("\x89PNG") && !text.starts_with("\xFF\xD8"))
        unusable(core::name_of(path) + " is neither a PNG nor a JPEG");
    return textures_[path] = {.bytes = std::make_shared<const std::vector<std::byte>>(std::move(bytes))};
}

}  // namespace cairn::robots
