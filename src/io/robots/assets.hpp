/// Finds and reads the meshes and pictures that a URDF file names.
#pragma once

#include <filesystem>
#include <map>

#include "io/robots/robot.hpp"

namespace cairn::robots {

/// Each file is read once. A fault throws, and names the file.
class Assets {
public:
    Assets(const std::filesystem::path& robot_file, std::vector<std::filesystem::path> package_paths);

    /// `problems` gets the faults of its textures, without which it is still of use.
    std::shared_ptr<const Surface> surface(const std::string& address, std::vector<std::string>& problems);
    Texture texture(const std::string& address);

private:
    [[nodiscard]] std::filesystem::path locate(const std::string& address) const;
    Texture read_texture(const std::filesystem::path& path);

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> package_paths_;  ///< In the order in which they are searched.
    std::map<std::filesystem::path, std::shared_ptr<const Surface>> surfaces_;
    std::map<std::filesystem::path, Texture> textures_;
};

}  // namespace cairn::robots
