#include "io/importers/exchange.hpp"

#include <cairn/version.hpp>

#include "archive/descriptions.hpp"
#include "archive/envelope.hpp"
#include "io/importers/scene_archive.hpp"
#include "system/processes.hpp"

namespace cairn::core {

static void describe(Archive& io, std::filesystem::path& path) {
    const std::string text = io.pass(path.string());
    if (io.reading()) path = text;
}

static void describe(Archive& io, std::pair<std::string, std::string>& pair) { io(pair.first, pair.second); }

static void describe(Archive& io, std::map<std::string, std::string>& map) {
    const auto pairs = io.pass(std::vector<std::pair<std::string, std::string>>(map.begin(), map.end()));
    if (io.reading()) map = {pairs.begin(), pairs.end()};
}

static void describe(Archive& io, Base& base) { io.choice(base, Base::Floating); }
static void describe(Archive& io, ErrorCode& code) { io.choice(code, ErrorCode::DeviceLost); }
static void describe(Archive& io, ImportFailure& failure) {
    io.whole(failure, failure.code, failure.message);
}

static void describe(Archive& io, LoadOptions& o) {
    io.whole(o, o.allow_outside_folder, o.scene, o.base, o.package_paths, o.variants);
}

static void describe(Archive& io, DecomposeOptions& o) {
    io.whole(o, o.concavity, o.max_hulls, o.max_vertices);
}
static void describe(Archive& io, FileRequest& r) { io.whole(r, r.path, r.options); }
static void describe(Archive& io, HullsRequest& r) { io.whole(r, r.vertices, r.indices, r.options); }

namespace {

constexpr FileFormat request_format{"import request", "CAIRNASK", 1};
constexpr FileFormat reply_format{"imported scene", "CAIRNGOT", 1};

}  // namespace

std::string importer_argument() { return std::string("--for-cairn-") + version; }

void write_request(std::FILE* file, const ImportRequest& request) {
    Archive io = begin_contents(request_format);
    io.write(request);
    overwrite(file, seal(io));
}

void write_reply(std::FILE* file, const ImportReply& reply) {
    Archive io = begin_contents(reply_format);
    io.write(reply);
    overwrite(file, seal(io));
}

ImportRequest read_request(std::FILE* file) {
    const std::string text = whole_text_of(file);
    ImportRequest request;
    unseal(request_format, std::as_bytes(std::span(text)), "the request", [&](Archive& io) { io(request); });
    return request;
}

std::optional<ImportReply> read_reply(std::FILE* file) {
    const std::string text = whole_text_of(file);
    if (!text.starts_with(reply_format.signature)) return std::nullopt;
    ImportReply reply;
    unseal(reply_format, std::as_bytes(std::span(text)), "the importer's reply",
           [&](Archive& io) { io(reply); });
    return reply;
}

}  // namespace cairn::core
