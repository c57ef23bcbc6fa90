/// Operations on numbers, component by component.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "io/gltf/graph/machine.hpp"
#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

/// Integers are computed as doubles, and then wrapped. That also gives zero for a division by zero.
void apply_formula(Call& call) {
    Datum& result = call.out();
    for (std::size_t i = 0; i < result.size(); ++i) {
        const auto operand = [&](std::size_t k) { return k < call.node.inputs.size() ? call.in(k)[i] : 0; };
        const double value = call.node.operation->formula({operand(0), operand(1), operand(2)});
        result[i] = result.type == Type::Int ? wrapped(value) : value;
    }
}

constexpr Operation each(std::string_view name, std::string_view signature, Types generic,
                         double (*formula)(Operands)) {
    return {name, signature, apply_formula, nullptr, generic, formula};
}

constexpr std::string_view constant = "-> value:float", unary = "a:T -> value:T",
                           binary = "a:T b:T -> value:T", ternary = "a:T b:T c:T -> value:T",
                           test = "a:T -> value:bool", relation = "a:T b:T -> value:bool";
constexpr Types truths = only(Type::Bool), integers = only(Type::Int), scalars = only(Type::Float),
                numeric = reals | integers;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double half_turn = std::numbers::pi;

double truth(bool holds) { return holds ? 1 : 0; }
std::uint32_t bits(double integer) { return static_cast<std::uint32_t>(static_cast<std::int32_t>(integer)); }

/// These pass on what is not a number, and put -0 below +0.
double lesser(double a, double b) { return std::isnan(a) || a < b || (a == b && std::signbit(a)) ? a : b; }
double greater(double a, double b) { return -lesser(-a, -b); }
double clamped(double x, double a, double b) { return lesser(greater(x, lesser(a, b)), greater(a, b)); }

double smooth_step(Operands x) {
    const double t = clamped((x.c - lesser(x.a, x.b)) / std::abs(x.b - x.a), 0, 1);
    return t * t * (3 - 2 * t);
}

/// Unlike C's, it has no answer for one to a power that is not finite.
double power(Operands x) {
    return std::abs(x.a) == 1 && !std::isfinite(x.b) ? not_a_number : std::pow(x.a, x.b);
}

void compare(Call& call) {
    const Datum &a = call.in(0), &b = call.in(1);
    const bool alike = a.collection == b.collection || a.collection == unknown_collection ||
                       b.collection == unknown_collection;
    call.out()[0] = truth(alike && std::ranges::equal(a.values(), b.values()));
}

void select_one(Call& call) { call.out() = call.in(call.number("condition") != 0 ? "a" : "b"); }

void add_case_inputs(NodeReader& reader) {
    reader.read_cases();
    const Type type = reader.initial(reader.node().outputs[0]).type;
    for (const std::int32_t choice : reader.configuration().numbers)
        reader.add_input(std::to_string(choice), only(type));
}

void select_case(Call& call) {
    constexpr std::size_t first_case = 2;
    const std::vector<std::int32_t>& cases = call.configuration().numbers;
    const auto found = std::ranges::find(cases, std::int32_t(call.number("selection")));
    call.out() =
        found == cases.end() ? call.in("default") : call.in(first_case + std::size_t(found - cases.begin()));
}

void add_component_inputs(NodeReader& reader) {
    const std::size_t count = reader.initial(reader.node().outputs[0]).size();
    for (std::size_t i = 0; i < count; ++i) reader.add_input(std::string(1, char('a' + i)), scalars);
}

void combine(Call& call) {
    for (std::size_t i = 0; i < call.node.inputs.size(); ++i) call.out()[i] = call.in(i)[0];
}

void add_component_outputs(NodeReader& reader) {
    const std::size_t count = reader.initial(reader.node().inputs[0]).size();
    for (std::size_t i = 0; i < count; ++i)
        reader.add_output(std::to_string(i), Datum::default_of(Type::Float));
}

void extract(Call& call) {
    for (std::size_t i = 0; i < call.node.outputs.size(); ++i) call.out(i)[0] = call.in(0)[i];
}

constexpr Operation arithmetic_table[] = {
    each("math/E", constant, 0, [](Operands) { return std::numbers::e; }),
    each("math/Pi", constant, 0, [](Operands) { return half_turn; }),
    each("math/Tau", constant, 0, [](Operands) { return 2 * half_turn; }),
    each("math/Inf", constant, 0, [](Operands) { return std::numeric_limits<double>::infinity(); }),
    each("math/NaN", constant, 0, [](Operands) { return not_a_number; }),
    {"math/random", constant, [](Call& call) { call.out()[0] = call.machine.random(); }},

    each("math/abs", unary, numeric, [](Operands x) { return std::abs(x.a); }),
    each("math/sign", unary, numeric, [](Operands x) { return x.a > 0 ? 1 : (x.a < 0 ? -1 : x.a); }),
    each("math/neg", unary, numeric, [](Operands x) { return -x.a; }),
    each("math/trunc", unary, reals, [](Operands x) { return std::trunc(x.a); }),
    each("math/floor", unary, reals, [](Operands x) { return std::floor(x.a); }),
    each("math/ceil", unary, reals, [](Operands x) { return std::ceil(x.a); }),
    each("math/round", unary, reals, [](Operands x) { return std::round(x.a); }),
    each("math/fract", unary, reals, [](Operands x) { return x.a - std::floor(x.a); }),
    each("math/add", binary, numeric, [](Operands x) { return x.a + x.b; }),
    each("math/sub", binary, numeric, [](Operands x) { return x.a - x.b; }),
    each("math/mul", binary, reals, [](Operands x) { return x.a * x.b; }),
    each("math/mul", binary, integers, [](Operands x) -> double { return bits(x.a) * bits(x.b); }),
    each("math/div", binary, numeric, [](Operands x) { return x.a / x.b; }),
    each("math/rem", binary, numeric, [](Operands x) { return std::fmod(x.a, x.b); }),
    each("math/min", binary, numeric, [](Operands x) { return lesser(x.a, x.b); }),
    each("math/max", binary, numeric, [](Operands x) { return greater(x.a, x.b); }),
    each("math/clamp", ternary, numeric, [](Operands x) { return clamped(x.a, x.b, x.c); }),
    each("math/saturate", unary, reals, [](Operands x) { return clamped(x.a, 0, 1); }),
    each("math/mix", ternary, reals, [](Operands x) { return (1 - x.c) * x.a + x.c * x.b; }),
    each("math/smoothStep", ternary, vectors, smooth_step),

    {"math/eq", relation, compare, nullptr, numeric | truths},
    {"ref/eq", relation, compare, nullptr, only(Type::Ref)},
    each("math/lt", relation, scalars | integers, [](Operands x) { return truth(x.a < x.b); }),
    each("math/le", relation, scalars | integers, [](Operands x) { return truth(x.a <= x.b); }),
    each("math/gt", relation, scalars | integers, [](Operands x) { return truth(x.a > x.b); }),
    each("math/ge", relation, scalars | integers, [](Operands x) { return truth(x.a >= x.b); }),
    each("math/isNaN", test, scalars, [](Operands x) { return truth(std::isnan(x.a)); }),
    each("math/isInf", test, scalars, [](Operands x) { return truth(std::isinf(x.a)); }),
    {"math/select", "condition:bool a:T b:T -> value:T", select_one},
    {"math/switch", "selection:int default:T -> value:T", select_case, add_case_inputs},

    each("math/rad", unary, vectors, [](Operands x) { return x.a * half_turn / 180; }),
    each("math/deg", unary, vectors, [](Operands x) { return x.a * 180 / half_turn; }),
    each("math/sin", unary, vectors, [](Operands x) { return std::sin(x.a); }),
    each("math/cos", unary, vectors, [](Operands x) { return std::cos(x.a); }),
    each("math/tan", unary, vectors, [](Operands x) { return std::tan(x.a); }),
    each("math/asin", unary, vectors, [](Operands x) { return std::asin(x.a); }),
    each("math/acos", unary, vectors, [](Operands x) { return std::acos(x.a); }),
    each("math/atan", unary, vectors, [](Operands x) { return std::atan(x.a); }),
    each("math/atan2", binary, vectors, [](Operands x) { return std::atan2(x.a, x.b); }),
    each("math/sinh", unary, vectors, [](Operands x) { return std::sinh(x.a); }),
    each("math/cosh", unary, vectors, [](Operands x) { return std::cosh(x.a); }),
    each("math/tanh", unary, vectors, [](Operands x) { return std::tanh(x.a); }),
    each("math/asinh", unary, vectors, [](Operands x) { return std::asinh(x.a); }),
    each("math/acosh", unary, vectors, [](Operands x) { return std::acosh(x.a); }),
    each("math/atanh", unary, vectors, [](Operands x) { return std::atanh(x.a); }),
    each("math/exp", unary, vectors, [](Operands x) { return std::exp(x.a); }),
    each("math/log", unary, vectors, [](Operands x) { return std::log(x.a); }),
    each("math/log2", unary, vectors, [](Operands x) { return std::log2(x.a); }),
    each("math/log10", unary, vectors, [](Operands x) { return std::log10(x.a); }),
    each("math/sqrt", unary, vectors, [](Operands x) { return std::sqrt(x.a); }),
    each("math/cbrt", unary, vectors, [](Operands x) { return std::cbrt(x.a); }),
    each("math/pow", binary, vectors, power),

    each("math/not", unary, truths, [](Operands x) { return 1 - x.a; }),
    each("math/not", unary, integers, [](Operands x) -> double { return ~bits(x.a); }),
    each("math/and", binary, integers | truths, [](Operands x) -> double { return bits(x.a) & bits(x.b); }),
    each("math/or", binary, integers | truths, [](Operands x) -> double { return bits(x.a) | bits(x.b); }),
    each("math/xor", binary, integers | truths, [](Operands x) -> double { return bits(x.a) ^ bits(x.b); }),
    each("math/asr", binary, integers,
         [](Operands x) -> double { return std::int32_t(x.a) >> bits(x.b) % 32; }),
    each("math/lsl", binary, integers, [](Operands x) -> double { return bits(x.a) << bits(x.b) % 32; }),
    each("math/clz", unary, integers, [](Operands x) -> double { return std::countl_zero(bits(x.a)); }),
    each("math/ctz", unary, integers, [](Operands x) -> double { return std::countr_zero(bits(x.a)); }),
    each("math/popcnt", unary, integers, [](Operands x) -> double { return std::popcount(bits(x.a)); }),

    each("type/boolToInt", "a:bool -> value:int", 0, [](Operands x) { return x.a; }),
    each("type/boolToFloat", "a:bool -> value:float", 0, [](Operands x) { return x.a; }),
    each("type/intToBool", test, integers, [](Operands x) { return truth(x.a != 0); }),
    each("type/intToFloat", "a:int -> value:float", 0, [](Operands x) { return x.a + 0.0; }),
    each("type/floatToBool", test, scalars, [](Operands x) { return truth(std::abs(x.a) > 0); }),
    each("type/floatToInt", "a:float -> value:int", 0, [](Operands x) { return x.a; }),

    {"math/combine2", "-> value:float2", combine, add_component_inputs},
    {"math/combine3", "-> value:float3", combine, add_component_inputs},
    {"math/combine4", "-> value:float4", combine, add_component_inputs},
    {"math/combine2x2", "-> value:float2x2", combine, add_component_inputs},
    {"math/combine3x3", "-> value:float3x3", combine, add_component_inputs},
    {"math/combine4x4", "-> value:float4x4", combine, add_component_inputs},
    {"math/extract2", "a:float2", extract, add_component_outputs},
    {"math/extract3", "a:float3", extract, add_component_outputs},
    {"math/extract4", "a:float4", extract, add_component_outputs},
    {"math/extract2x2", "a:float2x2", extract, add_component_outputs},
    {"math/extract3x3", "a:float3x3", extract, add_component_outputs},
    {"math/extract4x4", "a:float4x4", extract, add_component_outputs},
};

}  // namespace

Operations arithmetic_operations() { return arithmetic_table; }

}  // namespace cairn::gltf::graph
