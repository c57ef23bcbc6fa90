#pragma once

#include "io/gltf/graph/literals.hpp"

namespace cairn::gltf::graph {

struct Declaration {
    std::vector<const Operation*> overloads{};  ///< None if it is unsupported.
    Fields outputs{};
};

/// Adds the next node to a program. An operation's `configure` uses it to read settings and add sockets.
class NodeReader {
public:
    NodeReader(Value json, Program& program, const SceneDesc& scene, std::vector<Notice>& notices);

    /// All but its flows, which lead to later nodes.
    void read(const Declaration& declaration);

    [[nodiscard]] NodeId id() const { return NodeId(program_.nodes.size()); }
    [[nodiscard]] Program& program() { return program_; }
    [[nodiscard]] const SceneDesc& scene() const { return scene_; }
    [[nodiscard]] Node& node() { return node_; }
    [[nodiscard]] Configuration& configuration() { return node_.configuration; }

    /// The array of a setting's values, and its first.
    [[nodiscard]] Value settings(std::string_view name) const {
        return json_["configuration"][name]["value"];
    }
    [[nodiscard]] Value setting(std::string_view name) const { return settings(name).element(0); }
    /// Puts the `cases` of a switch into the configuration's numbers.
    void read_cases();
    /// Says that the default configuration is used, if the node has another.
    void use_defaults();
    void note(NoticeKind kind, std::string message);

    void add_input(std::string_view name, Types types);
    void add_output(std::string_view name, const Datum& initial);
    /// A socket's value before the graph starts.
    [[nodiscard]] Datum& initial(const Socket& socket) { return program_.slots[socket.slot]; }

private:
    std::uint32_t add_slot(const Datum& initial);
    Socket read_input(const std::string& name);
    [[nodiscard]] const Socket* given(std::string_view name) const;
    [[nodiscard]] Type type_of(const Socket& socket) const { return program_.slots[socket.slot].type; }
    [[nodiscard]] const Operation& choose(const std::vector<const Operation*>& overloads) const;
    void add_sockets(const Signature& signature);

    Value json_;
    Program& program_;
    const SceneDesc& scene_;
    std::vector<Notice>& notices_;
    std::vector<Socket> given_;
    Node node_;
};

}  // namespace cairn::gltf::graph
