#include "apps/cairn/trace.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

namespace cairn::cli {
namespace {

/// Quotes as RFC 4180 asks, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string text_field(std::string text) {
    std::replace(text.begin(), text.end(), '\0', ' ');  // A NUL makes most tools take the file for binary.
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start != 0 || text.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

template <class Number>
void append_field(std::string& row, Number value) {
    char text[32];
    row += ',';
    row.append(text, std::to_chars(text, text + sizeof text, value).ptr);
}

}  // namespace

Trace::Trace(const std::string& path, std::vector<Body> bodies, std::span<const std::string> labels)
    : path_(path), file_(path, std::ios::binary), bodies_(std::move(bodies)) {
    throw_if_failed();
    for (const std::string& label : labels) fields_.push_back(text_field(label));
    file_ << "step,time,body,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n";
}

void Trace::record(const World& world, std::uint32_t step, double time) {
    std::string prefix = std::to_string(step), row;
    append_field(prefix, time);
    prefix += ',';

    const std::vector<BodyState> states = world.states(bodies_);
    for (std::size_t i = 0; i < states.size(); ++i) {
        const auto& [p, q] = states[i].pose;
        const auto& [v, w] = states[i].velocity;
        row.assign(prefix).append(fields_[i]);
        for (const float value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
            // Adding zero turns -0 into 0: devices may differ in the sign of a zero.
            append_field(row, value + 0.0f);
        }
        file_ << row << '\n';
    }
    // An interrupted run then leaves whole steps.
    file_.flush();
    throw_if_failed();
}

void Trace::throw_if_failed() const {
    if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write '" + path_ + "'");
}

}  // namespace cairn::cli
