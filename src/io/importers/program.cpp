#include "io/importers/program.hpp"

#include "io/importers/exchange.hpp"
#include "system/libraries.hpp"
#include "system/processes.hpp"

namespace cairn::core {
namespace {

namespace fs = std::filesystem;

constexpr const char* folders_variable = "CAIRN_IMPORTERS";

[[noreturn]] void cannot_import(const std::string& reason) { throw Error(ErrorCode::InvalidFile, reason); }

std::vector<fs::path> usual_folders() {
    std::vector<fs::path> folders = own_folders();
    for (fs::path& folder : folders_in("PATH")) folders.push_back(std::move(folder));
    return folders;
}

fs::path find_program(const std::string& part) {
    const std::string name = "cairn-" + part;
    const std::vector<fs::path> given = folders_in(folders_variable);
    for (const fs::path& folder : given.empty() ? usual_folders() : given) {
        if (is_program(folder / name)) return folder / name;
    }
    cannot_import("this needs the program " + name + ", which is not " +
                  (given.empty() ? "installed" : std::string("in ") + folders_variable) +
                  "; in Cairn's source folder, run `scripts/setup " + part +
                  "`, and then build or `pip install .` again");
}

std::string in_words(const Ending& ending) {
    return ending.signal != 0 ? "was stopped by signal " + std::to_string(ending.signal)
                              : "ended with status " + std::to_string(ending.status);
}

std::string last_words(std::FILE* output) {
    constexpr std::size_t most = 600;
    std::string text = whole_text_of(output);
    text.erase(text.find_last_not_of(" \n") + 1);
    if (text.size() > most) text = "..." + text.substr(text.size() - most);
    return text.empty() ? "" : ": " + text;
}

}  // namespace

SceneDesc import_with(const std::string& part, const ImportRequest& request) {
    const fs::path program = find_program(part);
    const File exchange = temporary_file(), output = temporary_file();
    write_request(exchange.get(), request);
    const Ending ending =
        run_program({program.string(), importer_argument()}, {exchange.get(), output.get(), output.get()});

    std::optional<ImportReply> reply = read_reply(exchange.get());
    if (!reply)
        cannot_import(name_of(program) + " " + in_words(ending) + " and gave no scene" +
                      last_words(output.get()));
    if (const auto* failure = std::get_if<ImportFailure>(&*reply))
        throw Error(failure->code, failure->message);
    return std::get<SceneDesc>(std::move(*reply));
}

}  // namespace cairn::core
