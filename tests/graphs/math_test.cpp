/// Each operation on values, against answers that were worked out apart from it.
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

constexpr double pi = std::numbers::pi, root_half = std::numbers::sqrt2 / 2;
constexpr double nan = std::numeric_limits<double>::quiet_NaN(),
                 inf = std::numeric_limits<double>::infinity();
constexpr int least_int = std::numeric_limits<int>::min(), most_int = std::numeric_limits<int>::max();

/// Gathers what is expected into one graph, and runs it as the test ends.
class GraphMath : public testing::Test {
protected:
    /// Its inputs are named a, b, c and so on.
    Op math(const std::string& name, const std::vector<Input>& values = {}) {
        Inputs inputs;
        for (const Input& value : values)
            inputs.emplace_back(std::string(1, char('a' + inputs.size())), value);
        return graph.add(name.find('/') == std::string::npos ? "math/" + name : name, inputs);
    }

    void expect(const Input& value, const Numbers& expected, double tolerance = 1e-12,
                int line = __builtin_LINE()) {
        graph.log(graph.start(), "{x}", {{"x", value}});
        cases_.push_back({expected, tolerance, line});
    }

    void TearDown() override {
        const Lines lines = graph.run();
        ASSERT_EQ(lines.size(), cases_.size());
        for (std::size_t i = 0; i < lines.size(); ++i) {
            EXPECT_TRUE(close_to(numbers_in(lines[i]), cases_[i].expected, cases_[i].tolerance))
                << "at line " << cases_[i].line;
        }
    }

    GraphFile graph;

private:
    struct Case {
        Numbers expected;
        double tolerance;
        int line;
    };
    std::vector<Case> cases_;
};

TEST_F(GraphMath, Arithmetic) {
    const Input mixed = vec({-2.5, -0.25, 0, 1.5});
    expect(math("abs", {mixed}), {2.5, 0.25, 0, 1.5});
    expect(math("sign", {mixed}), {-1, -1, 0, 1});
    expect(math("neg", {mixed}), {2.5, 0.25, 0, -1.5});
    expect(math("trunc", {mixed}), {-2, 0, 0, 1});
    expect(math("floor", {mixed}), {-3, -1, 0, 1});
    expect(math("ceil", {mixed}), {-2, 0, 0, 2});
    expect(math("round", {mixed}), {-3, 0, 0, 2});
    expect(math("fract", {mixed}), {0.5, 0.75, 0, 0.5});
    expect(math("saturate", {mixed}), {0, 0, 0, 1});
    expect(math("add", {vec({1, 2}), vec({10, 20})}), {11, 22});
    expect(math("sub", {vec({1, 2}), vec({10, 20})}), {-9, -18});
    expect(math("mul", {mat({1, 2, 3, 4}), mat({2, 2, 0, -1})}), {2, 4, 0, -4});
    expect(math("div", {vec({1, -1, 0}), vec({4, 0, 0})}), {0.25, -inf, nan});
    expect(math("rem", {vec({7.5, -7.5, 1}), vec({2, 2, 0})}), {1.5, -1.5, nan});
    expect(math("min", {vec({1, 5}), vec({2, 3})}), {1, 3});
    expect(math("max", {vec({1, 5}), vec({2, 3})}), {2, 5});
    expect(math("clamp", {vec({0, 2, 9}), vec({3, 3, 3}), vec({1, 1, 1})}), {1, 2, 3});
    expect(math("mix", {10.0, 20.0, 1.5}), {25});
    expect(math("smoothStep", {vec({0, 0}), vec({4, 4}), vec({1, 9})}), {5.0 / 32, 1});
}

TEST_F(GraphMath, NotANumberSpreadsAndEqualsNothing) {
    const Op not_a_number = math("NaN");
    expect(math("min", {1.0, not_a_number}), {nan});
    expect(math("max", {not_a_number, 1.0}), {nan});
    expect(math("sign", {not_a_number}), {nan});
    expect(math("eq", {not_a_number, not_a_number}), {0});
    expect(math("ge", {not_a_number, 0.0}), {0});
    expect(math("isNaN", {not_a_number}), {1});
    expect(math("isInf", {math("neg", {math("Inf")})}), {1});
    expect(math("type/floatToBool", {not_a_number}), {0});
    expect(math("type/floatToInt", {not_a_number}), {0});
    expect(math("pow", {1.0, math("Inf")}), {nan});
}

TEST_F(GraphMath, IntegersWrapAround) {
    expect(math("add", {most_int, 1}), {least_int});
    expect(math("sub", {least_int, 1}), {most_int});
    expect(math("mul", {most_int, most_int}), {1});
    expect(math("mul", {-3, 7}), {-21});
    expect(math("abs", {least_int}), {least_int});
    expect(math("div", {least_int, -1}), {least_int});
    expect(math("div", {-7, 2}), {-3});
    expect(math("div", {7, 0}), {0});
    expect(math("rem", {-7, 2}), {-1});
    expect(math("rem", {7, 0}), {0});
    expect(math("type/floatToInt", {4294967299.75}), {3});
    expect(math("type/floatToInt", {-2.75}), {-2});
}

TEST_F(GraphMath, BitsAndTruths) {
    expect(math("not", {5}), {-6});
    expect(math("and", {12, 10}), {8});
    expect(math("or", {12, -15}), {-3});
    expect(math("xor", {12, 10}), {6});
    expect(math("asr", {-16, 34}), {-4});
    expect(math("lsl", {3, 31}), {least_int});
    expect(math("clz", {255}), {24});
    expect(math("ctz", {0}), {32});
    expect(math("popcnt", {-2}), {31});
    expect(math("not", {true}), {0});
    expect(math("xor", {true, false}), {1});
    expect(math("lt", {1, 1}), {0});
    expect(math("le", {1, 1}), {1});
    expect(math("gt", {2.0, 1.0}), {1});
    expect(math("eq", {vec({1, 2}), vec({1, 3})}), {0});
    expect(math("type/intToBool", {-4}), {1});
    expect(math("type/intToFloat", {math("type/boolToInt", {true})}), {1});
    expect(math("type/boolToFloat", {false}), {0});
}

TEST_F(GraphMath, Choices) {
    expect(graph.add("math/select", {{"condition", false}, {"a", vec({1, 2})}, {"b", vec({3, 4})}}), {3, 4});
    for (const auto& [selection, result] : {std::pair(7, 70.0), {-1, 10.0}, {3, 0.5}}) {
        expect(
            graph.add("math/switch", {{"selection", selection}, {"default", 0.5}, {"7", 70.0}, {"-1", 10.0}},
                      "cases=7, -1, 7"),
            {result});
    }
    graph.node("");
    graph.node("");
    expect(math("ref/eq", {ref("/nodes/1"), ref("/nodes/1")}), {1});
    expect(math("ref/eq", {ref("/nodes/1"), ref("/nodes/0")}), {0});
    expect(math("ref/eq", {ref("/nodes/1"), ref("/extensionsUsed/1")}), {0});
    expect(math("ref/eq", {ref("/nodes/2"), ref("/meshes/9")}), {1});
}

TEST_F(GraphMath, Functions) {
    const double log_2 = std::numbers::ln2;
    expect(math("div", {math("Tau"), math("Pi")}), {2});
    expect(math("log", {math("E")}), {1});
    expect(math("rad", {90.0}), {pi / 2});
    expect(math("deg", {pi / 3}), {60});
    expect(math("sin", {pi / 6}), {0.5});
    expect(math("cos", {pi / 3}), {0.5});
    expect(math("tan", {pi / 4}), {1});
    expect(math("asin", {vec({0.5, 2})}), {pi / 6, nan});
    expect(math("acos", {0.5}), {pi / 3});
    expect(math("atan", {1.0}), {pi / 4});
    expect(math("atan2", {1.0, -1.0}), {3 * pi / 4});
    expect(math("sinh", {log_2}), {0.75});
    expect(math("cosh", {log_2}), {1.25});
    expect(math("tanh", {log_2}), {0.6});
    expect(math("asinh", {0.75}), {log_2});
    expect(math("acosh", {1.25}), {log_2});
    expect(math("atanh", {0.6}), {log_2});
    expect(math("exp", {log_2}), {2});
    expect(math("log2", {vec({8, 0})}), {3, -inf});
    expect(math("log10", {0.01}), {-2});
    expect(math("sqrt", {vec({9, -1})}), {3, nan});
    expect(math("cbrt", {-27.0}), {-3});
    expect(math("pow", {2.0, -3.0}), {0.125});
}

TEST_F(GraphMath, Vectors) {
    const Input x = vec({1, 0, 0}), y = vec({0, 1, 0});
    expect(math("length", {vec({2, 3, 6})}), {7});
    expect(math("normalize", {vec({3, 4})}), {0.6, 0.8});
    expect(math("normalize", {vec({0, 0})}), {0, 0});
    expect(math("normalize", {vec({0, 0})})["isValid"], {0});
    expect(math("dot", {vec({1, 2, 3}), vec({4, 5, 6})}), {32});
    expect(math("cross", {x, y}), {0, 0, 1});
    expect(graph.add("math/rotate2D", {{"a", vec({2, 1})}, {"angle", pi / 2}}), {-1, 2});
    expect(graph.add("math/rotate3D", {{"a", x}, {"rotation", vec({0, 0, root_half, root_half})}}),
           {0, 1, 0});
    expect(math("slerp", {x, vec({0, 3, 0}), 0.5}), {2 * root_half, 2 * root_half, 0});
    expect(math("slerp", {vec({1, 0}), vec({0, -1}), 1.0 / 3}), {std::sqrt(0.75), -0.5});
    expect(math("combine3", {1.0, 2.0, 3.0}), {1, 2, 3});
    expect(math("extract4", {vec({5, 6, 7, 8})})["2"], {7});
}

TEST_F(GraphMath, MatricesGoByColumns) {
    const Op matrix = math("combine2x2", {1.0, 2.0, 3.0, 4.0});
    expect(math("extract2x2", {matrix})["1"], {2});
    expect(math("transform", {vec({1, 10}), matrix}), {31, 42});
    expect(math("transpose", {matrix}), {1, 3, 2, 4});
    expect(math("matMul", {matrix, mat({0, 1, 1, 0})}), {3, 4, 1, 2});
    expect(math("determinant", {mat({2, 0, 0, 5, 3, 0, 7, 9, -4})}), {-24});
    expect(math("inverse", {matrix}), {-2, 1, 1.5, -0.5});
    expect(math("inverse", {mat({1, 2, 2, 4})})["isValid"], {0});
    expect(graph.add("math/matCompose", {{"translation", vec({7, 8, 9})},
                                         {"rotation", vec({0, 0, root_half, root_half})},
                                         {"scale", vec({2, 3, 4})}}),
           {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 7, 8, 9, 1});
}

TEST_F(GraphMath, AnyTransformComesApartAndInverts) {
    std::mt19937 random(5);
    const auto any = [&] { return std::uniform_real_distribution(-2.0, 2.0)(random); };
    for (int i = 0; i < 40; ++i) {
        const Op turn = math("normalize", {vec({any(), any(), any(), any()})});
        const Op matrix = graph.add("math/matCompose", {{"translation", vec({any(), any(), any()})},
                                                        {"rotation", turn},
                                                        {"scale", vec({any(), any(), any()})}});
        const Op parts = math("matDecompose", {matrix});
        const Op again = graph.add("math/matCompose", {{"translation", parts["translation"]},
                                                       {"rotation", parts["rotation"]},
                                                       {"scale", parts["scale"]}});
        expect(math("matMul", {math("inverse", {matrix}), again}),
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 1e-9);
    }
}

TEST_F(GraphMath, Quaternions) {
    const Input x = vec({1, 0, 0}), y = vec({0, 1, 0}), identity = vec({0, 0, 0, 1});
    const Op quarter = graph.add("math/quatFromAxisAngle", {{"axis", y}, {"angle", pi / 2}});
    expect(quarter, {0, root_half, 0, root_half});
    expect(math("quatConjugate", {quarter}), {0, -root_half, 0, root_half});
    expect(math("quatMul", {vec({1, 0, 0, 0}), vec({0, 1, 0, 0})}), {0, 0, 1, 0});
    expect(math("quatAngleBetween", {identity, quarter}), {pi / 2});
    expect(math("quatToAxisAngle", {quarter})["axis"], {0, 1, 0});
    expect(math("quatToAxisAngle", {quarter})["angle"], {pi / 2});
    expect(math("quatFromDirections", {x, y}), {0, 0, root_half, root_half});
    expect(graph.add("math/rotate3D",
                     {{"a", x}, {"rotation", math("quatFromDirections", {x, vec({-1, 0, 0})})}}),
           {-1, 0, 0});
    expect(graph.add("math/quatFromUpForward", {{"up", y}, {"forward", x}}), {0, root_half, 0, root_half});
    expect(math("quatSlerp", {identity, math("neg", {quarter}), 2.0 / 3}), {0, 0.5, 0, std::sqrt(0.75)});
    const Inputs angles{{"x", pi / 2}, {"y", pi / 2}, {"z", 0.0}};
    expect(graph.add("math/quatFromAngles", angles), {0.5, 0.5, -0.5, 0.5});
    expect(graph.add("math/quatFromAngles", angles, "order='xyz'"), {0.5, 0.5, 0.5, 0.5});
}

TEST_F(GraphMath, Colours) {
    // CSS Color 4 gives pure red as oklch(62.8% 0.2577 29.23).
    const Op red = graph.add("math/rgbToOkLCh", {{"r", 1.0}, {"g", 0.0}, {"b", 0.0}});
    expect(math("combine3", {red["l"], red["c"], red["h"]}), {0.628, 0.2577, 29.23 * pi / 180}, 1e-3);
    const Op back = graph.add("math/rgbFromOkLCh", {{"l", red["l"]}, {"c", red["c"]}, {"h", red["h"]}});
    expect(math("combine3", {back["r"], back["g"], back["b"]}), {1, 0, 0}, 1e-6);
}

TEST(GraphRandom, HoldsForOneFlowAndIsUniform) {
    GraphFile graph;
    const Op random = graph.add("math/random");
    const Op loop = graph.then(graph.start(), "flow/for", {{"startIndex", 0}, {"endIndex", 2000}});
    graph.log({loop, "loopBody"}, "{a} {b}", {{"a", random}, {"b", random}});
    std::vector<int> tenths(10);
    for (const std::string& line : graph.run()) {
        const Numbers drawn = numbers_in(line);
        EXPECT_EQ(drawn[0], drawn[1]);
        ++tenths.at(std::size_t(10 * drawn[0]));
    }
    // Four standard deviations.
    for (const int count : tenths) EXPECT_NEAR(count, 200, 54);
}

}  // namespace
}  // namespace cairn::test
