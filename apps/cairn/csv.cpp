#include "apps/cairn/csv.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace cairn::cli {

std::string text_field(std::string text) {
    std::replace(text.begin(), text.end(), '\0', ' ');  // A NUL makes most tools take the file for binary.
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start != 0 || text.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

CsvFile::CsvFile(const std::string& path, std::string_view header)
    : path_(path), file_(path, std::ios::binary) {
    write(header);
    flush();
}

void CsvFile::flush() {
    if (!file_.flush())
        throw std::system_error(errno, std::generic_category(), "cannot write '" + path_ + "'");
}

}  // namespace cairn::cli
