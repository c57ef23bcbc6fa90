#include "system/libraries.hpp"

#include <dlfcn.h>

namespace cairn::core {
namespace {

namespace fs = std::filesystem;

std::string file_name_of(const std::string& library, const std::string& version = "") {
    const std::string dotted = version.empty() ? "" : "." + version;
#ifdef __APPLE__
    return "lib" + library + dotted + ".dylib";
#else
    return "lib" + library + ".so" + dotted;
#endif
}

}  // namespace

fs::path folder_of_code(const void* address) {
    Dl_info code;
    return ::dladdr(address, &code) != 0 ? fs::path(code.dli_fname).parent_path() : fs::path();
}

std::vector<fs::path> own_folders() {
    static const char marker = 0;
    // On Linux the first of these knows a program only by what it was called, and elsewhere there is no
    // second.
    std::error_code unknown;
    const fs::path homes[] = {folder_of_code(&marker),
                              fs::read_symlink("/proc/self/exe", unknown).parent_path()};
    std::vector<fs::path> folders;
    for (const fs::path& home : homes) {
        if (!home.empty())
            folders.insert(folders.end(), {home, home / "cairn", home / "../bin", home / "../lib/cairn"});
    }
    return folders;
}

Library::Library(const std::string& name, const std::string& version) {
    std::vector<fs::path> files = own_folders();
    for (fs::path& file : files) file /= file_name_of(name);
    files.insert(files.end(), {file_name_of(name), file_name_of(name, version)});
    for (auto file = files.begin(); file != files.end() && !is_loaded(); ++file)
        handle_ = ::dlopen(file->c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* Library::function(const char* name) const { return is_loaded() ? ::dlsym(handle_, name) : nullptr; }

}  // namespace cairn::core
