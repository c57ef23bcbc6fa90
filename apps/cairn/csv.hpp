#pragma once

#include <charconv>
#include <fstream>
#include <string>
#include <string_view>

namespace cairn::cli {

/// Quotes as RFC 4180 asks, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string text_field(std::string text);

/// Appends a comma, and a figure that reads back as the same number.
template <class Number>
void append_field(std::string& row, Number value) {
    char text[32];
    row += ',';
    row.append(text, std::to_chars(text, text + sizeof text, value).ptr);
}

/// Throws if it cannot be written.
class CsvFile {
public:
    CsvFile(const std::string& path, std::string_view header);

    void write(std::string_view row) { file_ << row << '\n'; }
    /// After each step, so that an interrupted run leaves whole steps.
    void flush();

private:
    std::string path_;
    std::ofstream file_;
};

}  // namespace cairn::cli
