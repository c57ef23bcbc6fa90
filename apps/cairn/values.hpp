/// Strict readers for the values of options. Each throws `std::invalid_argument`, saying what it takes.
#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace cairn::cli {

inline constexpr std::uint32_t max_steps = 100'000'000;
inline constexpr double shortest_dt = 1e-6, longest_dt = 1;

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most);

/// A decimal, or a fraction such as 1/60.
double parse_seconds(std::string_view text, double least, double most);

/// "X,Y,Z"
Vec3 parse_vector(std::string_view text);

/// "PAIRS,CONTACTS"
void parse_reserve(std::string_view text, MemoryOptions& memory);

/// Bytes, or a multiple of them such as 512M or 1.5GiB.
std::uint64_t parse_bytes(std::string_view text);

enum class SceneFormat { Gltf, Usda };
/// Of a scene that is to be written, by the path's ending.
SceneFormat parse_scene_format(std::string_view path);

/// "SET=NAME" or "/PRIM:SET=NAME"
void parse_variant(std::string_view text, LoadOptions& options);

/// From 0.01 to 1.
float parse_share(std::string_view text);

Base parse_base(std::string_view text);
DeviceKind parse_device(std::string_view text);
std::uint32_t parse_lanes(std::string_view text);

}  // namespace cairn::cli
