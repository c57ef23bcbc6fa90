/// An importer that does what the file's name says.
#include <cairn/error.hpp>
#include <csignal>
#include <iostream>

#include "io/importers/importer.hpp"
#include "showcase.hpp"

namespace {

using namespace cairn;

SceneDesc act_on_name(const std::filesystem::path& path, const LoadOptions& options) {
    // More than a pipe holds.
    std::cout << std::string(200'000, '.') << "last words\n" << std::flush;
    if (path.stem() == "refused") throw Error(ErrorCode::InvalidArgument, "/World/box: it is inside out");
    if (path.stem() == "killed") std::raise(SIGKILL);
    if (path.stem() == "inconsistent") return {.nodes = {{.name = "orphan", .parent = 9}}};
    if (path.stem() == "showcase") return test::showcase();

    SceneDesc echo;
    echo.add_node({.name = path.string()});
    echo.add_node({.name = options.base == Base::Floating ? "floating" : "held"});
    for (const auto& folder : options.package_paths) echo.add_node({.name = folder.string()});
    for (auto [set, variant] : options.variants) echo.add_node({.name = variant.insert(0, set + '=')});
    return echo;
}

}  // namespace

int main(int argc, char** argv) { return core::run_importer(argc, argv, act_on_name); }
