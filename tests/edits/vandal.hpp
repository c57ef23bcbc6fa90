/// Fills a pen with every kind of body, and edits them at random. Its choices depend only on its seed.
#pragma once

#include "world/shapes.hpp"

namespace cairn::test {

class Vandal {
public:
    Vandal(World& world, std::uint32_t seed, int count);
    /// Carries on in a copy of the other's world.
    Vandal(World& world, const Vandal& other);

    void edit();
    /// Once the world has come back from a file, and so has other handles.
    void renew_handles();
    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

private:
    Vec3 place();
    Shape shape();
    Reports reports(bool trigger);
    Filter filter();
    ColliderDesc part();
    Motion motion();

    void replace(std::size_t index);
    void move(std::size_t index);
    void edit_body(std::size_t index);
    void edit_collider(Body body);
    void edit_joint(std::size_t index);

    World& world_;
    Dice dice_;
    float half_width_;
    std::vector<Body> bodies_;
    std::vector<Motion> motions_;
    std::vector<Joint> joints_;
};

}  // namespace cairn::test
