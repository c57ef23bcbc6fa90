/// Writes small glTF files with a behaviour graph, and runs them. JSON goes in as text, with ' for ".
#pragma once

#include <cairn/behavior_graph.hpp>
#include <cairn/error.hpp>
#include <cairn/gltf.hpp>
#include <string>
#include <vector>

#include "support/devices.hpp"

namespace cairn::test {

using Numbers = std::vector<double>;
using Lines = std::vector<std::string>;

/// The graph's types, in their order.
enum TypeIndex { Bool, Int, Float, Float2, Float3, Float4, Float2x2, Float3x3, Float4x4, Ref };

/// What an input socket is given.
struct Input {
    Input(bool value);
    Input(int value);
    Input(double value);
    Input(TypeIndex type, const Numbers& values);
    explicit Input(std::string text) : json(std::move(text)) {}
    std::string json;
};

Input vec(const Numbers& values);
Input mat(const Numbers& columns);
Input ref(const std::string& pointer);

struct Op {
    int index = 0;
    Input operator[](const std::string& socket) const;
    operator Input() const { return (*this)["value"]; }
};

/// A flow that leaves a node.
struct Exit {
    Exit(Op of, std::string name = "out") : op(of), flow(std::move(name)) {}
    Op op;
    std::string flow;
};

using Inputs = std::vector<std::pair<std::string, Input>>;

class GraphFile {
public:
    /// A configuration is given as in "a=1; b=2, 3".
    Op add(const std::string& operation, const Inputs& inputs = {}, const std::string& configuration = "");
    /// Adds a node that the flow enters.
    Op then(const Exit& from, const std::string& operation, const Inputs& inputs = {},
            const std::string& configuration = "");
    void connect(const Exit& from, Op to, const std::string& entry = "in");
    Op log(const Exit& from, const std::string& message, const Inputs& inputs = {});
    Op start() { return add("event/onStart"); }
    Op tick() { return add("event/onTick"); }
    /// A flow that leaves so long after the start.
    Exit after(double seconds) { return {then(start(), "flow/setDelay", {{"duration", seconds}}), "done"}; }

    int variable(const Input& initial);
    Op get(int variable);
    Op set(const Exit& from, int variable, const Input& value);

    /// Adds a node of the scene. Shape 0 is a sphere of diameter 1, and shape 1 a cube of that size.
    int node(const std::string& members, const std::string& physics = "");
    /// A sphere of 2 kg, with moments of inertia of 4 kg m².
    int ball(const std::string& translation, const std::string& motion = "");

    [[nodiscard]] std::string text() const;
    /// With no gravity.
    [[nodiscard]] SceneDesc load() const;
    /// With steps of `graph_dt`.
    [[nodiscard]] Scene open(DeviceKind device = DeviceKind::Cpu) const;
    /// What it logs in so many steps, in which it must meet no problem.
    [[nodiscard]] Lines run(int steps = 1) const;

    std::string events, filters;  ///< The elements of these arrays.
    std::string more;             ///< Members of the document, each followed by a comma.

private:
    Lines declarations_, operations_, variables_, nodes_;
    std::vector<Lines> flows_;
};

constexpr double graph_dt = 0.125;

SceneDesc load_text(std::string json);
void take_steps(Scene& scene, int steps);
/// What the graph logs in so many more steps, in which it must meet no problem.
Lines logged(Scene& scene, int steps);
/// The problems that it meets in them, as one text.
std::string problems(Scene& scene, int steps);
/// Those in a line of the log, with 0 and 1 for truth values.
Numbers numbers_in(const std::string& line);

testing::AssertionResult close_to(const Numbers& actual, const Numbers& expected, double tolerance);
testing::AssertionResult says(const std::string& text, const std::string& part);

template <class Call>
std::string error_of(const Call& call) {
    try {
        (void)call();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace cairn::test
