#include "io/importers/importer.hpp"

#include <cairn/version.hpp>
#include <iostream>

namespace cairn::core {
namespace {

ImportReply reply_to(const ImportRequest& request, const auto& answer) {
    try {
        return answer(request);
    } catch (const Error& error) {
        return ImportFailure{error.code(), error.what()};
    } catch (const std::bad_alloc&) {
        return ImportFailure{ErrorCode::OutOfMemory, "the importer ran out of memory"};
    } catch (const std::exception& error) {
        return ImportFailure{ErrorCode::InvalidFile, error.what()};
    }
}

}  // namespace

int run_importer(int argc, char** argv, Importer importer) {
    return answer_request(argc, argv, [&](const ImportRequest& request) {
        const auto& [path, options] = std::get<FileRequest>(request);
        return importer(path, options);
    });
}

int answer_request(int argc, char** argv, const std::function<SceneDesc(const ImportRequest&)>& answer) {
    if (argc != 2 || argv[1] != importer_argument()) {
        std::cerr << "This importer serves Cairn " << version
                  << ", which runs it by itself. Give the file to `cairn`.\n";
        return 2;
    }
    try {
        write_reply(stdin, reply_to(read_request(stdin), answer));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace cairn::core
