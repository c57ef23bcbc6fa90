/// What Cairn and an importer say to each other. The importer's standard input is a file that holds a
/// request, which it replaces with its reply.
#pragma once

#include <cairn/decompose.hpp>
#include <cairn/error.hpp>
#include <cairn/load.hpp>
#include <cstddef>
#include <cstdio>
#include <string>
#include <variant>

namespace cairn::core {

/// An importer's only argument. It has Cairn's version, since both sides must be of the same.
std::string importer_argument();

struct FileRequest {
    std::filesystem::path path{};
    LoadOptions options{};
};

/// The scene that answers it has nothing but the hulls, as its shapes.
struct HullsRequest {
    std::vector<cairn::Vec3> vertices{};
    std::vector<std::uint32_t> indices{};
    DecomposeOptions options{};
};

using ImportRequest = std::variant<FileRequest, HullsRequest>;

struct ImportFailure {
    ErrorCode code = ErrorCode::InvalidFile;
    std::string message{};
};

using ImportReply = std::variant<SceneDesc, ImportFailure>;

/// Each replaces what the file holds.
void write_request(std::FILE* file, const ImportRequest& request);
void write_reply(std::FILE* file, const ImportReply& reply);

ImportRequest read_request(std::FILE* file);
/// Empty if the importer wrote none.
std::optional<ImportReply> read_reply(std::FILE* file);

}  // namespace cairn::core
