#include "apps/cairn/values.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace cairn::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, const std::string& wanted) {
    throw std::invalid_argument("'" + std::string(text) + "' is not " + wanted);
}

/// NaN unless all of the text is a number, so that every later range check fails.
double number(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? value : std::nan("");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

}  // namespace

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most) {
    const double value = number(text);
    if (!(value >= least && value <= most && value == std::floor(value))) {
        refuse(text, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<std::uint32_t>(value);
}

double parse_seconds(std::string_view text, double least, double most) {
    const auto parts = split(text, '/');
    const double value = parts.size() == 2 ? number(parts[0]) / number(parts[1]) : number(text);
    if (!(value >= least && value <= most)) {
        std::ostringstream wanted;
        wanted << "a time from " << least << " to " << most << " seconds";
        refuse(text, wanted.str());
    }
    return value;
}

float parse_share(std::string_view text) {
    const double value = number(text);
    if (!(value >= 0.01 && value <= 1)) refuse(text, "a share from 0.01 to 1");
    return static_cast<float>(value);
}

Vec3 parse_vector(std::string_view text) {
    const auto parts = split(text, ',');
    const auto component = [&](std::size_t axis) {
        if (parts.size() != 3 || !(std::abs(number(parts[axis])) <= std::numeric_limits<float>::max())) {
            refuse(text, "three finite numbers, as in 0,-9.81,0");
        }
        return static_cast<float>(number(parts[axis]));
    };
    return {component(0), component(1), component(2)};
}

void parse_reserve(std::string_view text, MemoryOptions& memory) {
    constexpr std::uint32_t most = 1'000'000'000;
    const auto parts = split(text, ',');
    if (parts.size() != 2) refuse(text, "two counts, as in 80000,40000");
    memory.pairs = parse_count(parts[0], 0, most);
    memory.contacts = parse_count(parts[1], 0, most);
}

std::uint64_t parse_bytes(std::string_view text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789. "));
    std::string unit(text.substr(digits.size()));
    for (char& letter : unit) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));

    double scale = unit.empty() || unit == "B" ? 1 : 0, power = 1;
    for (const std::string prefix : {"K", "M", "G", "T"}) {
        power *= 1024;
        if (unit == prefix || unit == prefix + "B" || unit == prefix + "IB") scale = power;
    }
    const double bytes = number(digits) * scale;
    if (!(bytes >= 1 && bytes <= 0x1p60)) refuse(text, "a size above zero, as in 512M or 4GiB");
    return static_cast<std::uint64_t>(bytes);
}

SceneFormat parse_scene_format(std::string_view path) {
    std::string ending = std::filesystem::path(path).extension().string();
    for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (ending == ".gltf" || ending == ".glb") return SceneFormat::Gltf;
    if (ending == ".usda" || ending == ".usd") return SceneFormat::Usda;
    refuse(path, "a file that ends in .gltf, .glb, .usda or .usd");
}

void parse_variant(std::string_view text, LoadOptions& options) {
    const std::vector<std::string_view> parts = split(text, '=');
    if (parts.size() != 2 || parts[0].empty() || parts[1].empty())
        refuse(text, "a set and its variant, as in color=red or /World/Car:color=red");
    options.variants[std::string(parts[0])] = parts[1];
}

Base parse_base(std::string_view text) {
    if (text == "auto") return Base::Auto;
    if (text == "fixed") return Base::Fixed;
    if (text == "floating") return Base::Floating;
    refuse(text, "one of auto, fixed and floating");
}

DeviceKind parse_device(std::string_view text) {
    for (const DeviceKind kind : {DeviceKind::Auto, DeviceKind::Cpu, DeviceKind::Cuda, DeviceKind::WebGpu}) {
        if (text == to_string(kind)) return kind;
    }
    refuse(text, "one of auto, cpu, cuda and webgpu");
}

std::uint32_t parse_lanes(std::string_view text) {
    for (const std::uint32_t lanes : {0u, 1u, 4u, 8u, 16u}) {
        if (number(text) == lanes) return lanes;
    }
    refuse(text, "one of 1, 4, 8 and 16");
}

}  // namespace cairn::cli
