#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace cairn::test {

/// Leaves a fixture in the folder CAIRN_TEST_CORPUS, if there is one, for a fuzzer to start from.
inline void keep_in_corpus(const std::string& contents) {
    const char* folder = std::getenv("CAIRN_TEST_CORPUS");
    if (folder == nullptr) return;
    const std::string name = std::to_string(std::hash<std::string>()(contents));
    std::ofstream(std::filesystem::path(folder) / name, std::ios::binary) << contents;
}

}  // namespace cairn::test
