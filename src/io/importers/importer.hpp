/// The whole of an importer's program, but for the reading of its format:
///
///     int main(int argc, char** argv) { return cairn::core::run_importer(argc, argv, read_my_format); }
#pragma once

#include <cairn/load.hpp>
#include <functional>

#include "io/importers/exchange.hpp"

namespace cairn::core {

/// The path is the caller's own, of a file that can be read. What it throws reaches the caller of
/// `load_scene`, with that path in front. What it prints is shown only if it crashes.
using Importer = SceneDesc (*)(const std::filesystem::path& path, const LoadOptions& options);

/// Both return the exit status.
int run_importer(int argc, char** argv, Importer importer);
int answer_request(int argc, char** argv, const std::function<SceneDesc(const ImportRequest&)>& answer);

}  // namespace cairn::core
