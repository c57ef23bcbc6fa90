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

    static std::string engine();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cairn::bench
