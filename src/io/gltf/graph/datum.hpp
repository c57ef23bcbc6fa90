/// The values that a graph computes with.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cairn::gltf::graph {

enum class Type { Bool, Int, Float, Float2, Float3, Float4, Float2x2, Float3x3, Float4x4, Ref, Custom };

/// A bit for each type.
using Types = std::uint32_t;

constexpr Types only(Type type) { return 1u << static_cast<unsigned>(type); }

constexpr Types vectors = only(Type::Float) | only(Type::Float2) | only(Type::Float3) | only(Type::Float4);
constexpr Types matrices = only(Type::Float2x2) | only(Type::Float3x3) | only(Type::Float4x4);
constexpr Types reals = vectors | matrices;
/// The physics extension names things by index, and the graphs' own by reference. Either serves for both.
constexpr Types indices = only(Type::Int) | only(Type::Ref);
constexpr Types any_type = 2 * only(Type::Custom) - 1;

[[nodiscard]] std::string_view name_of(Type type);
/// Such as "int or ref".
[[nodiscard]] std::string names_of(Types types);
[[nodiscard]] std::optional<Type> type_named(std::string_view name);
[[nodiscard]] std::size_t size_of(Type type);

/// The arrays that references point into. A graph's own literals add more.
enum Collection : std::uint32_t { unknown_collection, delays, occurrences };

/// Doubles hold every type exactly. Matrices go by columns. A reference is an index, or -1, into
/// `collection`.
struct Datum {
    Type type = Type::Float;
    std::uint32_t collection = unknown_collection;
    std::array<double, 16> numbers{};

    Datum() = default;
    Datum(Type of, std::span<const double> values);
    Datum(Type of, std::initializer_list<double> values)
        : Datum(of, std::span(values.begin(), values.size())) {}

    /// False, zero, null or not a number.
    [[nodiscard]] static Datum default_of(Type of);
    [[nodiscard]] static Datum reference(std::uint32_t into, double index);

    [[nodiscard]] std::size_t size() const { return size_of(type); }
    [[nodiscard]] std::span<const double> values() const { return std::span(numbers).first(size()); }
    double operator[](std::size_t i) const { return numbers[i]; }
    double& operator[](std::size_t i) { return numbers[i]; }
};

/// The number without its fraction, as a 32-bit integer that wraps around. Zero if it is not finite.
[[nodiscard]] double wrapped(double number);
[[nodiscard]] bool is_finite(const Datum& datum);
/// As short as reads back exactly, such as "3", "true" or "(0, 0.5, NaN)".
[[nodiscard]] std::string to_text(const Datum& datum);

}  // namespace cairn::gltf::graph
