/// Puts the parts of links on nodes, as meshes and colliders.
#pragma once

#include <map>

#include "io/robots/robot.hpp"

namespace cairn::robots {

class PartWriter {
public:
    explicit PartWriter(SceneDesc& scene) : scene_(scene) {}

    void write(const Part& part, std::uint32_t filter, NodeIndex node);

private:
    std::uint32_t mesh_of(const Part& part);
    std::uint32_t index_of(const Appearance& appearance);

    SceneDesc& scene_;
    /// By the surface, and the appearance of its primitives that have none.
    std::map<std::pair<const Surface*, std::optional<std::uint32_t>>, std::uint32_t> meshes_;
};

}  // namespace cairn::robots
