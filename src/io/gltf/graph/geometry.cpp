/// Operations on whole vectors, matrices, quaternions and colours.
#include <algorithm>
#include <cmath>

#include "io/gltf/graph/algebra.hpp"
#include "io/gltf/graph/machine.hpp"
#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

constexpr double negligible = 1e-12;

bool can_divide_by(double x) { return std::isfinite(x) && x != 0; }
/// Rounding may take the dot product of unit vectors past one.
double angle_of(double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)); }

void give_quotient(Call& call, const Datum& dividend, double divisor) {
    const bool valid = can_divide_by(divisor);
    for (std::size_t i = 0; i < dividend.size(); ++i) call.out()[i] = valid ? dividend[i] / divisor : 0;
    call.out("isValid")[0] = valid;
}

Datum turned(const Datum& a, double angle) {
    const double cosine = std::cos(angle), sine = std::sin(angle);
    return {Type::Float2, {a[0] * cosine - a[1] * sine, a[0] * sine + a[1] * cosine}};
}

Datum swung(const Datum& a, const Datum& b, double t) {
    if (length(a) < negligible || length(b) < negligible) return mix(a, b, t);
    const Datum from = unit(a), to = unit(b);
    const double size = (1 - t) * length(a) + t * length(b), angle = angle_of(dot(from, to));
    if (a.type == Type::Float2) return size * turned(from, t * (cross(from, to)[2] < 0 ? -angle : angle));
    return size * rotated(from, turn_about(normal_to(from, to), t * angle));
}

void compose_matrix(Call& call) {
    Datum& matrix = call.out();
    matrix = {Type::Float4x4, {}};
    for (std::size_t column = 0; column < 3; ++column) {
        Datum axis = float3(0, 0, 0);
        axis[column] = call.in("scale")[column];
        std::ranges::copy(rotated(axis, call.in("rotation")).values(), &matrix[4 * column]);
        matrix[12 + column] = call.in("translation")[column];
    }
    matrix[15] = 1;
}

void decompose_matrix(Call& call) {
    const Datum& matrix = call.in("a");
    const Datum x = float3(matrix, 0), y = float3(matrix, 4), z = float3(matrix, 8);
    Datum scale = float3(length(x), length(y), length(z)), rotation(Type::Float4, {0, 0, 0, 1});
    if (std::ranges::all_of(scale.values(), can_divide_by)) {
        const double mirror = dot(cross(unit(x), unit(y)), unit(z)) < 0 ? -1 : 1;
        scale[0] *= mirror;
        rotation = rotation_to(mirror * unit(x), unit(y), unit(z));
    }
    call.out("translation") = float3(matrix, 12);
    call.out("rotation") = rotation;
    call.out("scale") = scale;
}

void conjugate_rotation(Call& call) {
    const Datum& a = call.in(0);
    call.out() = {Type::Float4, {-a[0], -a[1], -a[2], a[3]}};
}

void split_rotation(Call& call) {
    const Datum part = float3(call.in(0));
    const bool is_identity = length(part) < negligible;
    call.out("axis") = is_identity ? float3(1, 0, 0) : unit(part);
    call.out("angle")[0] = is_identity ? 0 : 2 * std::atan2(length(part), call.in(0)[3]);
}

void turn_between(Call& call) {
    const Datum &a = call.in(0), &b = call.in(1);
    call.out() = turn_about(normal_to(a, b), std::atan2(length(cross(a, b)), dot(a, b)));
}

void look_along(Call& call) {
    const Datum& forward = call.in("forward");
    const Datum side = -1 * normal_to(forward, call.in("up"));
    call.out() = rotation_to(side, cross(forward, side), forward);
}

void read_axis_order(NodeReader& reader) {
    std::string order = reader.setting("order").is_text() ? reader.setting("order").text() : "";
    if (!std::ranges::is_permutation(order, std::string_view("xyz"))) {
        reader.use_defaults();
        order = "yxz";
    }
    for (const char axis : order) reader.configuration().numbers.push_back(axis - 'x');
}

void turn_in_order(Call& call) {
    Datum rotation(Type::Float4, {0, 0, 0, 1});
    for (const auto index : call.configuration().numbers) {
        Datum axis = float3(0, 0, 0);
        axis[std::size_t(index)] = 1;
        rotation = quaternion_product(rotation, turn_about(axis, call.in(std::size_t(index))[0]));
    }
    call.out() = rotation;
}

Datum by_rows(const Datum& vector, std::initializer_list<double> rows) {
    return matrix_product(transposed({Type::Float3x3, rows}), vector);
}

/// The matrices are those of Björn Ottosson's Oklab.
void to_oklch(Call& call) {
    Datum cones = by_rows(float3(call.number("r"), call.number("g"), call.number("b")),
                          {0.4122214708, 0.5363325363, 0.0514459929,  //
                           0.2119034982, 0.6806995451, 0.1073969566,  //
                           0.0883024619, 0.2817188376, 0.6299787005});
    for (std::size_t i = 0; i < 3; ++i) cones[i] = std::cbrt(cones[i]);
    const Datum lab = by_rows(cones, {0.2104542553, 0.7936177850, -0.0040720468,  //
                                      1.9779984951, -2.4285922050, 0.4505937099,  //
                                      0.0259040371, 0.7827717662, -0.8086757660});
    call.out("l")[0] = lab[0];
    call.out("c")[0] = std::hypot(lab[1], lab[2]);
    call.out("h")[0] = std::atan2(lab[2], lab[1]);
}

void from_oklch(Call& call) {
    const double chroma = call.number("c"), hue = call.number("h");
    Datum cones = by_rows(float3(call.number("l"), chroma * std::cos(hue), chroma * std::sin(hue)),
                          {1, 0.3963377774, 0.2158037573,    //
                           1, -0.1055613458, -0.0638541728,  //
                           1, -0.0894841775, -1.2914855480});
    for (std::size_t i = 0; i < 3; ++i) cones[i] *= cones[i] * cones[i];
    const Datum color = by_rows(cones, {4.0767416621, -3.3077115913, 0.2309699292,   //
                                        -1.2684380046, 2.6097574011, -0.3413193965,  //
                                        -0.0041960863, -0.7034186147, 1.7076147010});
    for (std::size_t i = 0; i < 3; ++i) call.out(i)[0] = color[i];
}

void transform_vector(Call& call) { call.out() = matrix_product(call.in("b"), call.in("a")); }

constexpr Operation geometric_table[] = {
    {"math/length", "a:T -> value:float", [](Call& c) { c.out()[0] = length(c.in(0)); }, nullptr, vectors},
    {"math/normalize", "a:T -> value:T isValid:bool",
     [](Call& c) { give_quotient(c, c.in(0), length(c.in(0))); }, nullptr, vectors},
    {"math/dot", "a:T b:T -> value:float", [](Call& c) { c.out()[0] = dot(c.in(0), c.in(1)); }, nullptr,
     vectors},
    {"math/cross", "a:float3 b:float3 -> value:float3", [](Call& c) { c.out() = cross(c.in(0), c.in(1)); }},
    {"math/rotate2D", "a:float2 angle:float -> value:float2",
     [](Call& c) { c.out() = turned(c.in(0), c.number("angle")); }},
    {"math/rotate3D", "a:float3 rotation:float4 -> value:float3",
     [](Call& c) { c.out() = rotated(c.in(0), c.in(1)); }},
    {"math/transform", "a:float2 b:float2x2 -> value:float2", transform_vector},
    {"math/transform", "a:float3 b:float3x3 -> value:float3", transform_vector},
    {"math/transform", "a:float4 b:float4x4 -> value:float4", transform_vector},
    {"math/slerp", "a:T b:T c:float -> value:T",
     [](Call& c) { c.out() = swung(c.in(0), c.in(1), c.in(2)[0]); }, nullptr,
     only(Type::Float2) | only(Type::Float3)},

    {"math/transpose", "a:T -> value:T", [](Call& c) { c.out() = transposed(c.in(0)); }, nullptr, matrices},
    {"math/determinant", "a:T -> value:float", [](Call& c) { c.out()[0] = determinant(c.in(0)); }, nullptr,
     matrices},
    {"math/inverse", "a:T -> value:T isValid:bool",
     [](Call& c) { give_quotient(c, adjugate(c.in(0)), determinant(c.in(0))); }, nullptr, matrices},
    {"math/matMul", "a:T b:T -> value:T", [](Call& c) { c.out() = matrix_product(c.in(0), c.in(1)); },
     nullptr, matrices},
    {"math/matCompose", "translation:float3 rotation:float4 scale:float3 -> value:float4x4", compose_matrix},
    {"math/matDecompose", "a:float4x4 -> translation:float3 rotation:float4 scale:float3", decompose_matrix},

    {"math/quatConjugate", "a:float4 -> value:float4", conjugate_rotation},
    {"math/quatMul", "a:float4 b:float4 -> value:float4",
     [](Call& c) { c.out() = quaternion_product(c.in(0), c.in(1)); }},
    {"math/quatAngleBetween", "a:float4 b:float4 -> value:float",
     [](Call& c) { c.out()[0] = 2 * angle_of(dot(c.in(0), c.in(1))); }},
    {"math/quatFromAxisAngle", "axis:float3 angle:float -> value:float4",
     [](Call& c) { c.out() = turn_about(c.in("axis"), c.number("angle")); }},
    {"math/quatToAxisAngle", "a:float4 -> axis:float3 angle:float", split_rotation},
    {"math/quatFromDirections", "a:float3 b:float3 -> value:float4", turn_between},
    {"math/quatFromUpForward", "up:float3 forward:float3 -> value:float4", look_along},
    {"math/quatFromAngles", "x:float y:float z:float -> value:float4", turn_in_order, read_axis_order},
    {"math/quatSlerp", "a:float4 b:float4 c:float -> value:float4",
     [](Call& c) { c.out() = slerp(c.in(0), c.in(1), c.in(2)[0]); }},

    {"math/rgbToOkLCh", "r:float g:float b:float -> l:float c:float h:float", to_oklch},
    {"math/rgbFromOkLCh", "l:float c:float h:float -> r:float g:float b:float", from_oklch},
};

}  // namespace

Operations geometric_operations() { return geometric_table; }

}  // namespace cairn::gltf::graph
