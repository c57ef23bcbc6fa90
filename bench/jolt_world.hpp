#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scenes/scene.hpp"

namespace cairn::bench {

/// A benchmark scene in Jolt, at Jolt's default solver settings.
class JoltWorld {
public:
    /// Throws if the scene holds kinds of shapes or joints that the benchmarks do not.
    JoltWorld(const scenes::Scene& scene, std::uint32_t threads);
    ~JoltWorld();

    /// Throws if Jolt ran out of room and dropped contacts.
    void step(float dt);

    /// In the order of the scene's bodies.
    [[nodiscard]] std::vector<BodyState> states() const;

    struct Sheet {
        DeformableMesh mesh;
        std::uint32_t pinned;  ///< So many of its first vertices.
        std::uint32_t iterations;
        float damping;
        bool bending;
    };

    /// Adds a soft body whose edges are as stiff as they can be.
    void hang(const Sheet& sheet);
    [[nodiscard]] std::vector<Vec3> cloth_positions() const;

    static std::string engine();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cairn::bench
