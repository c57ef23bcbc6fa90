#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/input.hpp"
#include "apps/cairn/outputs.hpp"
#include "apps/cairn/report.hpp"

namespace cairn::cli {

ExitStatus convert(const RunOptions& options) {
    check_outputs(options);
    Input input = load_tree(options);
    // The exporters take a distorted shape with a notice, so this is what refuses one.
    if (options.file.exact) (void)resolve(*input.tree, {.exact = true});

    std::vector<std::string>& warnings = input.warnings;
    for (const Notice& notice : write_scene(std::move(*input.tree), options))
        warnings.push_back(to_string(notice));
    for (const std::string& warning : warnings) std::cerr << "warning: " << printable(warning) << '\n';

    const std::uint64_t bytes = std::filesystem::file_size(*options.out);
    if (options.common.json) {
        print_json(
            {{"scene", options.scene}, {"out", *options.out}, {"bytes", bytes}, {"warnings", warnings}});
    } else {
        std::cout << "wrote " << *options.out << ", " << memory_text(bytes) << '\n';
    }
    return Done;
}

}  // namespace cairn::cli
