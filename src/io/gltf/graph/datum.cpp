#include "io/gltf/graph/datum.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

namespace cairn::gltf::graph {
namespace {

struct TypeFacts {
    std::string_view name;
    std::size_t size;
};

constexpr std::array<TypeFacts, 11> type_facts{{
    {"bool", 1},
    {"int", 1},
    {"float", 1},
    {"float2", 2},
    {"float3", 3},
    {"float4", 4},
    {"float2x2", 4},
    {"float3x3", 9},
    {"float4x4", 16},
    {"ref", 1},
    {"custom", 0},
}};

std::string number_text(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    // `to_chars` would add 75 kB of tables to a browser's download.
    std::string text = nlohmann::ordered_json(number).dump();
    if (text.ends_with(".0")) text.resize(text.size() - 2);
    return text;
}

}  // namespace

std::string_view name_of(Type type) { return type_facts[static_cast<std::size_t>(type)].name; }
std::size_t size_of(Type type) { return type_facts[static_cast<std::size_t>(type)].size; }

std::string names_of(Types types) {
    std::string names;
    for (std::size_t i = 0; i < type_facts.size(); ++i) {
        if (types & only(Type(i))) names.append(names.empty() ? "" : " or ").append(type_facts[i].name);
    }
    return names;
}

std::optional<Type> type_named(std::string_view name) {
    for (std::size_t i = 0; i < type_facts.size(); ++i) {
        if (type_facts[i].name == name) return Type(i);
    }
    return {};
}

Datum::Datum(Type of, std::span<const double> values) : type(of) {
    std::copy_n(values.begin(), std::min(values.size(), numbers.size()), numbers.begin());
}

Datum Datum::default_of(Type of) {
    Datum datum(of, {of == Type::Ref ? -1.0 : 0.0});
    if (only(of) & reals)
        std::fill_n(datum.numbers.begin(), datum.size(), std::numeric_limits<double>::quiet_NaN());
    return datum;
}

Datum Datum::reference(std::uint32_t into, double index) {
    Datum datum(Type::Ref, {index});
    datum.collection = into;
    return datum;
}

double wrapped(double number) {
    if (!std::isfinite(number)) return 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(std::fmod(number, 0x1p32)));
}

bool is_finite(const Datum& datum) {
    return std::ranges::all_of(datum.values(), [](double number) { return std::isfinite(number); });
}

std::string to_text(const Datum& datum) {
    if (datum.type == Type::Bool) return datum[0] != 0 ? "true" : "false";
    if (datum.type == Type::Ref && datum[0] < 0) return "null";
    if (only(datum.type) & indices) return std::to_string(static_cast<std::int64_t>(datum[0]));
    if (datum.size() == 1) return number_text(datum[0]);
    std::string text;
    for (const double number : datum.values()) text += (text.empty() ? "" : ", ") + number_text(number);
    return "(" + text + ")";
}

}  // namespace cairn::gltf::graph
