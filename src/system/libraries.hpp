/// Shared libraries that are loaded on demand, and where Cairn's own files lie.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cairn::core {

/// Of the program or shared library that has this address. Empty if the system does not say.
std::filesystem::path folder_of_code(const void* address);

/// Where the programs and libraries that were built or installed with this code may be.
std::vector<std::filesystem::path> own_folders();

/// It stays loaded until the process ends.
class Library {
public:
    /// Takes a copy in `own_folders`, or else the system's, of this version if it has none without one.
    /// The name has no prefix or suffix, as in "glfw".
    Library(const std::string& name, const std::string& version);

    [[nodiscard]] bool is_loaded() const { return handle_ != nullptr; }
    /// Null if it has none, or is not loaded.
    [[nodiscard]] void* function(const char* name) const;

private:
    void* handle_ = nullptr;
};

}  // namespace cairn::core
